"""One softmax, and how peaked random ones become as d_k grows."""

import math

import numpy as np
import pandas as pd

from ....plot.axis import D_K_AXIS, Axis
from ....plot.figure import Figure, figure
from ....plot.panel import Panel
from ....plot.parts import compact, number
from ....plot.style import TOKEN_SIZE, Palette

_HEIGHT = 305


def saturation_figure(
    palette: Palette, terms: pd.DataFrame, means: pd.DataFrame, keys: int
) -> Figure:
    """`terms` has score and weight; `means` has divisor, d_k, top_weight and entropy."""
    shares = Axis(0, 1.1, ticks=(0, 0.5, 1))
    bars = Panel(palette, 270, _HEIGHT, Axis(0, 1, ticks=()), shares)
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

    top = Panel(palette, 265, _HEIGHT, D_K_AXIS, shares)
    entropy = Panel(palette, 265, _HEIGHT, D_K_AXIS, Axis(0, 1.1 * math.log(keys), ticks=(0, 1, 2)))
    top.title(f"Top weight of {keys} random keys")
    entropy.title("Their entropy, in nats")
    series = {
        "1": ("÷ 1", palette.orange),
        "sqrt(d_k)": ("÷ √dₖ", palette.blue),
        "d_k": ("÷ dₖ", palette.muted),
    }
    for panel, column in ((top, "top_weight"), (entropy, "entropy")):
        for divisor, (name, colour) in series.items():
            rows = means[means["divisor"] == divisor]
            panel.line(rows["d_k"], rows[column], colour, width=4)
            end = rows["d_k"].iloc[-1], rows[column].iloc[-1]
            dy = 18 if (column, divisor) == ("entropy", "sqrt(d_k)") else -16
            panel.texts(
                *end,
                name,
                colour,
                size=TOKEN_SIZE,
                bold=True,
                align="right",
                dy=dy - 10 * (column == "entropy" and divisor == "1"),
            )
    return figure(bars, top, entropy, spacing=20)
