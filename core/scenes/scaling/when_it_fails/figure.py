"""Scores as the usual claim has them, and as measured."""

import math

import numpy as np
import pandas as pd

from ....plot.axis import D_K_AXIS, POWERS, Axis
from ....plot.figure import Figure, figure
from ....plot.panel import Panel
from ....plot.style import Palette

_HEIGHT = 305


def assumptions_figure(
    palette: Palette, moments: pd.DataFrame, histograms: pd.DataFrame, d_k: int
) -> Figure:
    centres = histograms.index.to_numpy()
    half = (centres[1] - centres[0]) / 2
    scores = Axis(float(centres[0] - half), float(centres[-1] + half), "scaled score, q·k / √dₖ")
    spread = Panel(palette, 470, _HEIGHT, scores, Axis(0, 0.3, "share of pairs", format=".0%"))
    spread.title(f"Scaled scores at dₖ = {d_k}")
    shares = histograms[d_k][histograms[d_k] > 0]
    spread.bars(shares.index - half, 0, shares.index + half, shares, palette.orange)
    x = np.linspace(-4, 4, 49)
    spread.line(x, 2 * half * np.exp(-(x**2) / 2) / math.sqrt(2 * math.pi), palette.blue)
    spread.legend(
        [("claimed: mean 0, variance 1", palette.blue), ("measured", palette.orange)], right=True
    )
    spread.note(
        f"tallest bar cut: {shares.max():.0%}" * bool(shares.max() > 0.3), row=2, right=True
    )

    variances = Axis(0.1, 1e6, "variance of q·k", (1, 100, 1e4, 1e6), log=True, format=POWERS)
    growth = Panel(palette, 310, _HEIGHT, D_K_AXIS, variances)
    growth.title("Variance before scaling")
    growth.line(moments.index, moments.index, palette.blue, width=4)
    growth.line(moments.index, moments["expected_variance"], palette.orange, dashed=True)
    growth.points(
        moments.index,
        moments["variance"],
        palette.orange,
        size=np.where(moments.index == d_k, 240, 70),
    )
    growth.legend([("claimed: dₖ", palette.blue), ("measured, and true theory", palette.orange)])
    growth.note("0 is drawn at the bottom" * bool((moments["variance"] == 0).any()), row=2)
    return figure(spread, growth)
