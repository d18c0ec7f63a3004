"""Q, K and V and all that follows from them, with the changed cells marked."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ....plot.figure import Figure, figure
from ....plot.grid import Grid
from ....plot.panel import Panel
from ....plot.parts import compact
from ....plot.style import TOKEN_SIZE, Palette

_CELL_WIDTH, _CELL_HEIGHT = 72, 42
_PLACES = {
    "Q": (85, 36),
    "K": (340, 36),
    "V": (745, 36),
    "scores": (85, 250),
    "weights": (415, 250),
    "output": (745, 250),
}


def roles_figure(
    palette: Palette, tables: Mapping[str, pd.DataFrame], changed: Mapping[str, pd.DataFrame]
) -> Figure:
    panel = Panel(palette)
    for name, (left, top) in _PLACES.items():
        table, is_changed = tables[name], changed[name].to_numpy().ravel()
        grid = Grid(
            panel, table, left, top, _CELL_WIDTH * table.shape[1], _CELL_HEIGHT * len(table)
        )
        grid.cells(
            np.where(is_changed, palette.accent, palette.grid),
            [compact(value) for value in table.to_numpy(dtype=float).ravel()],
            np.where(is_changed, palette.background, palette.text),
        )
        has_keys = name in ("scores", "weights")
        above = grid.name_columns().column_name_height() if has_keys else 0
        grid.name_rows().title(name, palette.roles.get(name), above, size=22)
    for x, sign in ((330, "softmax"), (660, "× V")):
        panel.texts(x + 8, 313, f"{sign}\n→", size=15, dy=-10, colour=palette.muted)
    panel.rects(540, 84, 566, 110, palette.accent)
    panel.texts(574, 97, "changed", align="left", size=TOKEN_SIZE)
    return figure(panel)
