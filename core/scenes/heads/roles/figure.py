"""The best head for each role against its baseline, and one of them on the sentence."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ....plot.figure import Figure, figure
from ....plot.grid import Grid
from ....plot.panel import Panel
from ....plot.style import NUMBER_SIZE, TOKEN_SIZE, Palette

_LEFT, _PER_POINT, _TOP, _BOTTOM, _RIGHT = 170, 2.2, 50, 382, 500


def head_roles_figure(
    palette: Palette, roles: pd.DataFrame, chosen: str, weights: pd.DataFrame, labels: Sequence[str]
) -> Figure:
    """`roles` is indexed by role, with name, layer, head, accuracy, baseline and has_role."""
    panel, pitch = Panel(palette), (_BOTTOM - _TOP) / len(roles)
    y = _TOP + pitch * (np.arange(len(roles)) + 0.5)
    is_chosen = roles.index == chosen
    panel.rects(
        0, y[is_chosen] - pitch / 2, _RIGHT, y[is_chosen] + pitch / 2, palette.grid, opacity=0.6
    )
    panel.texts(_LEFT - 8, y, roles["name"], align="right", size=TOKEN_SIZE - 1, bold=is_chosen)
    fill = np.where(roles["has_role"], palette.blue, palette.background)
    panel.rects(
        _LEFT,
        y - 9,
        _LEFT + _PER_POINT * roles["accuracy"],
        y + 9,
        fill,
        palette.blue,
        width=1.5,
        tip=[f"{a:.1f}%, against {b:.1f}%" for a, b in roles[["accuracy", "baseline"]].to_numpy()],
    )
    baseline = _LEFT + _PER_POINT * roles["baseline"]
    panel.rules(baseline, y - 12, baseline, y + 12, palette.orange, width=4)
    panel.texts(436, y, roles["accuracy"].map("{:.0f}%".format), align="right", bold=True)
    panel.texts(472, y, roles["layer"].astype(str) + "." + roles["head"].astype(str))
    panel.texts(
        0, 12, "How often the best head looks there", align="left", size=TOKEN_SIZE, bold=True
    )
    keys = {
        "filled: it has the role": palette.blue,
        "| blind guess": palette.orange,
        "layer.head": palette.text,
    }
    panel.texts(
        [150, 315, 428],
        37,
        list(keys),
        list(keys.values()),
        align="left",
        size=NUMBER_SIZE,
        bold=True,
    )
    panel.targets(0, y - pitch / 2, _RIGHT, y + pitch / 2, roles.index)
    grid = Grid(panel, weights, 625, 96, 280, 280).weights().name_rows(labels).name_columns(labels)
    grid.clickable().name_axes().legend(palette.weights)
    return figure(panel)
