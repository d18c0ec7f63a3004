"""The cost of attention against length, and a table of how models are built."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ....plot.axis import Axis
from ....plot.figure import Figure, figure
from ....plot.hover import written
from ....plot.panel import Panel
from ....plot.style import TOKEN_SIZE, Palette


def cost_figure(palette: Palette, curves: Mapping[str, pd.Series], title: str) -> Figure:
    first = next(iter(curves.values()))
    lengths = Axis(0, first.index[-1], "tokens in the text", (0, *first.index[-4:]))
    panel = Panel(palette, 660, 300, lengths, Axis(0, 1.08 * first.max(), grid=True))
    panel.title(title)
    for (name, curve), colour in zip(curves.items(), (palette.orange, palette.blue), strict=False):
        panel.line(curve.index, curve, colour, width=5)
        panel.points(curve.index, curve, colour, size=110)
        said = f"{name}:\n{written(curve.iloc[-1])}"
        panel.texts(
            curve.index[-1],
            curve.iloc[-1],
            said,
            colour,
            align="left",
            dx=14,
            dy=-22,
            size=TOKEN_SIZE + 1,
            bold=True,
        )
    if len(curves) == 1:
        half = first.index[-2]
        panel.texts(
            half,
            first[half],
            written(first[half]),
            palette.orange,
            align="right",
            dx=-10,
            dy=-16,
            size=TOKEN_SIZE + 1,
            bold=True,
        )
    return figure(panel)


def designs_figure(palette: Palette, table: pd.DataFrame) -> Figure:
    """A cell that differs from the first column's is filled."""
    panel = Panel(palette)
    row, column = np.indices(table.shape).reshape(2, -1)
    width, height = 790 / table.shape[1], 64
    left, top = 160 + width * column, 52 + height * row
    is_new = table.ne(table.iloc[:, 0], axis="index").to_numpy().ravel()
    texts = table.to_numpy().ravel()
    tips = [f"{table.columns[c]}: {text}" for c, text in zip(column.tolist(), texts, strict=True)]
    panel.rects(
        left + 2,
        top + 2,
        left + width - 2,
        top + height - 2,
        np.where(is_new, palette.accent, palette.grid),
        corner=6,
        tip=tips,
    )
    panel.texts(
        left + width / 2,
        top + height / 2,
        texts.astype(str),
        np.where(is_new, palette.background, palette.text),
        size=TOKEN_SIZE,
    )
    panel.texts(
        np.unique(left) + width / 2, 30, list(table.columns), size=TOKEN_SIZE - 1, bold=True
    )
    panel.texts(
        150,
        np.unique(top) + height / 2,
        list(table.index),
        align="right",
        size=TOKEN_SIZE,
        bold=True,
    )
    return figure(panel)
