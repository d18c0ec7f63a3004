"""Heads to mute, the parse with and without them, and the pruning curve."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ....plot.arcs import Sentence, draw_tree
from ....plot.axis import Axis, percent_axis
from ....plot.figure import Figure, figure
from ....plot.grid import Grid, largest
from ....plot.panel import Panel
from ....plot.style import NUMBER_SIZE, TOKEN_SIZE, Palette


def muted_figure(
    palette: Palette,
    costs: pd.DataFrame,
    muted: Collection[tuple[int, int]],
    labels: Sequence[str],
    trees: tuple[Sequence[int], Sequence[int]],
) -> Figure:
    """`costs` is (layer, head): the points lost when that head alone is muted."""
    panel = Panel(palette)
    _heads(panel, costs, muted)
    moved = [index for index in range(len(labels)) if trees[0][index] != trees[1][index]]
    sentence = Sentence.across(labels, 350, 600, moved)
    titles = (
        "With every head",
        f"With {len(muted)} muted" + ("; orange links moved" if moved else ""),
    )
    for place, (tree, colour) in enumerate(zip(trees, (palette.blue, palette.orange), strict=True)):
        panel.texts(360, 12 + 190 * place, titles[place], align="left", size=TOKEN_SIZE, bold=True)
        draw_tree(panel, sentence, tree, 165 + 190 * place, 122, dict.fromkeys(moved, colour))
    return figure(panel)


def pruning_figure(palette: Palette, costs: pd.DataFrame, pruning: Mapping[str, Any]) -> Figure:
    panel = Panel.beside_axes(palette, 370)
    _heads(panel, costs, ())
    counts, share = pruning["counts"], 100 / pruning["ranked"][0]
    random = share * np.array(pruning["random"])
    muted = Axis(0, counts[-1], "heads muted", (0, counts[len(counts) // 2], counts[-1]))
    curve = Panel(palette, 490, 305, muted, percent_axis("right answers kept, %"))
    curve.title("Mute more and more heads")
    curve.band(counts, random.min(axis=0), random.max(axis=0), palette.orange)
    curve.line(counts, random.mean(axis=0), palette.orange)
    curve.line(counts, share * np.array(pruning["ranked"]), palette.blue, width=4)
    curve.legend([("least missed first", palette.blue), ("random order", palette.orange)], row=12)
    return figure(panel, curve)


def _heads(panel: Panel, costs: pd.DataFrame, muted: Collection[tuple[int, int]]) -> None:
    layers, heads = costs.shape
    side = min(282 / max(layers, heads), 90)
    grid = Grid(panel, costs, 50, 56, side * heads, side * layers)
    grid.signed(max(1, largest(costs)), decimals=1)
    panel.texts(0, 12, "Click a head to mute it", align="left", size=TOKEN_SIZE, bold=True)
    panel.texts(
        0,
        35,
        "the points lost when it alone is muted",
        align="left",
        size=NUMBER_SIZE,
    )
    grid.number_axes("layer", "head", first=1, every=1 if heads <= 12 else 2)
    layer, head = np.indices(costs.shape).reshape(2, -1)
    targets = [f"{i + 1}.{j + 1}" for i, j in zip(layer, head, strict=True)]
    panel.targets(
        grid.x(head),
        grid.y(layer),
        grid.x(head + 1),
        grid.y(layer + 1),
        targets,
        [f"head {each}" for each in targets],
    )
    row, column = np.array([*muted], dtype=int).reshape(-1, 2).T
    left, right, top, bottom = grid.x(column), grid.x(column + 1), grid.y(row), grid.y(row + 1)
    panel.rules(
        [left, left], [top, bottom], [right, right], [bottom, top], panel.palette.text, width=3
    )
