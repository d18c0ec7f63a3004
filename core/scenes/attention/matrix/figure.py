"""One head's weights as a matrix, with one row spelled out."""

from collections.abc import Sequence

import altair as alt
import pandas as pd

from ....plot.figure import Figure, View, click_on, clickable, dataset, filled, layout
from ....plot.style import LINE_WIDTH, Palette
from ....plot.words import WordAxis, WordMarks
from ..weights import (
    MOST_NUMBERED,
    inked_cells,
    matrix_layers,
    matrix_sizes,
    weights_tip,
    word_marks,
)

_SIDE = 330
_LINES_WIDTH = 110
_BARS_WIDTH = 110


def matrix_figure(
    palette: Palette,
    weights: pd.DataFrame,
    labels: Sequence[str],
    query: int,
    top_key: int,
    hidden_shares: Sequence[float] | None = None,
) -> Figure:
    """`weights` has query_index, query, key_index, key, weight and masked. `query` is pinned."""
    axis = WordAxis.of(labels, _SIDE)
    cells = inked_cells(palette, weights)
    queries = axis.table(labels, keep=[query])
    notes = [
        f" ({hidden_shares[i - 1]:.0%} hidden)" if hidden_shares else "" for i in queries["index"]
    ]
    datasets = {
        "cells": cells.assign(pinned=cells["query_index"] == query),
        "queries": queries.assign(pinned=queries["index"] == query, noted=queries["label"] + notes),
        "keys": axis.table(labels, keep=[top_key]),
        "tip": pd.DataFrame({"tip": [weights_tip(weights, labels, _SIDE)]}),
        "masked": cells[cells["masked"]][["query_index", "key_index"]],
    }
    spec = _matrix_layout(palette, axis.count <= MOST_NUMBERED, is_thinned=axis.stride > 1)
    return Figure(filled(spec, matrix_sizes(axis)), datasets)


@layout
def _matrix_layout(palette: Palette, is_numbered: bool, is_thinned: bool) -> alt.HConcatChart:
    axis = WordMarks()
    cells = dataset("cells").transform_filter("!datum.masked")
    queries, keys = word_marks("queries"), word_marks("keys")
    click = click_on("query_index")
    hover = alt.selection_point(
        "hover", fields=["query_index"], on="pointerover", clear="pointerout"
    )
    in_focus = (
        "isValid(hover.query_index) ? datum.query_index == hover.query_index[0] : datum.pinned"
    )
    row = cells.transform_filter(in_focus)
    emphasis = alt.when(in_focus).then(alt.value(palette.query))

    outline = (
        queries.transform_filter("datum.pinned")
        .mark_rect(filled=False, stroke=palette.query, strokeWidth=LINE_WIDTH, x=0, x2=_SIDE)
        .encode(y=axis.y("query_index"))
    )
    squares, *rest = matrix_layers(palette, axis, cells, keys, is_numbered)
    query_words = axis.beside(queries, "query_index").encode(
        color=emphasis.otherwise(alt.value(palette.text))
    )
    crosses = (
        dataset("masked")
        .mark_text(text="×", color=palette.muted, fontSize=axis.blank("cross"))
        .encode(x=axis.x("key_index"), y=axis.y("query_index"))
    )
    layers = (
        clickable(squares).add_params(click, hover),
        *rest,
        crosses,
        query_words.encode(text="noted:N"),
        outline,
        dataset("tip").mark_text(text=""),
    )
    matrix = alt.layer(*layers, view={"cursor": "pointer"}).properties(width=_SIDE, height=_SIDE)

    lines = row.mark_rule(color=palette.accent, strokeCap="round").encode(
        x=alt.value(0),
        x2=alt.value(_LINES_WIDTH),
        y=alt.Y("query_index:O", scale=axis.scale, axis=None, bandPosition=0.5),
        y2=alt.Y2("key_index:O", bandPosition=0.5),
        strokeWidth=alt.StrokeWidth("weight:Q", legend=None).scale(domain=[0, 1], range=[1, 12]),
        opacity=alt.Opacity("weight:Q", legend=None).scale(
            domain=[0, 0.4], range=[0.1, 1], clamp=True
        ),
    )
    key_words = keys.mark_text(
        align="left", fontSize=axis.blank("size"), x=_LINES_WIDTH + 10
    ).encode(y=axis.y("key_index"), text="label:N")
    links = alt.layer(lines, query_words.add_params(click, hover), key_words).properties(
        width=_LINES_WIDTH, height=_SIDE, title=alt.Title("query → keys")
    )
    own_colours = alt.Resolve(scale=alt.ScaleResolveMap(color="independent"))
    bars = _bars(palette, axis, row, is_thinned)
    return alt.hconcat(matrix, links, bars, spacing=10, resolve=own_colours)


def _bars(palette: Palette, axis: WordMarks, row: alt.Chart, is_thinned: bool) -> View:
    weight_axis = alt.Axis(
        title="weight", orient="top", values=[0, 0.5, 1], format="~g", grid=False
    )
    base = row.encode(
        x=alt.X("weight:Q", scale=alt.Scale(domain=[0, 1]), axis=weight_axis, stack=None),
        y=axis.y("key_index"),
    )
    bars = base.mark_bar(color=palette.accent, height=axis.blank("bar"))
    numbers = base.mark_text(align="left", dx=5, fontSize=axis.blank("bar_number")).encode(
        text=alt.Text("weight:Q", format=".2f")
    )
    if is_thinned:
        numbers = numbers.transform_window(
            rank="row_number()", sort=[alt.SortField("weight", "descending")]
        ).transform_filter("datum.rank == 1")
    # An unseen label at full length keeps the chart's size steady while the bars change.
    spacer = row.mark_text(text="0.000", align="left", x=_BARS_WIDTH + 5, y=0, opacity=0)
    return alt.layer(bars, numbers, spacer).properties(width=_BARS_WIDTH, height=_SIDE)
