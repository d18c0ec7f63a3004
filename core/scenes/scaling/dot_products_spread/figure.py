"""Histograms of q.k as d_k grows, raw and divided."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ....plot.axis import Axis
from ....plot.figure import Figure, figure
from ....plot.panel import Panel
from ....plot.parts import compact
from ....plot.style import TOKEN_SIZE, Palette

_WIDTH, _HEIGHT = 400, 305


def spread_figure(
    palette: Palette,
    histograms: pd.DataFrame,
    variances: pd.DataFrame,
    shown: Sequence[int],
    model_d_k: int,
) -> Figure:
    """One row for each d_k in `shown`. Each histogram is drawn to its own peak."""
    values = histograms["value"].unique()
    steps = np.repeat(values, 2) + np.tile([-0.5, 0.5], len(values))
    d_ks = variances["d_k"].unique().tolist()
    shares = histograms["share"].to_numpy().reshape(len(d_ks), 2, -1)
    measured = variances["variance"].to_numpy().reshape(len(d_ks), 2)
    floors, panels = np.arange(len(shown))[::-1], []
    sides = (("Scores as they come: q·k", palette.orange), ("Divided by √dₖ", palette.blue))
    for side, (title, colour) in enumerate(sides):
        axes = Axis(values[0], values[-1], "score"), Axis(0, len(shown), ticks=())
        panel = Panel(palette, _WIDTH, _HEIGHT, *axes)
        panel.title(title, colour)
        for floor, d_k in zip(floors, shown, strict=True):
            share, variance = shares[d_ks.index(d_k), side], measured[d_ks.index(d_k), side]
            said = f"variance {compact(round(variance, 2 if variance < 10 else 1))}"
            top = floor + 0.85 * np.repeat(share, 2) / (share.max() or 1)
            panel.band(steps, top, floor, colour, 0.85, tip=f"dₖ = {d_k}: {said}", link=str(d_k))
            panel.texts(values[-1], floor + 0.75, said, colour, align="right", size=TOKEN_SIZE)
        panel.rules(values[0], floors, values[-1], floors, palette.muted, width=1)
        panels.append(panel)
    names = [f"dₖ = {d_k}" + ("\nthis model" if d_k == model_d_k else "") for d_k in shown]
    panels[0].texts(
        values[0],
        floors + 0.45,
        names,
        align="right",
        dx=-10,
        size=TOKEN_SIZE,
        bold=True,
        link=np.array(shown).astype(str),
    )
    return figure(*panels, spacing=36)
