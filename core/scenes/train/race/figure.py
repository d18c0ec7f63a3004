"""Two runs, over the bands of their recorded seeds."""

from collections.abc import Sequence

import pandas as pd

from ....plot.figure import Figure
from ....plot.panel import Panel
from ....plot.style import Palette
from ..curves import (
    HEADS_WIDTH,
    ROW,
    Side,
    curve_panels,
    draw_heads,
    run_figure,
)


def race_figure(
    palette: Palette, sides: Sequence[Side], bands: Sequence[pd.DataFrame], task: str, steps: int
) -> Figure:
    colours = (palette.orange, palette.blue)
    heads = Panel.beside_axes(palette, HEADS_WIDTH + 50)
    for row, (side, colour) in enumerate(zip(sides, colours, strict=True)):
        draw_heads(heads, row * ROW, f"{side.name}: attention", side, colour)
    curves = curve_panels(palette, sides, colours, task, steps)
    for measure, panel in curves.items():
        for band, colour in zip(bands, colours, strict=True):
            band = band.iloc[1:] if measure == "gradient_norm" else band
            panel.band(band.index, band[f"{measure}_low"], band[f"{measure}_high"], colour, 0.18)
    return run_figure(curves, heads)
