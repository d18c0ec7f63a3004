"""Each word's output in two orders, for two models."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ....plot.figure import Figure, figure
from ....plot.grid import Grid, usual_reach
from ....plot.panel import HEIGHT, Panel
from ....plot.parts import number
from ....plot.style import TOKEN_SIZE, Palette

_TOP, _STRIP, _CROSSING, _LABELS = 66, 128, 46, 112
Side = tuple[str, pd.DataFrame, pd.DataFrame, pd.Series]


def shuffle_figure(palette: Palette, labels: Sequence[str], *sides: Side) -> Figure:
    """Each side is a title, the outputs forwards and backwards, and how far each word moved."""
    panel = Panel(palette)
    height = min(HEIGHT - _TOP - 6, 100 * len(labels))
    limit = usual_reach(*(table for _, *tables, _ in sides for table in tables[:2]))
    rows = np.arange(len(labels))
    for place, (title, forwards, backwards, moved) in enumerate(sides):
        left = _LABELS + 66 + place * (2 * _STRIP + _CROSSING + 130)
        first = Grid(panel, forwards, left, _TOP, _STRIP, height)
        second = Grid(panel, backwards, first.right + _CROSSING, _TOP, _STRIP, height)
        for grid, name in ((first, "in order"), (second, "reversed")):
            grid.picture(palette.signed, limit).title(name, bold=False, size=TOKEN_SIZE)
            if len(labels) <= 32:
                panel.rules(
                    grid.left, grid.y(rows), grid.right, grid.y(rows), palette.background, width=4
                )
        first.of_words(labels)
        second.of_words(labels[::-1])
        middles = first.y(rows + 0.5)
        panel.rules(
            first.right + 3, middles, second.left - 3, middles[::-1], palette.muted, width=1
        )
        panel.texts(first.right + _CROSSING / 2, 14, title, size=TOKEN_SIZE + 3, bold=True)
        panel.texts(left - 8, _TOP - 17, "moved", palette.accent, align="right", bold=True)
        first.name_rows(
            [number(distance) for distance in moved], palette.accent, bold=True, numbered=False
        )
        if place == 0:
            first.name_rows(labels, dx=-58)
    return figure(panel)
