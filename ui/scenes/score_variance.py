"""The variance of a real model's scores."""

from dataclasses import replace

from charts.parts import compact
from charts.score_variance import score_variance_figure
from core.experiments.score_variance import from_norm_to_score, head_variances

from ..frame import Scene
from ..models import Choice
from ..stage import Stage


def _in_a_real_model(stage: Stage, choice: Choice) -> None:
    names = {"trained": "trained", "untrained": f"untrained, seed {choice.seed}"}
    traces = {
        name + " (this model)" * (weights == choice.weights): replace(choice, weights=weights)
        .read()
        .trace
        for weights, name in names.items()
    }
    heads = {name: head_variances(trace) for name, trace in traces.items()}
    steps = {name: from_norm_to_score(trace) for name, trace in traces.items()}
    stage.chart(score_variance_figure(stage.palette, heads, steps))

    trained, untrained = (
        f"**{compact(table['variance'].min())} to {compact(table['variance'].max())}**"
        for table in heads.values()
    )
    chain = next(iter(steps.values())).map(compact)
    if len(choice.model.words(choice.text)) == 1:
        scores = "One word gives each head one score, so the variance is 0, drawn at the bottom."
    else:
        scores = (
            f"Across heads, the scaled scores' variance is {trained} trained "
            f"and {untrained} untrained."
        )
    stage.takeaway(
        f"{scores} In the trained model, LayerNorm gives {chain['normalized']}, but the queries "
        f"have {chain['Q']} and the keys {chain['K']}."
    )
    stage.method(
        r"\text{score} = \frac{(x\,@Q{W_Q}) \cdot (x'\,@K{W_K})}{\sqrt{d_k}} \qquad "
        r"x = \text{gain} \odot \hat x + \text{bias}",
        "LayerNorm does not give the scores variance 1, because its gain, $W_Q$ and $W_K$ come "
        "between, and training is free to grow them. The division only makes the start "
        "independent of $d_k$. "
        "Here it is below 1, since each W starts with entries of variance $1 / "
        "(3\\,d_{model})$.\n\nA head's variance is over all pairs of this sentence's words. The "
        "right panel averages layers 2 and 3: no LayerNorm comes before layer 1. A dot beyond the "
        "axis is drawn at its end.",
    )


IN_A_REAL_MODEL = Scene(
    "in-a-real-model",
    "In a real model",
    "Is the variance 1 in a real model?",
    _in_a_real_model,
    [head_variances, from_norm_to_score],
)
