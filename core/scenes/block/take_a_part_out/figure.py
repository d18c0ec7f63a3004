"""Scores with each part taken out, beside what that does to one sentence."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from ....plot.figure import Figure, figure
from ....plot.panel import Panel
from ....plot.style import NUMBER_SIZE, TOKEN_SIZE, Palette

_LEFT, _PER_POINT, _TOP, _ROW = 140, 3.4, 52, 47
_COLUMNS = {"whole": 690, "switched_off": 792, "trained_without": 896}


def parts_figure(
    palette: Palette,
    scores: pd.DataFrame,
    whole: Sequence[float],
    names: Mapping[str, str],
    chosen: str,
    heads: pd.DataFrame,
    labels: Sequence[str],
) -> Figure:
    """`whole` is the full model's score for each seed. `heads` has a row for each word shown."""
    panel = Panel(palette)
    middle = _TOP + _ROW * (np.arange(len(scores)) + 0.5)
    at = {column: _LEFT + _PER_POINT * scores[column].to_numpy() for column in scores}
    row = middle[list(scores.index).index(chosen)]
    panel.rects(0, row - _ROW / 2, 505, row + _ROW / 2, palette.grid, opacity=0.6)
    panel.texts(
        _LEFT - 8,
        middle,
        [names[part] for part in scores.index],
        align="right",
        size=TOKEN_SIZE - 1,
        bold=scores.index == chosen,
    )
    panel.targets(0, middle - _ROW / 2, 505, middle + _ROW / 2, scores.index)
    low, high = (_LEFT + _PER_POINT * end(whole) for end in (min, max))
    panel.rects(low - 0.5, _TOP - 8, high + 0.5, _TOP + _ROW * len(scores), palette.muted)
    panel.texts(
        505, _TOP - 18, f"whole: {min(whole):.1f} to {max(whole):.1f}", align="right", bold=True
    )
    for column, colour, dy in (
        ("switched_off", palette.orange, -10),
        ("trained_without", palette.blue, 10),
    ):
        tips = scores[column].map(f"{column.replace('_', ' ')}: {{:.1f}}".format)
        panel.bars(_LEFT, middle + dy - 9, at[column], middle + dy + 9, colour, tips)
        panel.texts(
            495,
            middle + dy,
            scores[column].map("{:.1f}".format),
            colour,
            align="right",
            bold=True,
            size=TOKEN_SIZE,
        )
    panel.rules(at["low"], middle - 10, at["high"], middle - 10, palette.text)
    panel.texts(0, 12, "Links found, % (recorded)", align="left", size=TOKEN_SIZE, bold=True)
    panel.texts(
        [0, 150],
        _TOP - 18,
        ["switched off now", "trained without"],
        [palette.orange, palette.blue],
        align="left",
        bold=True,
    )
    _heads(panel, heads, labels)
    return figure(panel)


def _heads(panel: Panel, heads: pd.DataFrame, labels: Sequence[str]) -> None:
    palette = panel.palette
    pitch = min(40, 325 / len(heads))
    y = _TOP + pitch * (np.arange(len(heads)) + 0.5)
    panel.texts(740, 12, "What each word attaches to (live)", size=TOKEN_SIZE, bold=True)
    panel.texts(632, y, [labels[word] for word in heads.index], align="right", bold=True)
    titles = (
        ("whole", palette.text),
        ("switched off", palette.orange),
        ("trained without", palette.blue),
    )
    for (column, x), (title, colour) in zip(_COLUMNS.items(), titles, strict=True):
        differs = (heads[column] != heads["whole"]).to_numpy()
        words = ["(root)" if head == word else labels[head] for word, head in heads[column].items()]
        sizes = [min(NUMBER_SIZE + 2, 190 / len(word)) for word in words]
        panel.texts(x, _TOP - 18, title, colour, bold=True, size=NUMBER_SIZE)
        panel.rects(x - 49, y[differs] - pitch / 2 + 1, x + 49, y[differs] + pitch / 2 - 1, colour)
        panel.texts(x, y, words, np.where(differs, palette.background, palette.text), size=sizes)
