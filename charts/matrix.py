"""One head's weights as a matrix: alone with one row spelled out, or beside another."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import pandas as pd

from .figure import Figure, View, click_on, clickable, dataset, filled, layout
from .parts import axis_names, colour, ramp_legend
from .style import HEADING_SIZE, LINE_WIDTH, Palette
from .words import WordAxis, WordMarks

_SIDE = 330
_COMPARED_SIDE = 280
_MOST_NUMBERED = 12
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
    cells = _cells(palette, weights)
    queries = axis.table(labels, keep=[query])
    notes = [
        f" ({hidden_shares[i - 1]:.0%} hidden)" if hidden_shares else "" for i in queries["index"]
    ]
    datasets = {
        "cells": cells.assign(pinned=cells["query_index"] == query),
        "queries": queries.assign(pinned=queries["index"] == query, noted=queries["label"] + notes),
        "keys": axis.table(labels, keep=[top_key]),
        "masked": cells[cells["masked"]][["query_index", "key_index"]],
    }
    spec = _matrix_layout(palette, axis.count <= _MOST_NUMBERED, is_thinned=axis.stride > 1)
    return Figure(filled(spec, _sizes(axis)), datasets)


def compare_figure(palette: Palette, *sides: tuple[pd.DataFrame, Sequence[str], str]) -> Figure:
    """Each side is its weights, its labels and its heading."""
    axes = tuple(WordAxis.of(labels, _COMPARED_SIDE) for _, labels, _ in sides)
    datasets = {}
    for side, (axis, (weights, labels, heading)) in enumerate(zip(axes, sides, strict=True)):
        datasets[f"cells{side}"] = _cells(palette, weights)
        datasets[f"words{side}"] = axis.table(labels)
        datasets[f"heading{side}"] = pd.DataFrame({"heading": [heading]})
    spec = _compare_layout(palette, tuple(axis.count <= _MOST_NUMBERED for axis in axes))
    return Figure(filled(spec, _sizes(axes[0], "0") | _sizes(axes[1], "1")), datasets)


def _sizes(axis: WordAxis, side: str = "") -> dict[str, Any]:
    sizes = {
        "gap": 1 if axis.stride == 1 else 0,
        "legend": axis.length - 16,
        "number": min(28, 0.44 * axis.step),
        "cross": min(28, 1.2 * axis.step),
        "bar": max(1.5, min(28, 0.7 * axis.step)),
        "bar_number": min(HEADING_SIZE, axis.size),
    }
    return axis.sizes(side) | {name + side: value for name, value in sizes.items()}


def _cells(palette: Palette, weights: pd.DataFrame) -> pd.DataFrame:
    return weights.assign(ink=palette.weights.ink(weights["weight"]))


def _words(name: str) -> alt.Chart:
    """A word is both a query and a key, so a click on any of its labels pins its row."""
    return clickable(dataset(name)).transform_calculate(
        query_index="datum.index", key_index="datum.index"
    )


@layout
def _matrix_layout(palette: Palette, is_numbered: bool, is_thinned: bool) -> alt.HConcatChart:
    axis = WordMarks()
    cells = dataset("cells").transform_filter("!datum.masked")
    queries, keys = _words("queries"), _words("keys")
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
    squares, *rest = _matrix_layers(palette, axis, cells, keys, is_numbered)
    query_words = axis.beside(queries, "query_index").encode(
        color=emphasis.otherwise(alt.value(palette.text))
    )
    crosses = (
        dataset("masked")
        .mark_text(text="×", color=palette.muted, fontSize=axis.blank("cross"))
        .encode(x=axis.x("key_index"), y=axis.y("query_index"))
    )
    layers = (
        squares.add_params(click, hover),
        *rest,
        crosses,
        query_words.encode(text="noted:N"),
        outline,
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


@layout
def _compare_layout(palette: Palette, numbered: tuple[bool, ...]) -> alt.HConcatChart:
    panels = []
    for side, is_numbered in enumerate(numbered):
        axis = WordMarks(str(side))
        words = _words(f"words{side}")
        heading = (
            dataset(f"heading{side}")
            .mark_text(lineBreak="\n", fontSize=HEADING_SIZE, fontWeight=600, baseline="top")
            .encode(text="heading:N", y=alt.value(_COMPARED_SIDE + 10))
        )
        layers = _matrix_layers(palette, axis, dataset(f"cells{side}"), words, is_numbered)
        panel = alt.layer(*layers, axis.beside(words, "query_index"), heading)
        panels.append(panel.properties(width=_COMPARED_SIDE, height=_COMPARED_SIDE))
    return alt.hconcat(*panels, spacing=30)


def _matrix_layers(
    palette: Palette, axis: WordMarks, cells: alt.Chart, keys: alt.Chart, is_numbered: bool
) -> list[alt.Chart]:
    """Squares, their numbers, and the keys' labels, between axes named query and key."""
    grid = cells.encode(x=axis.x("key_index"), y=axis.y("query_index"))
    squares = grid.mark_rect(stroke=palette.background, strokeWidth=axis.blank("gap")).encode(
        color=colour(
            "weight", palette.weights, ramp_legend("", palette.weights, axis.blank("legend"))
        ),
        tooltip=["query:N", "key:N", alt.Tooltip("weight:Q", format=".3f")],
    )
    layers = [squares, axis.above(keys, "key_index"), *axis_names(palette, key_at=(-8, -36))]
    if is_numbered:
        numbers = grid.mark_text(fontSize=axis.blank("number")).encode(
            text=alt.Text("weight:Q", format=".2f"), fill=alt.Fill("ink:N", scale=None)
        )
        layers.append(numbers)
    return layers
