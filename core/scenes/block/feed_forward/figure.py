"""One word's vector at each step of the network, and one unit over the whole sentence."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
import pandas as pd

from ....plot.figure import Figure, figure
from ....plot.grid import Grid, usual_reach
from ....plot.panel import Panel
from ....plot.parts import number
from ....plot.style import TOKEN_SIZE, Palette

_CENTRE, _WIDEST, _ROW, _TOPS = 400, 480, 40, (24, 122, 196, 294)
_BARS, _LONGEST_BAR, _MOST_NUMBERED = 795, 110, 20


def feed_forward_figure(
    palette: Palette,
    steps: Mapping[str, pd.DataFrame],
    labels: Sequence[str],
    word: int,
    unit: int,
    bend: str,
) -> Figure:
    """`steps` has input, widened, hidden and output. `bend` names the activation, if it is on."""
    panel, units = Panel(palette), steps["widened"].shape[1]
    names = (labels[word], "1. Widen", f"2. {bend or 'No bend'}", "3. Narrow")
    rows, grids = [table.iloc[[word]] for table in steps.values()], []
    for step, (name, row, top) in enumerate(zip(names, rows, _TOPS, strict=True)):
        width = _WIDEST * row.shape[1] / max(units, rows[0].shape[1])
        grid = Grid(panel, row.set_axis([name]), _CENTRE - width / 2, top, width, _ROW)
        grid.picture(palette.signed, usual_reach(rows[1] if step == 2 else row)).tip.axes = (
            "",
            "unit",
        )
        panel.rects(grid.left, top, grid.right, grid.bottom, "none", palette.muted, width=1)
        colour = palette.text if step else palette.query
        panel.texts(0, top + 10, name, colour, align="left", size=TOKEN_SIZE + 3, bold=True)
        note = "negatives go to 0" if step == 2 and bend else f"{row.shape[1]:,} numbers"
        panel.texts(0, top + 33, note, palette.muted, align="left")
        grids.append(grid)
    for upper, lower in pairwise(grids):
        x = [min(upper.left, lower.left), max(upper.left, lower.left)]
        is_widening, xs = upper.width < lower.width, [*x, *(2 * _CENTRE - np.array(x[::-1]))]
        slope = [lower.top, upper.bottom] if is_widening else [upper.bottom, lower.top]
        flat = lower.top if is_widening else upper.bottom
        panel.band(xs, [*slope, *slope[::-1]], flat, palette.accent, 0.14)
    hidden = grids[2].clickable()
    x = hidden.x(unit + 0.5)
    panel.rects(
        x - 5, grids[1].top - 3, x + 5, hidden.bottom + 3, "none", palette.text, "boxes", width=2.5
    )

    fired, keys = steps["hidden"].to_numpy()[:, unit], np.arange(len(labels))
    bars = Grid(panel, pd.DataFrame(fired), _BARS, 46, _LONGEST_BAR, min(290, 60 * len(labels)))
    bars.name_rows(labels, keep=[word])
    panel.texts(_BARS + 20, 20, f"Which words fire unit {unit + 1}?", size=TOKEN_SIZE, bold=True)
    ends = _BARS + _LONGEST_BAR * np.abs(fired) / (np.abs(fired).max() or 1)
    colours, texts = (
        np.where(fired < 0, palette.blue, palette.orange),
        [number(each, 1) for each in fired],
    )
    panel.rects(_BARS, bars.y(keys + 0.15), ends, bars.y(keys + 0.85), colours, tip=texts)
    if len(labels) <= _MOST_NUMBERED:
        panel.texts(ends + 6, bars.y(keys + 0.5), texts, align="left", size=15)
    panel.targets(680, bars.y(keys), 950, bars.y(keys + 1), keys + 1, labels)
    return figure(panel)
