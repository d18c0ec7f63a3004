"""Every head's mark, beside the row of the best one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ....plot.figure import Figure, figure
from ....plot.grid import Grid
from ....plot.panel import Panel
from ....plot.style import TOKEN_SIZE, Palette

_TOP, _SIDE = 46, 296


@dataclass(frozen=True)
class Row:
    """The chosen word's weights in one sentence. `marked` gives some keys a colour."""

    labels: Sequence[str]
    weights: NDArray[np.floating]
    marked: dict[int, str]


def search_figure(
    palette: Palette,
    marks: pd.DataFrame,
    title: str,
    best: tuple[int, int],
    rows: Sequence[Row],
    word: str,
) -> Figure:
    """`marks` is (layer, head)."""
    panel, (layers, heads) = Panel(palette), marks.shape
    cell = min(_SIDE / layers, 320 / heads, 100)
    grid = Grid.of_cells(panel, marks.clip(lower=0), 56, _TOP, cell).weights().clickable()
    grid.outline(*best, palette.query).number_axes("layer", "head", 1, 1 if heads <= 12 else 2)
    grid.title(title, above=4, size=TOKEN_SIZE)
    said = f"In layer {best[0] + 1}, head {best[1] + 1}, “{word}” looks at"
    panel.texts(700, _TOP - 21, said, palette.query, size=TOKEN_SIZE, bold=True)
    room = 480 / len(rows)
    for place, row in enumerate(rows):
        left, keys = 470 + room * place + 110, np.arange(len(row.labels))
        bars = Grid(panel, pd.DataFrame(row.weights), left, _TOP, room - 155, _SIDE + 30)
        bars.name_rows(row.labels, keep=row.marked)
        ends = left + bars.width * row.weights / max(r.weights.max() for r in rows)
        colours = [row.marked.get(key, palette.muted) for key in keys.tolist()]
        tips = [
            f"{label}: {weight:.3f}" for label, weight in zip(row.labels, row.weights, strict=True)
        ]
        panel.rects(left, bars.y(keys + 0.15), ends, bars.y(keys + 0.85), colours, tip=tips)
        for key, colour in row.marked.items():
            text = f"{row.weights[key]:.2f}"
            panel.texts(ends[key] + 6, bars.y(key + 0.5), text, colour, align="left", bold=True)
    return figure(panel)
