"""A diagram of one layer, with one step's real output below it."""

from collections.abc import Mapping
from itertools import accumulate

import pandas as pd

from ....plot.figure import Figure, figure
from ....plot.grid import Grid, usual_reach
from ....plot.panel import Panel
from ....plot.style import NUMBER_SIZE, TOKEN_SIZE, Palette

_GAP = 39
_MAIN, _BRANCH = 186, 62  # heights of the way through, and of what leaves it


def map_figure(
    palette: Palette,
    flow: Mapping[str, pd.DataFrame],
    names: Mapping[str, str],
    sizes: Mapping[str, int],
    chosen: str,
    as_stream: bool,
) -> Figure:
    """`flow` holds each step's output, in order. `sizes` counts the steps' parameters."""
    panel = Panel(palette)
    steps = list(flow)
    half = {step: 22 if step.endswith("_sum") else 40 if step == "input" else 62 for step in steps}
    ends = accumulate(2 * half[step] + _GAP for step in steps)
    x = {step: end - _GAP - half[step] + 4 for step, end in zip(steps, ends, strict=True)}
    main = _MAIN if as_stream else _MAIN - 46
    y = dict.fromkeys(steps, main)
    panel.rules(
        x["input"],
        main,
        930,
        main,
        palette.accent if as_stream else palette.muted,
        width=10 if as_stream else 2.5,
    )
    panel.arrow((920, main), (946, main), palette.accent if as_stream else palette.muted)
    for branch in _branches(steps):
        leaves, joins = x[branch[0]] - half[branch[0]] - _GAP / 2, x[f"{branch[-1]}_sum"]
        if as_stream:
            y |= dict.fromkeys(branch, _BRANCH)
        colour = palette.muted if as_stream else palette.accent
        panel.line([leaves, leaves, joins, joins], [main, _BRANCH, _BRANCH, main - 40], colour)
        panel.arrow((joins, main - 44), (joins, main - 24), colour)
        if not as_stream:
            panel.texts((leaves + joins) / 2, _BRANCH - 15, "residual", colour, bold=True)
    if as_stream:
        panel.texts(100, main + 50, "the residual stream", palette.accent, bold=True, align="left")

    for step, table in flow.items():
        is_sum, is_chosen = step.endswith("_sum"), step == chosen
        half_height = 22 if is_sum else 33
        corners = (
            x[step] - half[step],
            y[step] - half_height,
            x[step] + half[step],
            y[step] + half_height,
        )
        fill, ink = (
            (palette.accent, palette.background)
            if is_chosen
            else (palette.background, palette.text)
        )
        panel.boxes(*corners, fill, palette.text)
        panel.targets(*corners, step)
        if is_sum:
            panel.texts(x[step], y[step], "+", ink, size=32, bold=True)
        else:
            detail = f"{sizes[step]:,}" if step in sizes else " × ".join(map(str, table.shape))
            panel.texts(x[step], y[step] - 11, names[step], ink, size=TOKEN_SIZE, bold=True)
            panel.texts(x[step], y[step] + 13, detail, ink)
    _output(panel, flow[chosen], names[chosen])
    _shares(panel, sizes)
    return figure(panel)


def _branches(steps: list[str]) -> list[list[str]]:
    """For each sum, the steps that its residual skips: the sub-layer, and a norm before it."""
    return [
        [step for step in steps[: steps.index(f"{part}_sum")] if step.startswith(part)]
        for part in ("attention", "feed_forward")
    ]


def _output(panel: Panel, table: pd.DataFrame, name: str) -> None:
    grid = Grid(panel, table, 8, 292, 420, 86).picture(panel.palette.signed, usual_reach(table))
    grid.title(f"{name} gives {table.shape[0]} × {table.shape[1]}").legend(
        panel.palette.signed, usual_reach(table)
    )


def _shares(panel: Panel, sizes: Mapping[str, int]) -> None:
    palette, total = panel.palette, sum(sizes.values())
    parts = {
        "attention": sizes["attention"],
        "feed-forward": sizes["feed_forward"],
        "both norms": sizes["attention_norm"] + sizes["feed_forward_norm"],
    }
    panel.texts(735, 275, f"{total:,} parameters", size=TOKEN_SIZE + 1, bold=True)
    for row, (name, count) in enumerate(parts.items()):
        middle, end = 306 + 29 * row, 630 + max(1, 330 * count / total)
        panel.texts(622, middle, name, align="right")
        panel.rects(630, middle - 11, end, middle + 11, palette.blue, tip=f"{count / total:.1%}")
        panel.texts(end + 6, middle, f"{count:,}", align="left", size=NUMBER_SIZE + 2)
