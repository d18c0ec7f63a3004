"""Cross-attention between two sentences, between the self-attention of each."""

from collections.abc import Sequence

import pandas as pd

from ....plot.figure import Figure, figure
from ....plot.grid import Grid
from ....plot.panel import Panel
from ....plot.style import TOKEN_SIZE, Palette

_TOP, _LARGE, _SMALL = 108, 253, 140


def translation_figure(
    palette: Palette,
    encoder: pd.DataFrame,
    cross: pd.DataFrame,
    decoder: pd.DataFrame,
    source: Sequence[str],
    target: Sequence[str],
    caption: str,
) -> Figure:
    panel = Panel(palette)
    cell = min(_LARGE / max(cross.shape), 66)
    grid = (
        Grid.of_cells(panel, cross, 400, _TOP, cell)
        .weights()
        .name_rows(target)
        .name_columns(source)
    )
    grid.caption(caption, palette.muted)
    panel.texts(
        500, 12, "2. Cross: the translation looks at your words", size=TOKEN_SIZE + 1, bold=True
    )
    for table, labels, left, title in (
        (encoder, source, 90, "1. Your words\nlook at each other"),
        (decoder, target, 815, "3. The translation\nlooks back at itself"),
    ):
        small = Grid(panel, table, left, 170, _SMALL, _SMALL).picture(palette.weights)
        small.name_rows(labels).of_words(labels, labels).title(title, above=26, size=TOKEN_SIZE - 1)
    return figure(panel)
