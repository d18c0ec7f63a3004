"""The softmax's gradient: its distribution, and how it depends on the winner's lead."""

from collections.abc import Mapping

import pandas as pd

from ....plot.axis import POWERS, Axis
from ....plot.figure import Figure, figure
from ....plot.panel import Panel
from ....plot.style import Palette

_HEIGHT = 305


def gradients_figure(
    palette: Palette, histograms: Mapping[bool, pd.DataFrame], by_gap: pd.DataFrame, usual: float
) -> Figure:
    """`histograms` is keyed by whether the scores were scaled. `usual` is the scaled median."""
    smallest = float(histograms[False]["low"].min())
    norms = Axis(
        smallest,
        1,
        "norm of the softmax's Jacobian (log scale)",
        (1e-6, 1e-4, 0.01, 0.1, 1),
        True,
        POWERS,
    )
    spread = Panel(palette, 490, _HEIGHT, norms, Axis(0, 2, ticks=()))
    spread.title("How much gradient gets through (each to its own peak)")
    series = {False: ("undivided", palette.orange, 1), True: ("divided by √dₖ", palette.blue, 0)}
    for scaled, (name, colour, floor) in series.items():
        bins = histograms[scaled][histograms[scaled]["share"] > 0]
        top = floor + 0.9 * bins["share"] / bins["share"].max()
        tips = bins["share"].map("{:.1%} of the rows".format)
        spread.bars(bins["low"], floor, bins["high"], top, colour, tips)
        spread.rules(smallest, floor, 1, floor, palette.muted, width=1)
        spread.texts(smallest, floor + 0.75, name, colour, align="left", dx=20, size=22, bold=True)

    lead = Panel(
        palette, 340, _HEIGHT, Axis(0, 8, "the winner's lead over the runner-up"), Axis(0, 0.55)
    )
    lead.title("The undivided rows, by their lead")
    lead.rules(0, usual, 8, usual, palette.blue, dashed=True)
    lead.texts(8, usual, "median norm when divided", palette.blue, align="right", bold=True, dy=-13)
    curves = {
        "norm": ("Jacobian's norm", palette.orange),
        "slope": ("winner's slope, p(1 − p)", palette.text),
    }
    for column, (_, colour) in curves.items():
        lead.line(by_gap["gap"], by_gap[column], colour, width=4)
    lead.legend(curves.values(), right=True)
    return figure(spread, lead)
