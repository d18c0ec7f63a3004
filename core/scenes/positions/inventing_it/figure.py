"""Four ways to write a position, each beside its weakness."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ....plot.axis import Axis
from ....plot.figure import Figure, figure
from ....plot.grid import Grid
from ....plot.panel import Panel, TextStyle
from ....plot.parts import compact
from ....plot.style import TOKEN_SIZE, Palette

_HEIGHT = 305


def index_figure(palette: Palette, codes: pd.DataFrame) -> Figure:
    positions = Axis(0, len(codes) - 1, "position")
    size = Panel(palette, 410, _HEIGHT, positions, Axis(-2, len(codes), "value"))
    size.title("Add the position itself")
    size.rects(positions.low, -1, positions.high, 1, palette.blue, opacity=0.6)
    size.line(codes.index, codes["code"], palette.orange, width=4)
    size.legend([("the position", palette.orange), ("a word's features, about ±1", palette.blue)])
    share = Panel(palette, 410, _HEIGHT, positions, Axis(0, 1, "the word's share", format=".0%"))
    share.title("The word drowns")
    share.bars(codes.index, 0, codes.index + 0.8, codes["word_share"], palette.blue)
    return figure(size, share)


def fraction_figure(palette: Palette, short: pd.Series, long: pd.Series, position: int) -> Figure:
    panel = Panel(
        palette,
        860,
        _HEIGHT,
        Axis(0, len(long), "position", whole=True),
        Axis(0, 1, "position / length"),
    )
    panel.title("Divide by the length: one position, two codes")
    panel.rules(position, 0, position, 1, palette.muted, dashed=True, width=2)
    above: TextStyle = {"align": "right", "dx": -10, "dy": -16, "size": 26, "bold": True}
    below: TextStyle = {"align": "left", "dx": 12, "dy": 14, "size": 26, "bold": True}
    for codes, colour, place in ((short, palette.orange, above), (long, palette.blue, below)):
        panel.line(codes.index, codes, colour)
        panel.points(codes.index, codes, colour, size=np.where(codes.index == position, 300, 80))
        panel.texts(position, codes[position], compact(codes[position]), colour, **place)
        panel.texts(
            len(codes) - 1,
            codes.iloc[-1],
            f"{len(codes)} words",
            colour,
            size=TOKEN_SIZE,
            bold=True,
            dy=-20,
        )
    return figure(panel)


def wave_figure(palette: Palette, table: pd.DataFrame, distances: pd.Series, twin: int) -> Figure:
    """`table` has a sine and a cosine for each position. `twin` is the one nearest to 0."""
    circle = Panel(
        palette,
        _HEIGHT,
        _HEIGHT,
        Axis(-1.3, 1.3, "sin(position)"),
        Axis(-1.3, 1.3, "cos(position)"),
    )
    circle.title("One sine and cosine: a dial")
    x, y = table.to_numpy().T
    is_marked = np.isin(table.index, (0, twin))
    circle.points(x[~is_marked], y[~is_marked], palette.blue, size=45)
    circle.points(x[is_marked], y[is_marked], palette.orange, size=170)
    circle.texts(0.82 * x[1:7], 0.82 * y[1:7], table.index[1:7].astype(str), size=TOKEN_SIZE)
    circle.texts(0, 1, f"0 and {twin}", palette.orange, size=22, bold=True, dy=-20)
    return figure(circle, _distances(palette, {2: distances}, twin))


def waves_figure(
    palette: Palette, table: pd.DataFrame, distances: Mapping[int, pd.Series], twin: int
) -> Figure:
    """`distances` is keyed by d_model."""
    panel = Panel(palette, _HEIGHT + 50, _HEIGHT)
    panel.title("Many dials, each slower")
    grid = Grid(panel, table, 36, 0, _HEIGHT - 40, _HEIGHT).picture(palette.signed)
    grid.legend(palette.signed).number_axes("position", "dimension")
    return figure(panel, _distances(palette, distances, twin))


def _distances(palette: Palette, by_width: Mapping[int, pd.Series], twin: int) -> Panel:
    curves = list(by_width.values())
    top = 1.3 * max(curve.max() for curve in curves)
    panel = Panel(palette, 490, _HEIGHT, Axis(0, len(curves[0]) - 1, "position"), Axis(0, top))
    panel.title("Distance from position 0")
    colours = [palette.muted, palette.blue][-len(curves) :]
    for curve, colour in zip(curves, colours, strict=True):
        panel.line(curve.index, curve, colour)
        panel.points(twin, curve[twin], palette.orange, size=170)
    text = f"{twin}: {compact(curves[-1][twin])}"
    panel.texts(
        twin,
        curves[-1][twin],
        text,
        palette.orange,
        size=22,
        bold=True,
        align="left",
        dx=14,
        dy=-14 if len(curves) == 1 else 22,
    )
    panel.legend(zip((f"{width} dimensions" for width in by_width), colours, strict=True))
    return panel
