"""Every head of every layer."""

import numpy as np

from ....experiments.head_focus import head_focus, top_weight
from ....model.attention import MultiHeadAttention
from ....plot.heads import all_heads_figure
from ....stage import Change, Choice, Numbers, Part, Scene, Stage, settings, snippets
from ....tables import all_weights

_ALIKE = 0.1


def _all_heads(stage: Stage, choice: Choice) -> None:
    reading = choice.read()
    heads = head_focus(reading.view.of(all_weights(reading.trace)))
    stage.chart(
        all_heads_figure(
            stage.palette, heads, reading.labels, reading.labels, (choice.layer, choice.head)
        ),
        clicks={
            f"{layer} {head}": Change({settings.LAYER: layer, settings.HEAD: head}, scene="matrix")
            for layer, head in heads[["layer", "head"]].to_numpy().tolist()
        },
    )
    flattest, sharpest = heads["top_weight"].agg(["min", "max"])
    each = np.stack(list(heads["matrix"]))
    apart = np.abs(each - each.mean(axis=0)).sum(axis=-1).mean() / 2  # the share of a row's weight
    if apart < _ALIKE:
        answer = "Not here: the heads all look much alike."
    elif choice.is_trained:
        answer = "Yes. Each head has its own pattern, though nobody told any of them where to look."
    else:
        answer = "They differ a little, by chance alone: these weights are untrained."
    stage.takeaway(
        answer,
        f"The sharpest puts **{sharpest:.0%}** of a word's attention in one place, and the "
        f"flattest **{flattest:.0%}**. Click a head to open it.",
    )
    stage.numbers = lambda: Numbers(
        {"top_weight": heads.pivot_table("top_weight", "layer", "head")},
        f"{snippets.trace(choice)}\n"
        "weights = torch.stack([layer.attention.weights[0] for layer in trace.layers])"
        f"{snippets.merged(reading.view, 'weights')}\n"
        "top_weight = weights.amax(-1).mean(-1)  # (layer, head)",
    )
    stage.method(
        r"\text{head}_i = \mathrm{softmax}"
        r"\left(\frac{@Q{Q_i}\,@K{K_i}^\top}{\sqrt{d_k}}\right) @V{V_i}",
        "Every small matrix has the sentence's words as its rows (queries) and columns (keys), "
        "on one colour scale. Weight just below the diagonal goes to the previous word, and just "
        "above it to the next. A vertical stripe is a word that all the others look at.",
    )


SCENE = Scene(
    "all-heads",
    "All heads",
    "Do the heads look at different things?",
    _all_heads,
    [MultiHeadAttention.forward, top_weight],
    shows="Every head of every layer on one colour scale",
    place=2,
    part=Part.ATTENTION,
    uses_mask=True,
    uses_layer=True,
    uses_head=True,
    merges_pieces=True,
    attention_suffices=True,
)
