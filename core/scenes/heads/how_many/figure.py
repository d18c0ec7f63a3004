"""The score against the head count."""

import math

import pandas as pd

from ....plot.axis import Axis
from ....plot.figure import Figure, figure
from ....plot.panel import Panel
from ....plot.style import TOKEN_SIZE, Palette

_HEIGHT = 305
_HEADS = Axis(0.75, 12, "heads", (1, 2, 4, 8), log=True)
_SPAN = 5  # points: the same for every width, so that their slopes compare


def head_count_figure(
    palette: Palette, by_seed: pd.DataFrame, by_width: pd.DataFrame, d_model: int
) -> Figure:
    low = math.floor(by_seed.to_numpy().mean() - _SPAN / 2)
    near = Panel(palette, 470, _HEIGHT, _HEADS, Axis(low, low + _SPAN, "links found, %", grid=True))
    near.title(f"{d_model} wide: a dot for each seed (axis zoomed)")
    means = by_seed.mean(axis="columns")
    near.line(means.index, means, palette.accent, width=4)
    for _, scores in by_seed.items():
        near.points(scores.index, scores, palette.accent, size=110, hollow=True)
    near.texts(
        means.index,
        by_seed.max(axis="columns"),
        means.map("{:.1f}".format),
        size=22,
        bold=True,
        dy=-22,
    )
    near.texts(
        means.index,
        low,
        [f"dₖ = {d_model // heads}" for heads in means.index],
        palette.muted,
        dy=-14,
    )

    every_score = Axis(
        5 * math.floor(by_width.min().min() / 5), 5 * math.ceil(by_width.max().max() / 5), grid=True
    )
    wide = Panel(palette, 340, _HEIGHT, _HEADS, every_score)
    wide.title("Every width, one seed each")
    floor = 0.0
    for width in map(int, by_width.columns):
        colour = palette.accent if width == d_model else palette.muted
        wide.line(by_width.index, by_width[width], colour, width=4)
        floor = max(by_width[width].iloc[-1], floor + 1)  # so that no two names overlap
        wide.texts(
            by_width.index[-1],
            floor,
            str(width),
            colour,
            align="left",
            dx=8,
            size=TOKEN_SIZE,
            bold=True,
        )
    return figure(near, wide)
