"""One measure at each depth of a stack, with residuals and without."""

import pandas as pd

from ....plot.axis import POWERS, Axis
from ....plot.figure import Figure, figure
from ....plot.panel import Panel
from ....plot.style import TOKEN_SIZE, Palette

_MEASURES = {
    "gradient": (
        "The learning signal enters at the top, on the right, and travels left",
        Axis(
            1e-15, 1e3, "its strength", (1e-15, 1e-12, 1e-9, 1e-6, 1e-3, 1, 1e3), True, POWERS, True
        ),
    ),
    "similarity": (
        "How much of the input is left",
        Axis(-0.25, 1.05, "cosine", (0, 0.5, 1), grid=True),
    ),
    "row_spread": (
        "How far the words differ",
        Axis(1e-6, 3, "spread", (1e-6, 1e-4, 1e-2, 1), True, POWERS, True),
    ),
}
_EXPLODING = Axis(1e-5, 1e15, "its strength", (1e-5, 1, 1e5, 1e10, 1e15), True, POWERS, True)


def residuals_figure(palette: Palette, kept: pd.Series, removed: pd.Series, measure: str) -> Figure:
    (title, axis), depth = _MEASURES[measure], len(kept) - 1
    if measure == "gradient" and max(kept.max(), removed.max()) > axis.high:
        axis = _EXPLODING
    panel = Panel(palette, 700, 285, Axis(0, depth, "layer (0 is the input)", whole=True), axis)
    panel.title(title)
    series = (("with the shortcut", palette.blue, kept), ("without it", palette.orange, removed))
    for row, (name, colour, values) in enumerate(series):
        panel.line(values.index, values, colour, width=5)
        panel.points(values.index, values, colour, size=60)
        panel.note(
            name,
            colour,
            1.3 * row + 1,
            True,
            align="left",
            dx=14,
            size=TOKEN_SIZE + 2,
            bold=True,
            link=colour,
        )
    return figure(panel)
