"""One word's row of weights in constructed heads and in real ones."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ....plot.figure import Figure, figure
from ....plot.grid import Grid
from ....plot.panel import Panel
from ....plot.style import NUMBER_SIZE, TOKEN_SIZE, Palette

_LEFT, _WIDTH, _TOP, _ROW, _GAP = 215, 570, 82, 46, 12


def textbook_figure(
    palette: Palette,
    groups: Sequence[pd.DataFrame],
    labels: Sequence[str],
    word: int,
    rivals: Sequence[int],
    muted: Sequence[str],
) -> Figure:
    """Each group's rows are named by its index. `muted` annotates the second group's rows."""
    panel, top = Panel(palette), float(_TOP)
    width = min(_WIDTH, 110 * len(labels))
    for place, rows in enumerate(groups):
        grid = Grid(panel, rows, _LEFT, top, width, _ROW * len(rows)).weights()
        grid.tip.columns = labels
        middles = grid.y(np.arange(len(rows)) + 0.5)
        panel.texts(_LEFT - 10, middles, rows.index, align="right", size=TOKEN_SIZE - 1, dy=-10)
        for rival, colour in zip(rivals, (palette.blue, palette.orange), strict=False):
            grid.outline(column=rival, colour=colour)
        if place == 0:
            grid.name_columns(labels)
        if place == 1:
            panel.texts(
                grid.right + 84,
                grid.top - 56,
                "Mute it, and the\nfirst reading's\nprobability goes",
                size=NUMBER_SIZE + 1,
                bold=True,
            )
            panel.texts(grid.right + 84, middles, muted, size=TOKEN_SIZE + 1)
        top = grid.bottom + _GAP
    panel.texts(
        _LEFT - 10,
        _TOP - 14,
        f"query: {labels[word]}",
        palette.query,
        align="right",
        bold=True,
        size=TOKEN_SIZE,
    )
    return figure(panel)
