"""From a query and a key to their weight, one strip of cells for each step."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ....plot.figure import Figure, figure
from ....plot.grid import Grid, largest
from ....plot.panel import Panel
from ....plot.parts import number
from ....plot.style import TOKEN_SIZE, Palette

_LEFT, _WIDTH, _ROW, _RIVALS = 170, 730, 42, 232


def one_weight_figure(
    palette: Palette,
    terms: pd.DataFrame,
    rivals: pd.DataFrame,
    labels: Sequence[str],
    query: int,
    key: int,
) -> Figure:
    """`terms` has q, k and product; `rivals` has score, scaled_score and weight, for each key."""
    panel, d_k = Panel(palette), len(terms)

    def strip(values: pd.Series, top: float, name: str, colour: str = palette.text) -> Grid:
        width = min(_WIDTH, 120 * len(values))
        panel.texts(
            _LEFT - 10, top + _ROW / 2, name, colour, align="right", size=TOKEN_SIZE, bold=True
        )
        table = pd.DataFrame([values.to_numpy()], index=[name])
        grid = Grid(panel, table, _LEFT, top, width, _ROW)
        grid.tip.axes = ("", "entry")
        return grid

    # Strips that are compared share a colour scale: q with k, and the two kinds of score.
    vectors, scores = largest(terms[["q", "k"]]), largest(rivals[["score"]].dropna())
    strip(terms["q"], 0, f"query: {labels[query]}", palette.query).signed(vectors, 2)
    strip(terms["k"], _ROW, f"key: {labels[key]}", palette.key).signed(vectors, 2)
    strip(terms["product"], 2 * _ROW + 4, "multiplied").signed(decimals=2)
    total = f"The {d_k} products add up to the score {number(terms['product'].sum())}"
    panel.texts(_LEFT, 3 * _ROW + 24, total, align="left", size=TOKEN_SIZE, bold=True)

    grids = (
        strip(rivals["score"], _RIVALS, "every key's score").signed(scores, 2),
        strip(rivals["scaled_score"], _RIVALS + _ROW, "before softmax").signed(scores, 2),
        strip(rivals["weight"], _RIVALS + 2 * _ROW + 4, "softmax: weight").weights(),
    )
    for grid in grids:
        grid.outline(column=key, colour=palette.key).tip.columns = labels
    first, columns = grids[0].name_columns(labels, keep=[key]), np.arange(len(labels))
    panel.targets(
        first.x(columns), _RIVALS - 40, first.x(columns + 1), grids[-1].bottom, columns + 1, labels
    )
    return figure(panel)
