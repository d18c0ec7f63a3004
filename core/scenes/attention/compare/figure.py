"""Two heads' weights, side by side."""

from collections.abc import Sequence

import pandas as pd

from ....plot.figure import Figure, figure
from ....plot.grid import Grid
from ....plot.panel import Panel
from ....plot.style import Palette

_SIDE, _TOP = 272, 72


def compare_figure(
    palette: Palette, *sides: tuple[pd.DataFrame, Sequence[str], str], query: int
) -> Figure:
    """Each side is its weights, its labels and its heading. `query` is a row of the last."""
    panel = Panel(palette)
    for place, (weights, labels, heading) in enumerate(sides):
        grid = Grid(panel, weights, 130 + 470 * place, _TOP, _SIDE, _SIDE).weights()
        grid.name_rows(labels).name_columns(labels).name_axes().caption(heading, bold=True)
        if labels == sides[-1][1]:
            grid.outline(row=query, colour=palette.query)
    grid.clickable().legend(palette.weights)
    return figure(panel)
