"""Three readings of one trace, on one colour scale."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from ....plot.figure import Figure, figure
from ....plot.grid import Grid
from ....plot.panel import Panel
from ....plot.style import Palette

_SIDE, _GAP, _LEFT, _TOP = 252, 14, 118, 90


def readings_figure(
    palette: Palette, readings: Mapping[str, pd.DataFrame], labels: Sequence[str], query: int
) -> Figure:
    """`readings` are (query, key) matrices by their captions. `query` counts from 1."""
    panel = Panel(palette)
    grids = [
        Grid(panel, table, _LEFT + place * (_SIDE + _GAP), _TOP, _SIDE, _SIDE)
        .weights()
        .name_columns(labels)
        .of_words(labels)
        .outline(row=query - 1, colour=palette.query)
        .caption(caption, bold=True)
        for place, (caption, table) in enumerate(readings.items())
    ]
    grids[0].name_rows(labels).name_axes()
    grids[-1].legend(palette.weights)
    rows = np.arange(len(labels))
    panel.targets(0, grids[0].y(rows), grids[-1].right, grids[0].y(rows + 1), rows + 1)
    return figure(panel)
