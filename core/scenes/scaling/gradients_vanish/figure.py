"""The softmax curve, with its slope wherever the pointer is."""

import numpy as np
import pandas as pd

from ....plot.axis import Axis
from ....plot.figure import Figure, figure
from ....plot.panel import Panel
from ....plot.parts import compact
from ....plot.style import TOKEN_SIZE, Palette

_TANGENT = 1.7  # how far it reaches each way


def gradients_figure(
    palette: Palette, curve: pd.DataFrame, gap: float, typical: pd.DataFrame, d_k: int
) -> Figure:
    """Both tables have weight and slope by lead. `typical` is undivided, then divided."""
    leads = curve.index.to_numpy(dtype=float)
    across = Axis(leads[0], leads[-1], "how far one word's score leads the other's")
    panel = Panel(
        palette, 860, 290, across, Axis(-0.08, 1.14, "its weight", (0, 0.5, 1), grid=True)
    )
    flat = leads[curve["slope"] < curve["slope"].max() / 10]
    edge = flat[flat > 0].min()
    panel.rects([leads[0], edge], -0.08, [-edge, leads[-1]], 1.14, palette.grid, opacity=0.45)
    panel.texts([-7, 7], [0.5, 0.3], "flat: little is learned", palette.muted, size=TOKEN_SIZE + 1)
    panel.line(leads, curve["weight"], palette.accent, width=4, link="")
    names = (f"usual at dₖ = {d_k},\nundivided", "usual once\ndivided by √dₖ")
    usual, colours = (typical.index, typical["weight"]), [palette.orange, palette.blue]
    panel.points(*usual, colours, size=200)
    panel.texts(
        *usual, names, colours, bold=True, align=["left", "right"], dx=[4, -16], dy=[26, -24]
    )
    for lead, (weight, slope) in zip(leads, curve.to_numpy(), strict=True):
        here = panel.overlay(f"lead {lead}", is_pinned=lead == gap)
        ends = np.clip(lead + np.array([-_TANGENT, _TANGENT]), leads[0], leads[-1])
        heights = weight + slope * (ends - lead)
        here.rules(ends[0], heights[0], ends[1], heights[1], palette.query, width=5)
        here.points(lead, weight, palette.query, size=260, tip="")
        said = f"lead {compact(lead)}\nslope {compact(slope)}"
        here.texts(leads[0], 1.02, said, palette.query, size=26, bold=True, align="left", dx=16)
    links = [f"lead {lead}" for lead in leads]
    panel.rects(leads - 0.25, -0.08, leads + 0.25, 1.14, "transparent", kind="texts", link=links)
    panel.targets(leads - 0.25, -0.08, leads + 0.25, 1.14, [f"{lead:g}" for lead in leads], links)
    return figure(panel)
