"""Two heads' weights, side by side."""

from collections.abc import Sequence

import altair as alt
import pandas as pd

from ....plot.figure import Figure, dataset, filled, layout
from ....plot.style import HEADING_SIZE, Palette
from ....plot.words import WordAxis, WordMarks
from ..weights import (
    MOST_NUMBERED,
    inked_cells,
    matrix_layers,
    matrix_sizes,
    weights_tip,
    word_marks,
)

_SIDE = 280


def compare_figure(palette: Palette, *sides: tuple[pd.DataFrame, Sequence[str], str]) -> Figure:
    """Each side is its weights, its labels and its heading."""
    axes = tuple(WordAxis.of(labels, _SIDE) for _, labels, _ in sides)
    datasets = {}
    for side, (axis, (weights, labels, heading)) in enumerate(zip(axes, sides, strict=True)):
        datasets[f"cells{side}"] = inked_cells(palette, weights)
        datasets[f"words{side}"] = axis.table(labels)
        tip = weights_tip(weights, labels, _SIDE)
        datasets[f"heading{side}"] = pd.DataFrame({"heading": [heading], "tip": [tip]})
    spec = _compare_layout(palette, tuple(axis.count <= MOST_NUMBERED for axis in axes))
    return Figure(filled(spec, matrix_sizes(axes[0], "0") | matrix_sizes(axes[1], "1")), datasets)


@layout
def _compare_layout(palette: Palette, numbered: tuple[bool, ...]) -> alt.HConcatChart:
    panels = []
    for side, is_numbered in enumerate(numbered):
        axis = WordMarks(str(side))
        words = word_marks(f"words{side}")
        heading = (
            dataset(f"heading{side}")
            .mark_text(lineBreak="\n", fontSize=HEADING_SIZE, fontWeight=600, baseline="top")
            .encode(text="heading:N", y=alt.value(_SIDE + 10))
        )
        layers = matrix_layers(palette, axis, dataset(f"cells{side}"), words, is_numbered)
        panel = alt.layer(*layers, axis.beside(words, "query_index"), heading)
        panels.append(panel.properties(width=_SIDE, height=_SIDE))
    return alt.hconcat(*panels, spacing=30)
