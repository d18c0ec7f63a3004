"""Every minimal pair of one kind, for several models."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from ....plot.figure import Figure, figure
from ....plot.panel import WIDTH, Panel
from ....plot.parts import chance
from ....plot.style import NUMBER_SIZE, TOKEN_SIZE, Palette

_LEFT, _RIGHT, _TOP, _BOTTOM = 200, 620, 122, 360
_COLUMNS = {
    "both\nright": 658,
    "on real\ntext": 738,
    "odds\nin A": 832,
    "odds\nin B": 912,
}


def pairs_figure(
    palette: Palette,
    results: Mapping[str, pd.DataFrame],
    treebank: Mapping[str, float],
    chosen: int,
    halves: Sequence[str],
) -> Figure:
    """`results` holds each model's rows for the pairs shown; `chosen` is one of their indices."""
    panel = Panel(palette)
    size = min(TOKEN_SIZE + 3, 2 * WIDTH / (4 + max(map(len, halves))))
    for line, (letter, half) in enumerate(zip("AB", halves, strict=True)):
        panel.texts(0, 14 + 29 * line, f"{letter}.  {half}", align="left", size=size)
    panel.texts(list(_COLUMNS.values()), _TOP - 36, list(_COLUMNS), bold=True, size=NUMBER_SIZE + 1)
    pairs = next(iter(results.values())).index
    step, pitch = (_RIGHT - _LEFT) / len(pairs), (_BOTTOM - _TOP) / len(results)
    x = _LEFT + step * np.arange(len(pairs))
    for row, (name, table) in enumerate(results.items()):
        top = _TOP + row * pitch
        both = table["far_right"] & table["near_right"]
        for place, half in enumerate(("far_right", "near_right")):
            y = top + 3 + place * (pitch - 6) / 2
            fill = np.where(table[half], palette.blue, palette.orange)
            opacity = np.where(table[half] & ~both, 0.4, 1)
            panel.rects(
                x + step / 10,
                y,
                x + 0.9 * step,
                y + (pitch - 6) / 2,
                fill,
                opacity=opacity,
                link=pairs.astype(str),
                tip=table[half.replace("right", "probability")].map(
                    "odds of the right link: {:.2f}".format
                ),
            )
        odds = [table[f"{half}_probability"][chosen] for half in ("far", "near")]
        texts = [f"{both.mean():.0%}", f"{treebank[name]:.0f}%", *map(chance, odds)]
        verdicts = [
            palette.blue if table[half][chosen] else palette.orange
            for half in ("far_right", "near_right")
        ]
        panel.texts(_LEFT - 10, top + pitch / 2, name, align="right", size=TOKEN_SIZE - 1)
        panel.texts(
            list(_COLUMNS.values()),
            top + pitch / 2,
            texts,
            [palette.text] * 2 + verdicts,
            size=TOKEN_SIZE + 1,
            bold=[True, False, True, True],
        )
    left = x[pairs.get_loc(chosen)]
    panel.rects(left, _TOP, left + step, _BOTTOM, "none", palette.text, width=2)
    panel.texts(
        _LEFT,
        _TOP - 14,
        "A column for each pair: A above B. Click one.",
        align="left",
        size=NUMBER_SIZE + 1,
    )
    keys = {
        "both right": palette.blue,
        "faint: only this half": palette.muted,
        "wrong": palette.orange,
    }
    panel.texts(
        [_LEFT, _LEFT + 110, _LEFT + 280],
        _BOTTOM + 15,
        list(keys),
        list(keys.values()),
        align="left",
        bold=True,
    )
    panel.targets(x, _TOP, x + step, _BOTTOM, pairs + 1)
    return figure(panel)
