"""Heads to mute, the parse with and without them, and the pruning curve."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ....plot.arcs import Sentence, draw_tree
from ....plot.axis import Axis
from ....plot.figure import Figure, figure
from ....plot.grid import Grid, largest
from ....plot.panel import Panel
from ....plot.style import NUMBER_SIZE, TOKEN_SIZE, Palette


def switch_off_figure(
    palette: Palette,
    costs: pd.DataFrame,
    muted: Collection[tuple[int, int]],
    labels: Sequence[str],
    word: int,
    trees: tuple[Sequence[int], Sequence[int]],
    pruning: Mapping[str, Any],
) -> Figure:
    """`costs` is (layer, head): the points lost when that head alone is muted."""
    panel = Panel.beside_axes(palette, 715)
    _heads(panel, costs, muted)
    whole, changed = trees
    moved = [index for index in range(len(labels)) if whole[index] != changed[index]]
    sentence = Sentence.across(labels, 268, 447, [word, *moved])
    marks = ({word: palette.blue}, {word: palette.blue} | dict.fromkeys(moved, palette.orange))
    titles = ("With every head", f"With {len(muted)} muted" + "; orange arcs moved" * bool(moved))
    for place, tree in enumerate(trees):
        panel.texts(275, 12 + 190 * place, titles[place], align="left", size=TOKEN_SIZE, bold=True)
        draw_tree(panel, sentence, tree, 165 + 190 * place, 122, marks[place])
    return figure(panel, _curve(palette, pruning), spacing=10)


def _heads(panel: Panel, costs: pd.DataFrame, muted: Collection[tuple[int, int]]) -> None:
    layers, heads = costs.shape
    grid = Grid(panel, costs, 36, 54, min(216, 70 * heads), min(270, 70 * layers))
    grid.signed(max(1, largest(costs)), decimals=1)
    panel.texts(0, 12, "Click a head to mute it", align="left", size=TOKEN_SIZE, bold=True)
    panel.texts(
        0,
        35,
        f"orange: points lost alone, up to {costs.max().max():.1f}",
        align="left",
        size=NUMBER_SIZE,
    )
    grid.number_axes("layer", "head", first=1, every=1 if heads <= 12 else 2)
    layer, head = np.indices(costs.shape).reshape(2, -1)
    targets = [f"{i + 1}.{j + 1}" for i, j in zip(layer, head, strict=True)]
    panel.targets(grid.x(head), grid.y(layer), grid.x(head + 1), grid.y(layer + 1), targets)
    row, column = np.array([*muted], dtype=int).reshape(-1, 2).T
    left, right, top, bottom = grid.x(column), grid.x(column + 1), grid.y(row), grid.y(row + 1)
    panel.rules(
        [left, left], [top, bottom], [right, right], [bottom, top], panel.palette.text, width=3
    )


def _curve(palette: Palette, pruning: Mapping[str, Any]) -> Panel:
    counts, random = pruning["counts"], np.array(pruning["random"])
    muted = Axis(0, counts[-1], "heads muted", (0, counts[len(counts) // 2], counts[-1]))
    panel = Panel(palette, 185, 295, muted, Axis(0, 100, grid=True))
    panel.title("Test score, % right")
    panel.band(counts, random.min(axis=0), random.max(axis=0), palette.orange)
    panel.line(counts, random.mean(axis=0), palette.orange)
    panel.line(counts, pruning["ranked"], palette.blue, width=4)
    panel.legend([("least missed first", palette.blue), ("random order", palette.orange)], row=11.8)
    return panel
