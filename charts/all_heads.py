"""Every head of every layer, as small matrices."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from .figure import Figure
from .grid import Grid
from .panel import HEIGHT, WIDTH, Panel, figure
from .parts import picture
from .style import LINE_WIDTH, TOKEN_SIZE, Palette
from .words import WordAxis

_TOP, _ROOM_ACROSS, _ROOM_DOWN = 24, 690, 344
_LARGEST_TILE = 250
_NAMED_PITCH = 70  # below this, a column has room only for its number
_SMALLEST_ROW = 11.5  # below this, a tile's rows have no room for their words


def all_heads_figure(
    palette: Palette, heads: pd.DataFrame, labels: Sequence[str], chosen: tuple[int, int]
) -> Figure:
    """`heads` has layer, head and matrix. `chosen` is a (layer, head) to outline.

    A click reports "layer head".
    """
    # Whichever there are more of runs across the screen.
    is_wide = heads["head"].max() >= max(4, heads["layer"].max())
    down, across = ("layer", "head") if is_wide else ("head", "layer")
    rows, columns = int(heads[down].max()), int(heads[across].max())
    pitch = min(_ROOM_ACROSS // columns, _ROOM_DOWN // rows, _LARGEST_TILE)
    is_roomy = pitch >= _NAMED_PITCH
    side = pitch - (8 if is_roomy else 2)
    axis = WordAxis.of(labels, side)
    gutter = axis.gutter if axis.step >= _SMALLEST_ROW else 0
    left = (WIDTH + gutter - columns * pitch) / 2

    panel = Panel(palette)
    x, y = (
        left + (heads[across].to_numpy() - 1) * pitch,
        _TOP + (heads[down].to_numpy() - 1) * pitch,
    )
    panel.image(x, y, x + side, y + side, [picture(m, palette.weights) for m in heads["matrix"]])
    names = [f"{layer} {head}" for layer, head in zip(heads["layer"], heads["head"], strict=True)]
    panel.targets(x, y, x + side, y + side, names)
    at = names.index(f"{chosen[0]} {chosen[1]}")
    panel.rects(
        x[at] - 1,
        y[at] - 1,
        x[at] + side + 1,
        y[at] + side + 1,
        "none",
        palette.text,
        width=LINE_WIDTH,
    )

    whole = Grid(panel, heads, left, _TOP, x.max() + side - left, y.max() + side - _TOP)
    whole.legend(palette.weights)
    column_names = [f"{across.title()} " * is_roomy + str(n + 1) for n in range(columns)]
    panel.texts(np.unique(x) + side / 2, _TOP - 13, column_names, bold=True)
    panel.texts(
        whole.right + 6, _TOP - 13, "weight" if is_roomy else f"← {across}", align="left", bold=True
    )
    row_names = [f"{down.title()} {n + 1}" for n in range(rows)]
    panel.texts(left - gutter - 12, np.unique(y) + side / 2, row_names, align="right", bold=True)
    if gutter:
        middles = np.unique(y)[:, None] + (np.arange(len(labels)) + 0.5) * axis.step
        panel.texts(left - 6, middles, labels, align="right", size=min(TOKEN_SIZE, axis.step))
    panel.texts(left - 8, _TOP - 13, "query ↓", palette.query, align="right", bold=True)
    below = min(HEIGHT - 8, whole.bottom + 15)
    panel.texts(whole.right, below, "key →", palette.key, align="right", bold=True)
    panel.texts(whole.right - 56, below, "columns: the same words, in order", align="right")
    return figure(panel)
