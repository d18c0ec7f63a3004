"""A saturated softmax passes little gradient back."""

from ....experiments.saturation import KEYS, ROWS
from ....experiments.softmax_gradients import (
    SMALLEST_NORM,
    by_gap,
    norm_histogram,
    row_gradients,
    softmax_jacobian,
)
from ....plot.parts import compact
from ....stage import Choice, Numbers, Scene, Stage, settings
from .figure import gradients_figure

_VANISHED = 0.01


def _gradients_vanish(stage: Stage, _: Choice) -> None:
    d_k = stage.bar.buttons(settings.D_K)
    seed = stage.side.whole_number(settings.SAMPLE_SEED)
    raw, scaled = (row_gradients(d_k, is_scaled, seed) for is_scaled in (False, True))
    usual = float(scaled["norm"].median())
    histograms = {False: norm_histogram(raw), True: norm_histogram(scaled)}
    stage.chart(gradients_figure(stage.palette, histograms, by_gap(raw), usual))

    stage.takeaway(
        f"At dₖ = {d_k}, the norm is below {_VANISHED} in "
        f"**{(raw['norm'] < _VANISHED).mean():.0%}** of undivided rows and "
        f"**{(scaled['norm'] < _VANISHED).mean():.0%}** of divided ones. The winner's median "
        f"slope is {compact(raw['slope'].median())} against {compact(scaled['slope'].median())}. "
        f"Yet **{(raw['norm'] > usual).mean():.0%}** of undivided rows pass more than the divided "
        "median."
    )
    stage.numbers = lambda: Numbers({"undivided": raw, "divided": scaled})
    stage.method(
        r"\frac{\partial p_i}{\partial s_j} = \begin{cases} p_i (1 - p_i) & i = j \\ "
        r"-p_i \, p_j & i \ne j \end{cases}",
        "It is often said that only the small weights stop learning. The winner stops too: its "
        "slope $p(1 - p)$ goes to 0 as $p$ goes to 1. Nor does every row vanish: when two keys "
        "nearly tie, the norm is near its greatest value, 0.5. So the gradient is erratic, not "
        f"just small.\n\nEach of {ROWS:,} rows is one query against {KEYS} keys with standard "
        "normal entries. The norm is the Frobenius norm, by the scores that enter the softmax; "
        "the division shrinks the gradient of q and k by a further √dₖ. The first bar also holds "
        f"every norm below {SMALLEST_NORM:f}.",
    )


SCENE = Scene(
    "gradients-vanish",
    "Gradients vanish",
    "Why does saturation hurt learning?",
    _gradients_vanish,
    [softmax_jacobian, row_gradients],
    shows="The softmax's Jacobian over many rows",
    place=4,
    settings=[settings.SAMPLE_SEED, settings.D_K],
    source="Its numbers are drawn at random.",
)
