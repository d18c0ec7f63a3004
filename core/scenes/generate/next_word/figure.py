"""How the guess at the next word forms, layer by layer."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ....plot.axis import Axis
from ....plot.figure import Figure, figure
from ....plot.panel import Panel
from ....plot.style import TOKEN_SIZE, Palette


def layers_figure(palette: Palette, chances: pd.DataFrame, leaders: Sequence[str]) -> Figure:
    """`chances` has a row for each layer, and a column for each of the final best guesses."""
    layers = np.arange(1, len(chances) + 1)
    panel = Panel(
        palette,
        720,
        250,
        Axis(0.5, len(chances), "after layer", whole=True),
        Axis(0, 1, "chance", (0, 0.5, 1), grid=True),
    )
    colours = (palette.accent, palette.blue, palette.orange)
    for row, (name, colour) in enumerate(zip(chances, colours, strict=False)):
        panel.line(layers, chances[name], colour, width=4)
        panel.points(layers, chances[name], colour, size=60)
        panel.note(
            str(name),
            colour,
            1.3 * row + 1,
            True,
            align="left",
            dx=16,
            size=TOKEN_SIZE + 2,
            bold=True,
            link=colour,
        )
    panel.texts(
        layers, 1, leaders, align="left", angle=315, dx=10, size=min(TOKEN_SIZE, 420 / len(layers))
    )
    panel.texts(0.5, 1, "best guess:", palette.muted, align="right", dy=-26)
    return figure(panel)
