"""One run, with its positions as they form."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ....plot.figure import Figure
from ....plot.grid import Grid
from ....plot.panel import Panel
from ....plot.style import TOKEN_SIZE, Palette
from ..curves import (
    HEADS_WIDTH,
    ROW,
    SIDE,
    Side,
    curve_panels,
    draw_heads,
    run_figure,
)


def free_figure(
    palette: Palette, side: Side, tables: Mapping[str, NDArray[np.floating]], task: str, steps: int
) -> Figure:
    """`tables` are the cosines between positions, by kind."""
    panel = Panel.beside_axes(palette, HEADS_WIDTH + 50)
    draw_heads(panel, 0, "Attention", side, palette.text)
    title = "Cosine between positions" if tables else "No position vectors are added"
    panel.texts(0, ROW + 12, title, align="left", size=TOKEN_SIZE, bold=True)
    for place, (name, table) in enumerate(tables.items()):
        left = 22 + place * (SIDE + 10)
        grid = Grid(panel, pd.DataFrame(table), left, ROW + 28, SIDE, SIDE)
        grid.picture(palette.signed).caption(name)
    if tables:
        grid.legend(palette.signed)
    return run_figure(curve_panels(palette, [side], [palette.blue], task, steps), panel)
