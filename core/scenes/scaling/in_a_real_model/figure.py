"""Score variance in real heads, and the steps that lead to it from a LayerNorm."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ....plot.axis import Axis
from ....plot.figure import Figure, figure
from ....plot.panel import Panel
from ....plot.parts import compact
from ....plot.style import NUMBER_SIZE, Palette

_HEIGHT = 300
_VARIANCE = Axis(0.003, 300, "variance (log scale)", (0.01, 0.1, 1, 10, 100), log=True, grid=True)
_STEPS = ("norma-\nlised", "gain,\nbias", "after\nW_Q", "after\nW_K", "scaled\nscore")
_ACROSS = Axis(0, 1, ticks=())


def score_variance_figure(
    palette: Palette, heads: Mapping[str, pd.DataFrame], steps: Mapping[str, pd.Series]
) -> Figure:
    """Both are keyed by the legend's name: the trained model first, then any untrained."""
    each, chain = (Panel(palette, width, _HEIGHT, _ACROSS, _VARIANCE) for width in (440, 350))
    each.title("Scaled scores, head by head")
    chain.title("From a LayerNorm to the scores")
    series = list(zip(heads, (palette.orange, palette.blue), strict=False))
    across = (np.arange(len(_STEPS)) + 0.5) / len(_STEPS)
    first_is_higher = np.array([*steps.values()]).argmax(axis=0) == 0
    for (name, colour), is_higher in zip(series, (first_is_higher, ~first_is_higher), strict=False):
        dy = np.where(is_higher, -18, 19)
        table = heads[name]
        layers, count = table["layer"].max(), table["head"].max()
        is_few = len(table) <= 24
        x = (table["layer"] - 1 + table["head"] / (count + 1)) / layers
        each.points(x, table["variance"], colour, size=130 if is_few else 25)
        chain.line(across, steps[name], colour)
        chain.points(across, steps[name], colour, size=130)
        chain.texts(across, steps[name], steps[name].map(compact), colour, bold=True, dy=dy)
    floor = _VARIANCE.low
    middles, numbers = (np.arange(layers) + 0.5) / layers, np.arange(1, layers + 1).astype(str)
    if is_few:
        each.texts(x, floor, table["head"].astype(str), size=NUMBER_SIZE, dy=13)
        each.texts(middles, floor, [f"layer {n}'s heads" for n in numbers], bold=True, dy=34)
    else:
        each.texts(middles, floor, numbers, size=NUMBER_SIZE, dy=13)
        each.texts(0.5, floor, "layer", bold=True, dy=34)
    chain.texts(across, floor, _STEPS, dy=14)
    for panel in (each, chain):
        panel.rules(0, 1, 1, 1, palette.text, dashed=True, width=2)
    chain.legend(series)
    return figure(each, chain)
