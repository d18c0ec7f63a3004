"""The variance of a real model's scores."""

from dataclasses import replace

from ....experiments.score_variance import from_norm_to_score, head_variances
from ....plot.parts import compact
from ....stage import Choice, Numbers, Part, Scene, Stage, snippets
from .figure import score_variance_figure


def _in_a_real_model(stage: Stage, choice: Choice) -> None:
    sides = {"this model": choice}
    if choice.has_knobs:
        names = {"trained": "trained", "untrained": f"untrained, seed {choice.seed}"}
        sides = {
            name + " (this model)" * (weights == choice.weights): replace(choice, weights=weights)
            for weights, name in names.items()
        }
    traces = {name: side.read().trace for name, side in sides.items()}
    heads = {name: head_variances(trace) for name, trace in traces.items()}
    steps = {name: from_norm_to_score(trace) for name, trace in traces.items()}
    stage.chart(score_variance_figure(stage.palette, heads, steps))

    variances = next(iter(heads.values()))["variance"]
    if len(choice.read().tokens) == 1:
        stage.takeaway(
            "One word gives each head one score, which has no spread.", "Type a longer sentence."
        )
    else:
        stage.takeaway(
            "Near enough, in this model: training has left the scores about as wide as the rule "
            "expects."
            if variances.between(0.5, 2).all()
            else "No. Real queries and keys come through weights that change the spread, and "
            "training can grow them.",
            f"Across the trained heads, the variance runs from **{compact(variances.min())}** to "
            f"**{compact(variances.max())}**.",
        )
    stage.numbers = lambda: Numbers(
        {
            name: table.pivot_table("variance", "layer", "head")
            for name, table in zip(("trained", "untrained"), heads.values(), strict=False)
        }
        | {"steps": steps},
        "\n".join(
            f"{snippets.trace(side)}\n"
            "scores = torch.stack([layer.attention.scaled_scores[0] for layer in trace.layers])\n"
            f"{name} = scores.flatten(-2).var(-1, correction=0)  # (layer, head)"
            for name, side in zip(("trained", "untrained"), sides.values(), strict=False)
        ),
    )
    stage.method(
        r"\text{score} = \frac{(x\,@Q{W_Q}) \cdot (x'\,@K{W_K})}{\sqrt{d_k}} \qquad "
        r"x = \text{gain} \odot \hat x + \text{bias}",
        "LayerNorm does not give the scores variance 1, because its gain, $W_Q$ and $W_K$ come "
        "between, and training is free to grow them. The division only makes the start "
        "independent of $d_k$. "
        "Untrained it is below 1, since each W starts with entries of variance $1 / "
        "(3\\,d_{model})$.\n\nA head's variance is over all pairs of this sentence's words. The "
        "right panel averages the layers after the first. A dot beyond the "
        "axis is drawn at its end.",
    )


SCENE = Scene(
    "in-a-real-model",
    "In a real model",
    "Do real scores have variance one?",
    _in_a_real_model,
    [head_variances, from_norm_to_score],
    shows="Score variance by head, trained and untrained",
    place=6,
    part=Part.ATTENTION,
    is_more=True,
)
