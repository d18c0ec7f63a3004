"""A shift as a rotation: its matrix, what it does to similarity, and RoPE."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ....plot.axis import Axis
from ....plot.figure import Figure, figure
from ....plot.grid import Grid, largest
from ....plot.panel import Panel
from ....plot.style import TOKEN_SIZE, Palette

_HEIGHT = 305
_DIAL = 105
_STARTS = (0, 5)  # two positions, to show that the turn is the same from anywhere


def shift_figure(
    palette: Palette, matrix: pd.DataFrame, table: pd.DataFrame, offset: int
) -> Figure:
    """`table` holds the sinusoids, with enough rows for the offset."""
    panel = Panel(palette)
    grid = Grid(panel, matrix, 10, 44, 320, 320).signed(limit=1, decimals=2).legend(palette.signed)
    grid.title(f"M, for k = {offset}")
    turn = np.linspace(0, 2 * np.pi, 73)
    for pair, centre in enumerate((520, 810)):
        cos, sin = matrix.to_numpy()[2 * pair, 2 * pair : 2 * pair + 2]
        angle = np.arctan2(sin, cos) % (2 * np.pi)
        panel.texts(
            centre,
            27,
            f"Pair i = {pair} turns by {np.degrees(angle):.1f}°",
            size=TOKEN_SIZE + 1,
            bold=True,
        )
        panel.line(centre + _DIAL * np.sin(turn), 195 - _DIAL * np.cos(turn), palette.grid)
        for start, colour, reach in zip(
            _STARTS, (palette.blue, palette.orange), (1, 0.62), strict=True
        ):
            sines, cosines = (
                table.iloc[[start, start + offset], [2 * pair, 2 * pair + 1]].to_numpy().T
            )
            x, y = centre + reach * _DIAL * sines, 195 - reach * _DIAL * cosines
            panel.rules(centre, 195, x[0], y[0], colour, dashed=True, width=2)
            panel.arrow((centre, 195), (x[1], y[1]), colour, width=4)
            arc = np.arctan2(sines[0], cosines[0]) + np.linspace(0, angle, 40)
            panel.line(
                centre + reach * _DIAL * np.sin(arc),
                195 - reach * _DIAL * np.cos(arc),
                colour,
                width=5,
            )
    for row, (start, colour) in enumerate(
        zip(_STARTS, (palette.blue, palette.orange), strict=True)
    ):
        panel.texts(
            665,
            332 + 26 * row,
            f"from position {start} (dashed) to {start + offset}",
            colour,
            size=TOKEN_SIZE,
            bold=True,
        )
    return figure(panel)


def similarity_figure(palette: Palette, dots: pd.Series, offset: int) -> Figure:
    top = float(dots.iloc[0])
    axes = (
        Axis(0, len(dots) - 1, "offset between two positions"),
        Axis(min(0, float(dots.min())) - 0.05 * top, 1.25 * top, "dot product"),
    )
    panel = Panel(palette, 870, _HEIGHT, *axes)
    panel.title("Similarity of two positions' sinusoids")
    x, y = dots.index.to_numpy(), dots.to_numpy()
    rises = y[1:] > y[:-1]
    panel.rules(
        x[:-1],
        y[:-1],
        x[1:],
        y[1:],
        np.where(rises, palette.orange, palette.blue),
        width=4,
        tip=[f"offset {at}: {dot:.2f}" for at, dot in zip(x, y[:-1], strict=False)],
    )
    panel.points(offset, y[offset], palette.text, size=170)
    panel.texts(offset, y[offset], f"k = {offset}", bold=True, align="left", dx=12, dy=-12)
    panel.legend([("falls with distance", palette.blue), ("rises", palette.orange)], right=True)
    return figure(panel)


def rope_figure(palette: Palette, scores: Mapping[str, pd.DataFrame], offset: int) -> Figure:
    """`scores` has the (query position, key position) matrices "added" and "rotated"."""
    series = {
        "added": ("Sinusoids added", palette.orange),
        "rotated": ("RoPE: q and k rotated", palette.blue),
    }
    centred = {name: table - table.to_numpy().mean() for name, table in scores.items()}
    limit, length = largest(*centred.values()), len(scores["added"])
    matrices = Panel(palette, 630, 270)
    for place, (name, (title, _)) in enumerate(series.items()):
        grid = Grid(matrices, centred[name], 40 + 286 * place, 0, 250, 250).picture(
            palette.signed, limit
        )
        grid.title(title).number_axes("query's position" * (place == 0), "key's position")
        matrices.rules(
            grid.x(offset),
            grid.top,
            grid.right,
            grid.y(length - offset),
            palette.text,
            dashed=True,
            width=2,
        )
    grid.legend(palette.signed, limit)

    reach = float(np.ceil(largest(*scores.values())))
    diagonal = Panel(
        palette,
        240,
        250,
        Axis(0, length - 1, "query's position"),
        Axis(-reach, 1.6 * reach, "score"),
    )
    diagonal.title(f"Along the line: k = {offset}")
    for name, (_, colour) in series.items():
        along = scores[name].to_numpy().diagonal(offset)
        diagonal.line(np.arange(len(along)), along, colour, width=4)
    diagonal.legend((name, colour) for name, (_, colour) in series.items())
    return figure(matrices, diagonal, spacing=10)
