"""What one head and two heads bring back, and how they score."""

import numpy as np
import pandas as pd

from ....plot.axis import Axis, percent_axis
from ....plot.figure import Figure, figure
from ....plot.panel import Panel
from ....plot.style import TOKEN_SIZE, Palette

_TOKENS = ("C", "A", "D", "B", "A")
_PITCH, _HALF = 66, 24


def two_places_figure(palette: Palette, ends: pd.DataFrame, vocabulary: int) -> Figure:
    """`ends` has a row for each seed, and a column each for one head and two."""
    sketch = Panel.beside_axes(palette, 560)
    _sketch(sketch, 0, "One head mixes them", ["½ A + ½ B"], palette.orange)
    _sketch(sketch, 195, "Two heads keep them apart", ["A", "B"], palette.blue)

    sides = Axis(-0.5, 1.5, ticks=())
    scores = Panel(palette, 310, 320, sides, percent_axis("both right, %"))
    scores.title(f"A dot for each seed, {vocabulary} tokens")
    spread = np.linspace(-0.38, 0.38, len(ends))
    for place, colour in enumerate((palette.orange, palette.blue)):
        scores.points(place + spread, ends.iloc[:, place], colour, size=110)
        scores.texts(place, 0, ends.columns[place], colour, dy=18, size=TOKEN_SIZE, bold=True)
    return figure(sketch, scores)


def _sketch(panel: Panel, top: float, title: str, results: list[str], colour: str) -> None:
    palette, y = panel.palette, top + 128
    panel.texts(0, top + 12, title, colour, align="left", size=TOKEN_SIZE + 3, bold=True)
    x = 30 + _PITCH * np.arange(len(_TOKENS))
    edges = [palette.grid, colour, palette.query, colour, palette.grid]
    panel.boxes(x - _HALF, y - _HALF, x + _HALF, y + _HALF, palette.background, edges)
    panel.texts(x, y, _TOKENS, size=26, bold=True)
    panel.texts(x[2], y + 38, "query", palette.query, bold=True)
    turn = np.linspace(0, np.pi, 20)
    for side, name in ((-1, "head 1"), (1, "head 2")):
        across = x[2] + side * _PITCH * (1 - np.cos(turn)) / 2
        panel.line(across, y - _HALF - 38 * np.sin(turn), colour, width=3 * len(results))
        label = name if len(results) == 2 else "½"
        panel.texts(x[2] + side * 0.62 * _PITCH, y - 78, label, colour, bold=True)
    panel.arrow((340, y), (380, y), palette.text)
    sides = np.linspace(392, 542, len(results) + 1)
    panel.boxes(sides[:-1], y - _HALF, sides[1:], y + _HALF, palette.background, palette.value)
    panel.texts((sides[:-1] + sides[1:]) / 2, y, results, palette.value, size=26, bold=True)
    panel.texts(467, y + 38, "a sketch of the output", palette.muted)
