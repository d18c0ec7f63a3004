"""Toy runs as they learn: three curves, and each head's attention."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...plot.axis import POWERS, Axis, percent_axis
from ...plot.figure import Figure, figure
from ...plot.grid import Grid
from ...plot.panel import Panel
from ...plot.style import NUMBER_SIZE, TOKEN_SIZE, Palette

HEADS_WIDTH, ROW, SIDE = 300, 186, 134  # of the attention panel, each row in it, and a large matrix


@dataclass(frozen=True)
class Side:
    """One run, up to the step on show."""

    name: str
    curves: pd.DataFrame  # by step: accuracy, loss and gradient_norm
    attention: NDArray[np.floating]  # (head, query, key)
    positions: NDArray[np.floating]  # (position, d_model)
    diverged_at: int | None

    @property
    def step(self) -> int:
        return int(self.curves.index[-1])


def run_figure(curves: Mapping[str, Panel], beside: Panel) -> Figure:
    accuracy, *small = curves.values()
    return figure(accuracy, small, beside, spacing=14)


def curve_panels(
    palette: Palette, sides: Sequence[Side], colours: Sequence[str], task: str, steps: int
) -> dict[str, Panel]:
    def across(title: str | None) -> Axis:
        return Axis(0, steps, title, (0, steps // 2, steps))

    panels = {
        "accuracy": Panel(palette, 300, 305, across("step"), percent_axis()),
        "loss": Panel(palette, 150, 122, across(None), Axis(0, 5, ticks=(0, 2, 4))),
        "gradient_norm": Panel(
            palette, 150, 122, across("step"), Axis(0.01, 100, None, (0.01, 1, 100), True, POWERS)
        ),
    }
    titles = (f"{task.capitalize()}: % right", "Loss", "Gradient norm")
    for (measure, panel), title in zip(panels.items(), titles, strict=True):
        panel.title(title)
        for side, colour in zip(sides, colours, strict=True):
            # A gradient has no value before the first step, nor has a loss that overflowed.
            values = side.curves[measure].bfill().fillna(1).clip(1e-6, 1e6)
            panel.line(values.index, values, colour, width=4 if measure == "accuracy" else 3)
            is_drawn = side.step > 0 or measure != "gradient_norm"
            panel.points(side.step, values.iloc[-1], colour, size=90 * is_drawn)
    accuracy = panels["accuracy"]
    if len(sides) > 1:  # under the axis, where no curve can cross them
        names, style = [side.name for side in sides], {"size": TOKEN_SIZE, "bold": True, "dy": 34}
        accuracy.texts([0, steps], 0, names, colours, align=["left", "right"], **style)
    for side, colour in zip(sides, colours, strict=True):
        if side.diverged_at:
            end = side.step, side.curves["accuracy"].iloc[-1]
            accuracy.texts(*end, "diverged", colour, align="left", dx=8, dy=-14, bold=True)
    return panels


def draw_heads(panel: Panel, top: float, title: str, side: Side, colour: str) -> None:
    palette, count = panel.palette, len(side.attention)
    panel.texts(0, top + 12, title, colour, align="left", size=TOKEN_SIZE, bold=True)
    across = min(count, 4)
    size = SIDE if count <= 2 else 64
    for head, weights in enumerate(side.attention):
        row, column = divmod(head, across)
        left = 22 + column * (size + (10 if count <= 2 else 7))
        Grid(panel, pd.DataFrame(weights), left, top + 28 + row * (size + 6), size, size).picture(
            palette.weights
        )
    height = size if count <= 4 else SIDE
    panel.texts(
        [8, 22 + size / 2],
        [top + 28 + height / 2, top + 40 + height],
        ["← query", "key →"],
        [palette.query, palette.key],
        size=NUMBER_SIZE,
        angle=[270, 0],
        bold=True,
    )
    Grid(panel, pd.DataFrame(), 0, top + 28, HEADS_WIDTH, SIDE).legend(palette.weights)
