"""LayerNorm on a few numbers: three formulas, and two axes."""

from collections.abc import Mapping

import pandas as pd

from ....plot.figure import Figure, figure
from ....plot.grid import Grid, largest
from ....plot.panel import Panel
from ....plot.parts import number
from ....plot.style import TOKEN_SIZE, Palette

_STEPS = {
    "x": "x",
    "centered": "x − mean",
    "layer_norm": "LayerNorm: ÷ √(var + ε)",
    "eps_outside": "a near twin: ÷ (std + ε)",
    "unbiased": "variance with n − 1",
}
_TITLES = {
    "batch": "Batch",
    "layer_norm": "LayerNorm: along a row",
    "batch_norm": "BatchNorm: down a column",
}


def formulas_figure(palette: Palette, steps: pd.DataFrame) -> Figure:
    panel = Panel(palette)
    width = min(520, 130 * steps.shape[1])
    for place, (name, title) in enumerate(_STEPS.items()):
        row, is_result = steps.loc[[name]], place > 1
        grid = Grid(panel, row, 260, 34 + 66 * place + 14 * is_result, width, 60)
        scale = largest(steps.iloc[2:] if is_result else steps.iloc[:2])
        grid.tinted(scale, decimals=4 if is_result else None)
        colour = palette.accent if name == "layer_norm" else palette.text
        panel.texts(
            250, grid.centre[1], title, colour, align="right", size=22, bold=name == "layer_norm"
        )
        variance = float(row.to_numpy().var())
        text = number(variance, 6) if is_result else number(variance, 8).rstrip("0").rstrip(".")
        panel.texts(
            grid.right + 22,
            grid.centre[1],
            text,
            colour,
            align="left",
            size=26,
            bold=name == "layer_norm",
        )
        if name == "layer_norm":
            grid.outline(colour=palette.accent)
    panel.texts(grid.right + 22, 16, "variance", align="left", size=22, bold=True)
    return figure(panel)


def axes_figure(
    palette: Palette,
    before: Mapping[str, pd.DataFrame],
    after: Mapping[str, pd.DataFrame],
    change: str,
) -> Figure:
    panel = Panel(palette)
    for top, tables, batch_title in (
        (36, before, "Batch"),
        (230, after, f"Batch, with the mates {change}"),
    ):
        for place, (name, table) in enumerate(tables.items()):
            grid = Grid(
                panel,
                table,
                76 + 294 * place,
                top,
                min(276, 90 * table.shape[1]),
                min(148, 50 * len(table)),
            )
            limit = largest(before[name], after[name])
            grid.tinted(limit, decimals=2 if place else None).outline(row=0, colour=palette.accent)
            grid.title(_TITLES[name] if place else batch_title, size=TOKEN_SIZE)
            if place == 0:
                grid.name_rows()
    return figure(panel)
