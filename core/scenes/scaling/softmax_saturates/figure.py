"""One softmax, and how peaked random ones become as d_k grows."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ....plot.axis import D_K_AXIS, Axis
from ....plot.figure import Figure, figure
from ....plot.panel import Panel
from ....plot.parts import compact, number
from ....plot.style import TOKEN_SIZE, Palette

_HEIGHT = 285


def saturation_figure(
    palette: Palette, terms: pd.DataFrame, means: pd.DataFrame, keys: int
) -> Figure:
    """`terms` has score and weight; `means` has divisor, d_k, top_weight and entropy."""
    shares = Axis(0, 1.1, ticks=(0, 0.5, 1))
    bars = Panel(palette, 340, _HEIGHT, Axis(0, 1, ticks=()), shares)
    bars.title("Weights of your scores")
    step = 1 / len(terms)
    x = (np.arange(len(terms)) + 0.5) * step
    weights = terms["weight"].map(compact if len(terms) <= 3 else number)  # more would collide
    size = min(24, 95 * step)
    bars.bars(x - 0.4 * step, 0, x + 0.4 * step, terms["weight"], palette.accent)
    bars.rules(0, 0, 1, 0, palette.muted, width=1)
    bars.texts(x, terms["weight"], weights, size=size, bold=True, dy=-14)
    bars.texts(x, 0, terms["score"].map(compact), size=size, dy=16)
    bars.texts(0.5, 0, "score", bold=True, size=16, dy=38)

    top = Panel(
        palette, 480, _HEIGHT, replace(D_K_AXIS, title="dₖ, the length of the vectors"), shares
    )
    top.title(f"The winner's weight among {keys} random keys")
    series = {
        "1": ("undivided", palette.orange),
        "sqrt(d_k)": ("÷ √dₖ", palette.blue),
        "d_k": ("÷ dₖ: too flat", palette.muted),
    }
    for divisor, (name, colour) in series.items():
        rows = means[means["divisor"] == divisor]
        top.line(rows["d_k"], rows["top_weight"], colour, width=4)
        end = rows["d_k"].iloc[-1], rows["top_weight"].iloc[-1]
        top.texts(*end, name, colour, size=TOKEN_SIZE, bold=True, align="right", dy=-16)
    return figure(bars, top, spacing=40)
