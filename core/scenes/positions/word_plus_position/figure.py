"""Embeddings, positions and their sum."""

from collections.abc import Mapping, Sequence

import pandas as pd

from ....plot.figure import Figure, figure
from ....plot.grid import Grid, usual_reach
from ....plot.panel import HEIGHT, Panel
from ....plot.style import Palette


def sum_figure(
    palette: Palette, tables: Mapping[str, pd.DataFrame], labels: Sequence[str]
) -> Figure:
    """Embedding, position and their sum, on one colour scale."""
    panel, limit = Panel(palette), usual_reach(*tables.values())
    height = min(HEIGHT - 84, 70 * len(labels))
    grids = [
        Grid(panel, table, 120 + 270 * place, 40, 232, height)
        .picture(palette.signed, limit)
        .title(name)
        .of_words(labels)
        for place, (name, table) in enumerate(tables.items())
    ]
    for grid, sign in zip(grids, "+=", strict=False):
        panel.texts(grid.right + 19, grid.centre[1], sign, size=30, bold=True)
    grids[0].name_rows(labels)
    grids[1].caption(f"each has {grids[1].table.shape[1]} dimensions across", dy=4)
    grids[-1].legend(palette.signed, limit)
    return figure(panel)
