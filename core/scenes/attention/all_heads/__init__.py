"""Every head of every layer."""

from ....experiments.head_focus import head_focus, top_weight
from ....model.attention import MultiHeadAttention
from ....plot.heads import all_heads_figure
from ....stage import Change, Choice, Numbers, Scene, Stage, settings, snippets
from ....tables import all_weights


def _all_heads(stage: Stage, choice: Choice) -> None:
    reading = choice.read()
    heads = head_focus(reading.view.of(all_weights(reading.trace)))
    stage.bar.note("Click a head to open it")
    stage.chart(
        all_heads_figure(
            stage.palette, heads, reading.labels, reading.labels, (choice.layer, choice.head)
        ),
        clicks={
            f"{layer} {head}": Change({settings.LAYER: layer, settings.HEAD: head}, scene="matrix")
            for layer, head in heads[["layer", "head"]].to_numpy().tolist()
        },
    )
    if len(reading.labels) == 1:
        stage.takeaway("With one word, every head gives it the weight 1.")
    else:
        ranked = heads.sort_values("top_weight").to_dict("records")
        flattest, sharpest = (
            f"**{head['top_weight']:.2f}** in layer {head['layer']}, head {head['head']}"
            for head in (ranked[0], ranked[-1])
        )
        stage.takeaway(
            f"A word's largest weight averages {sharpest}, the sharpest here, and {flattest}, the "
            f"flattest. An even spread would give {1 / len(reading.labels):.2g}."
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
    settings=[settings.QUERY],
    uses_layer=True,
    uses_head=True,
    merges_pieces=True,
)
