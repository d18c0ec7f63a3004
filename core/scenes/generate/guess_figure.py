"""A matrix of weights with one row outlined, beside the tokens that the model guesses there."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from ...plot.figure import Figure, figure
from ...plot.grid import Grid
from ...plot.panel import Panel
from ...plot.parts import percent
from ...plot.style import TOKEN_SIZE, Palette

_LEFT, _TOP, _SIDE, _BARS, _LONGEST_BAR, _PITCH = 130, 72, 290, 660, 225, 40


def guess_figure(
    palette: Palette,
    weights: pd.DataFrame,
    labels: Sequence[str],
    row: int,
    caption: str,
    title: str,
    guesses: Mapping[str, float],
    before: Sequence[float] = (),
    clicks_guesses: bool = False,
) -> Figure:
    """`before` is each guess's chance with no head muted.

    A click reports a row, or else "guess" and its rank, each counted from 1.
    """
    panel, rows = Panel(palette), np.arange(len(labels))
    grid = Grid(panel, weights, _LEFT, _TOP, _SIDE, _SIDE).weights().legend(palette.weights)
    grid.name_rows(labels, keep=[row]).name_columns(labels).name_axes()
    grid.outline(row=row, colour=palette.query).caption(caption, palette.muted)

    chances, ranks = np.array(list(guesses.values())), np.arange(len(guesses))
    middles, scale = _TOP + _PITCH * (ranks + 0.2), _LONGEST_BAR / max([*chances, *before])
    panel.texts(_BARS + 50, 28, title, palette.query, size=TOKEN_SIZE + 3, bold=True)
    panel.texts(_BARS - 10, middles, list(guesses), align="right", size=TOKEN_SIZE + 3)
    tips = [f"{name}: {chance:.4f}" for name, chance in guesses.items()]
    panel.rects(
        _BARS, middles - 14, _BARS + scale * chances, middles + 14, palette.accent, tip=tips
    )
    ends = _BARS + scale * np.maximum(chances, before or chances)
    panel.texts(
        ends + 8, middles, [percent(each) for each in chances], align="left", size=TOKEN_SIZE
    )
    if before:
        marks = _BARS + scale * np.array(before)
        panel.rules(marks, middles - 17, marks, middles + 17, palette.orange, width=4)
        panel.texts(
            _BARS, middles[-1] + 32, "| with no head muted", palette.orange, align="left", bold=True
        )
    if clicks_guesses:
        targets = [f"guess {rank + 1}" for rank in ranks]
        panel.targets(520, middles - _PITCH / 2, 950, middles + _PITCH / 2, targets, list(guesses))
    else:
        panel.targets(0, grid.y(rows), grid.right, grid.y(rows + 1), rows + 1, labels)
    return figure(panel)
