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
    for x, sign in ((330, "÷ √2,\nsoftmax"), (660, "× V")):
        panel.texts(
            x + 8, 313, f"{sign}\n→", size=15, dy=-10 - 10 * sign.count("\n"), colour=palette.muted
        )
    panel.rects(540, 84, 566, 110, palette.accent)
    panel.texts(574, 97, "changed", align="left", size=TOKEN_SIZE)
    return figure(panel)


def purposes_figure(palette: Palette, tables: Mapping[str, pd.DataFrame], asker: str) -> Figure:
    """One word's query meets every key, and the values come back by their weights."""
    panel, weights = Panel(palette), tables["weights"].T[asker].to_numpy()
    middles, centre, cell = 150 + 92 * np.arange(len(weights)), 242, 50

    def vector(table: pd.DataFrame, word: str, left: float, middle: float, colour: str) -> None:
        grid = Grid.of_cells(panel, table.loc[[word]], left, middle - cell / 2, cell)
        grid.tinted(limit=2).outline(colour=colour)
        panel.texts(grid.centre[0], grid.top - 14, word, size=TOKEN_SIZE + 1, link=f"{word} 1")

    for x, title, purpose, colour in (
        (70, "Query", "what I look for", palette.query),
        (320, "Key", "what I offer", palette.key),
        (465, "Weight", "how well they match", palette.accent),
        (610, "Value", "what I hand over", palette.value),
        (870, "Output", "what I receive", palette.text),
    ):
        panel.texts(x, 26, title, colour, size=28, bold=True)
        panel.texts(x, 57, purpose, colour, size=TOKEN_SIZE - 1 - 2 * (title == "Weight"))
    vector(tables["Q"], asker, 20, centre, palette.query)
    vector(tables["output"], asker, 820, centre, palette.text)
    for word, weight, y in zip(tables["K"].index, weights, middles.tolist(), strict=True):
        panel.rules(128, centre, 262, y, palette.query, width=2, dashed=True)
        vector(tables["K"], word, 270, y, palette.key)
        panel.texts(465, y, f"{weight:.0%}", palette.accent, size=20 + 18 * weight, bold=True)
        vector(tables["V"], word, 560, y, palette.value)
        panel.rules(672, y, 808, centre, palette.value, width=1 + 18 * weight, opacity=0.8)
    return figure(panel)
