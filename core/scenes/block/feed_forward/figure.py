"""Where attention can put a word, and where the feed-forward network takes it."""

import math

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ....plot.axis import Axis
from ....plot.figure import Figure, figure
from ....plot.panel import Panel
from ....plot.style import TOKEN_SIZE, Palette

_SIDE = 295


def hull_figure(
    palette: Palette, values: NDArray[np.floating], mesh: pd.DataFrame, lengths: pd.DataFrame
) -> Figure:
    """`mesh` has threads of points before (x, y) and after (x2, y2) the network."""
    reach = max(2.3, math.ceil(2 * mesh[["x2", "y2"]].abs().max().max()) / 2)
    corner_x, corner_y = values.T
    axis, planes = Axis(-reach, reach, ticks=()), []
    for title, x, y, colour in (
        ("After attention", "x", "y", palette.accent),
        ("After x + FFN(x)", "x2", "y2", palette.blue),
    ):
        plane = Panel(palette, _SIDE, _SIDE, axis, axis)
        plane.title(title)
        plane.rects(-reach, -reach, reach, reach, "none", palette.grid, width=1.5)
        for n, thread in enumerate(np.split(mesh[[x, y]].to_numpy(), mesh["thread"].nunique())):
            plane.line(thread[:, 0], thread[:, 1], colour, width=1.8, link=f"thread {n}")
        plane.line(corner_x[[0, 1, 2, 0]], corner_y[[0, 1, 2, 0]], palette.value, width=4)
        plane.points(corner_x, corner_y, palette.value, size=150)
        plane.texts(
            1.3 * corner_x,
            1.3 * corner_y,
            ["v₁", "v₂", "v₃"],
            palette.value,
            size=TOKEN_SIZE + 3,
            bold=True,
        )
        planes.append(plane)

    factors = Axis(0, float(lengths.index.max()), "factor", (0, 1, 2))
    linear = Panel(
        palette, 245, _SIDE, factors, Axis(0, 3.5, "length of attention's output", (0, 1, 2, 3))
    )
    linear.title("Is attention linear?")
    series = {
        "values": ("scaling V", palette.value),
        "input": ("scaling the input", palette.accent),
    }
    for column, (_, colour) in series.items():
        linear.line(lengths.index, lengths[column], colour, width=4, dashed=column == "values")
    linear.legend(series.values())
    return figure(*planes, linear, spacing=20)
