"""Matrices in a row with signs between them, as large as the room allows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ....plot.figure import Figure, figure
from ....plot.grid import Grid, label_width
from ....plot.panel import HEIGHT, WIDTH, Panel
from ....plot.style import Palette

_LARGEST_CELL = 84
_ABOVE = 92  # for a title and the columns' words
_SIGN_SIZE = 28


@dataclass(frozen=True)
class Term:
    name: str
    table: pd.DataFrame
    colour: str | None = None
    sign: str = ""  # before it
    row: int | None = None  # the row, column or cell to outline
    column: int | None = None
    limit: float | None = None  # of the signed colours. None: its own largest value
    is_weights: bool = False
    is_hidden: bool = False
    target: str | None = None  # a click on a cell reports "target row column", counted from 1

    @property
    def words(self) -> list[str]:
        return [word for word in self.table.index if isinstance(word, str)]

    @property
    def lead(self) -> float:
        """The room before its cells."""
        return 14 + _sign_width(self.sign) + (label_width(self.words) if self.words else 0)


def equation_figure(palette: Palette, terms: Sequence[Term]) -> Figure:
    panel = Panel(palette)
    leads = sum(term.lead for term in terms)
    columns = sum(term.table.shape[1] for term in terms)
    tallest = max(len(term.table) for term in terms)
    side = min(_LARGEST_CELL, (WIDTH - leads - 6) / columns, (HEIGHT - _ABOVE - 6) / tallest)
    left = (WIDTH - leads - side * columns) / 2
    middle = (HEIGHT + _ABOVE) / 2 - 0.25 * (HEIGHT - _ABOVE - side * tallest)
    for term in terms:
        size = _SIGN_SIZE if len(term.sign) == 1 else _SIGN_SIZE - 7
        panel.texts(left + 7 + _sign_width(term.sign) / 2, middle, term.sign, size=size, bold=True)
        top = middle - side * len(term.table) / 2
        left = _draw(term, Grid.of_cells(panel, term.table, left + term.lead, top, side)).right
    return figure(panel)


def _sign_width(sign: str) -> float:
    return 12 + 10 * max(map(len, sign.split("\n"))) if sign else 0


def _draw(term: Term, grid: Grid) -> Grid:
    if term.is_hidden:
        grid.hidden()
    elif term.is_weights:
        grid.weights(decimals=None)
    else:
        grid.tinted(term.limit)
    if term.words:
        grid.name_rows()
    above = (
        grid.name_columns().column_name_height() if isinstance(grid.table.columns[0], str) else 0
    )
    grid.title(term.name, term.colour, above + 4, size=24)
    if (term.row, term.column) != (None, None):
        grid.outline(term.row, term.column, term.colour)
    if term.target:
        row, column = np.indices(term.table.shape).reshape(2, -1)
        targets = [f"{term.target} {i + 1} {j + 1}" for i, j in zip(row, column, strict=True)]
        grid.panel.targets(
            grid.x(column), grid.y(row), grid.x(column + 1), grid.y(row + 1), targets
        )
    return grid
