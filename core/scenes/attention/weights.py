"""A matrix of weights as Altair layers, for Matrix and Compare."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import pandas as pd

from ...plot.figure import clickable, dataset
from ...plot.hover import GridTip
from ...plot.parts import axis_names, colour, ramp_legend
from ...plot.style import HEADING_SIZE, Palette
from ...plot.words import WordAxis, WordMarks

MOST_NUMBERED = 12


def matrix_sizes(axis: WordAxis, side: str = "") -> dict[str, Any]:
    sizes = {
        "gap": 1 if axis.stride == 1 else 0,
        "legend": axis.length - 16,
        "number": min(28, 0.44 * axis.step),
        "cross": min(28, 1.2 * axis.step),
        "bar": max(1.5, min(28, 0.7 * axis.step)),
        "bar_number": min(HEADING_SIZE, axis.size),
    }
    return axis.sizes(side) | {name + side: value for name, value in sizes.items()}


def inked_cells(palette: Palette, weights: pd.DataFrame) -> pd.DataFrame:
    return weights.assign(ink=palette.weights.ink(weights["weight"]))


def word_marks(name: str) -> alt.Chart:
    """A word is both a query and a key, so a click on any of its labels pins its row."""
    return clickable(dataset(name)).transform_calculate(
        query_index="datum.index", key_index="datum.index"
    )


def matrix_layers(
    palette: Palette, axis: WordMarks, cells: alt.Chart, keys: alt.Chart, is_numbered: bool
) -> list[alt.Chart]:
    """Squares, their numbers, and the keys' labels, between axes named query and key."""
    grid = cells.encode(x=axis.x("key_index"), y=axis.y("query_index"))
    squares = grid.mark_rect(stroke=palette.background, strokeWidth=axis.blank("gap")).encode(
        color=colour(
            "weight", palette.weights, ramp_legend("", palette.weights, axis.blank("legend"))
        ),
    )
    layers = [squares, axis.above(keys, "key_index"), *axis_names(palette, key_at=(-8, -36))]
    if is_numbered:
        numbers = grid.mark_text(fontSize=axis.blank("number")).encode(
            text=alt.Text("weight:Q", format=".2f"), fill=alt.Fill("ink:N", scale=None)
        )
        layers.append(numbers)
    return layers


def weights_tip(weights: pd.DataFrame, labels: Sequence[str], side: float) -> str:
    table = pd.DataFrame(weights["weight"].to_numpy().reshape(len(labels), -1))
    return str(GridTip(table, (0, 0, side, side), "query, key", labels, labels))
