"""Scores by sentence length, inside and past the trained lengths."""

import numpy as np
import pandas as pd

from ....plot.axis import Axis
from ....plot.figure import Figure, figure
from ....plot.panel import Panel
from ....plot.style import TOKEN_SIZE, Palette

_HEIGHT, _LABEL_GAP = 300, 7


def lengths_figure(palette: Palette, scores: pd.DataFrame, longest_trained: int) -> Figure:
    """`scores` has kind, shortest, longest, uas, low and high."""
    series = {
        "reference": ("sinusoids, trained\non all lengths", palette.muted),
        "rotary": ("RoPE", palette.accent),
        "sinusoidal": ("sinusoids", palette.blue),
        "learned": ("learned", palette.orange),
        "none": ("no positions", palette.text),
    }
    ranges = scores[["shortest", "longest"]].drop_duplicates().sort_values("longest")
    last, edge = len(ranges) - 1, (ranges["longest"] <= longest_trained).sum() - 0.5
    panel = Panel(
        palette,
        730,
        _HEIGHT,
        Axis(-0.5, last + 0.2, ticks=()),
        Axis(0, 100, "links found, %", grid=True),
    )
    panel.rects(edge, 0, last + 0.2, 100, palette.grid, opacity=0.4)
    panel.texts(
        edge,
        100,
        ["← trained on these lengths", "never seen in training →"],
        align=["right", "left"],
        dx=[-10, 10],
        dy=-14,
        size=TOKEN_SIZE,
        bold=True,
    )
    names = [f"{shortest}–{longest}" for shortest, longest in ranges.to_numpy()]
    panel.texts(np.arange(len(names)), 0, names, dy=15)
    panel.texts(last / 2, 0, "words in the sentence", bold=True, dy=38)
    ends = {}
    for kind, (_, colour) in series.items():
        rows = scores[scores["kind"] == kind]
        x, end = np.arange(len(rows)), float(rows["uas"].iloc[-1])
        panel.band(x, rows["low"], rows["high"], colour)
        panel.line(x, rows["uas"], colour, dashed=kind == "reference", width=3.5)
        if len(rows) > last:
            ends[kind] = end
        else:
            panel.rules(x[-1], end, edge, end, colour, dashed=True)
            panel.rules(edge, end, edge, 0, colour, width=4)
            panel.texts(
                edge,
                10,
                f"learned: no row for word {longest_trained + 1}",
                colour,
                align="left",
                dx=10,
                size=TOKEN_SIZE,
                bold=True,
            )
    floor = 0.0
    for kind in sorted(ends, key=ends.__getitem__):  # upward, so that no two names overlap
        floor = max(ends[kind], floor + _LABEL_GAP)
        panel.texts(
            last + 0.2,
            floor,
            *series[kind],
            align="left",
            dx=6,
            size=TOKEN_SIZE,
            bold=True,
            dy=-16 * (kind == "reference"),
        )
    return figure(panel)
