"""Var(cX), on a few numbers and on the terms of a dot product."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ....plot.axis import Axis
from ....plot.figure import Figure, figure
from ....plot.panel import Panel
from ....plot.parts import compact
from ....plot.style import TOKEN_SIZE, Palette

_ROOM = 280


def rule_figure(
    palette: Palette, numbers: Sequence[float], variances: pd.DataFrame, c: float
) -> Figure:
    """`variances` has mean and variance for each factor, 1 and `c` among them."""
    factors = variances.index.to_numpy(dtype=float)
    reach = 1.08 * np.abs(factors).max() * (max(map(abs, numbers)) or 1)
    lines = Panel(palette, 540, 310, Axis(-reach, reach, "value"), Axis(0, 2, ticks=()))
    lines.title("The numbers, and one standard deviation each way")
    for y, factor, name, colour in (
        (1.4, 1, "X", palette.blue),
        (0.4, c, f"{compact(c)} X", palette.orange),
    ):
        mean, variance = variances.loc[factor].to_numpy()
        lines.rules(-reach, y, reach, y, palette.grid)
        lines.rects(
            mean - variance**0.5, y - 0.14, mean + variance**0.5, y + 0.14, colour, opacity=0.25
        )
        lines.points(factor * np.array(numbers), y, colour, size=150)
        text = f"Var({name}) = {compact(variance)}"
        lines.texts(-reach, y + 0.33, text, colour, size=24, bold=True, align="left")

    start = variances.loc[1, "variance"]
    top = 1.1 * float(variances["variance"].max()) or 1
    curve = Panel(
        palette, 300, 310, Axis(-3.3, 3.3, "c", tuple(range(-3, 4))), Axis(0, top, "Var(cX)")
    )
    curve.title("Line: c² Var(X). Dots: measured")
    smooth = np.linspace(factors.min(), factors.max(), 61)
    curve.line(smooth, smooth**2 * start, palette.muted)
    colours = np.where(
        factors == c, palette.orange, np.where(factors == 1, palette.blue, palette.muted)
    )
    curve.points(factors, variances["variance"], colours, size=np.where(factors == c, 260, 90))
    return figure(lines, curve)


def derivation_figure(palette: Palette, steps: pd.DataFrame) -> Figure:
    """Each term is a square whose side is its standard deviation, so its area is its variance."""
    panel = Panel(palette)
    d_k = int(steps["terms"].max())
    across = math.ceil(math.sqrt(d_k))
    unit = min(130, (_ROOM - 30) / across)
    titles = ("One product qᵢ kᵢ", f"The sum of {d_k}", f"The sum × 1/√{d_k}")
    colours = (palette.muted, palette.orange, palette.blue)
    for place, step in enumerate(steps.to_dict("records")):
        centre, side = 160 + 315 * place, unit * step["c"]
        columns = min(across, step["terms"])
        row, column = np.divmod(np.arange(step["terms"]), columns)
        x = centre + (column - columns / 2) * side
        y = 180 + (row - (row.max() + 1) / 2) * side
        panel.rects(
            x,
            y,
            x + side,
            y + side,
            colours[place],
            palette.background,
            width=min(2, side / 8),
            tip=f"side {step['c']:.4g}, area {step['c'] ** 2:.3g}",
        )
        panel.texts(centre, 20, titles[place], size=22, bold=True)
        panel.texts(
            centre,
            335,
            f"area = variance = {compact(step['theory'])}",
            colours[place],
            size=22,
            bold=True,
        )
        panel.texts(centre, 364, f"measured: {step['measured']:.2f}", size=TOKEN_SIZE)
    panel.texts([317, 632], 180, "→", palette.muted, size=30)
    return figure(panel)
