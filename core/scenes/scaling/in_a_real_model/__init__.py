"""The variance of a real model's scores."""

from dataclasses import replace

from ....experiments.score_variance import from_norm_to_score, head_variances
from ....plot.parts import compact
from ....stage import Choice, Numbers, Scene, Stage, snippets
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

    spans = " and ".join(
        f"**{compact(table['variance'].min())} to {compact(table['variance'].max())}** {kind}"
        for kind, table in zip(("trained", "untrained"), heads.values(), strict=False)
    )
    chain = next(iter(steps.values())).map(compact)
    scores = f"Across heads, the scaled scores' variance is {spans}."
    if len(choice.read().tokens) == 1:
        scores = "One word gives each head one score, so the variance is 0, drawn at the bottom."
    stage.takeaway(
        f"{scores} In the trained model, LayerNorm gives {chain['normalized']}; then the queries "
        f"have {chain['Q']} and the keys {chain['K']}."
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
    "Is the variance 1 in a real model?",
    _in_a_real_model,
    [head_variances, from_norm_to_score],
    shows="Score variance by head, trained and untrained",
    place=6,
)
