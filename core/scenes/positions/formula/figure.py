"""The sinusoid table as a heatmap, as waves and as wavelengths."""

import numpy as np
import pandas as pd

from ....plot.axis import POWERS, Axis
from ....plot.figure import Figure, figure
from ....plot.grid import Grid
from ....plot.panel import Panel
from ....plot.style import Palette

_HEIGHT = 305
_WAVELENGTH = Axis(1, 1e9, None, (1, 1e3, 1e6, 1e9), log=True, format=POWERS)


def formula_figure(
    palette: Palette, table: pd.DataFrame, waves: pd.DataFrame, wavelengths: pd.DataFrame
) -> Figure:
    heatmap = Panel(palette, 350, _HEIGHT)
    heatmap.title("The table")
    grid = Grid(heatmap, table, 40, 0, 264, _HEIGHT).signed(limit=1, decimals=2)
    grid.legend(palette.signed).number_axes("position", "dimension")

    count = waves.shape[1]
    curves = Panel(
        palette,
        270,
        _HEIGHT,
        Axis(0, len(table) - 1, "position", whole=True),
        Axis(0, count, ticks=()),
    )
    curves.title("The sines of some pairs")
    for row, (pair, sines) in enumerate(waves.items()):
        middle = count - row - 0.6
        curves.rules(0, middle, len(table) - 1, middle, palette.grid, width=1)
        curves.line(sines.index, middle + 0.3 * sines, palette.accent, width=2.5, link="")
        curves.texts(0, count - row - 0.14, f"i = {pair}", align="left", bold=True)

    d_model = len(wavelengths)
    pairs = Axis(-0.03 * d_model, d_model, "i", (0, d_model // 2, d_model))
    lengths = Panel(palette, 240, _HEIGHT, pairs, _WAVELENGTH)
    lengths.title("Wavelength, in positions")
    shown = wavelengths.iloc[:: max(1, d_model // 32)]
    colours = np.where(shown["in_table"], palette.accent, palette.muted)
    lengths.points(
        shown.index,
        shown["wavelength"],
        colours,
        size=130 if d_model <= 16 else 40,
        hollow=~shown["in_table"],
    )
    lengths.legend(
        [(f"● i = 0 to {d_model // 2 - 1}", palette.accent), ("○ no such column", palette.muted)]
    )
    return figure(heatmap, curves, lengths, spacing=18)
