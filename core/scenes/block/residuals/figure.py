"""Three measures at each depth of a stack, with residuals and without."""

import pandas as pd

from ....plot.axis import POWERS, Axis
from ....plot.figure import Figure, figure
from ....plot.panel import Panel
from ....plot.style import Palette

_MEASURES = {
    "gradient": (
        "Gradient that reaches it",
        Axis(1e-12, 1e3, None, (1e-12, 1e-9, 1e-6, 1e-3, 1, 1e3), True, POWERS, True),
    ),
    "similarity": ("Cosine with the input", Axis(-0.25, 1.05, None, (0, 0.5, 1), grid=True)),
    "row_spread": (
        "How far the rows differ",
        Axis(1e-6, 3, None, (1e-6, 1e-4, 1e-2, 1), True, POWERS, True),
    ),
}
_EXPLODING = Axis(1e-5, 1e15, None, (1e-5, 1, 1e5, 1e10, 1e15), True, POWERS, True)


def residuals_figure(palette: Palette, kept: pd.DataFrame, removed: pd.DataFrame) -> Figure:
    depth = len(kept) - 1
    layers = Axis(
        0, depth, "after layer (0: the input)", tuple(range(0, depth + 1, max(1, depth // 3)))
    )
    series = (("with residuals", palette.blue), ("without", palette.orange))
    panels = []
    for measure, (title, axis) in _MEASURES.items():
        if measure == "gradient" and max(kept[measure].max(), removed[measure].max()) > axis.high:
            axis = _EXPLODING
        panel = Panel(palette, 255, 305, layers, axis)
        panel.title(title)
        for table, (_, colour) in zip((kept, removed), series, strict=True):
            panel.line(table.index, table[measure], colour, width=4)
        panels.append(panel)
    panels[1].legend(series, right=True)
    return figure(*panels, spacing=20)
