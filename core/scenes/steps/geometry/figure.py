"""One word's attention as arrows in a plane."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ....plot.axis import Axis
from ....plot.figure import Figure, figure
from ....plot.panel import Panel
from ....plot.parts import compact
from ....plot.style import TOKEN_SIZE, Palette

_SIDE = 290
_ARROW_NAMES = {"X": "embedding", "Q": "query q", "K": "key k", "V": "value v"}


def geometry_figure(
    palette: Palette, arrows: pd.DataFrame, mixes: Mapping[str, pd.DataFrame], neighbour: str
) -> Figure:
    """`mixes` has, for each neighbour, the two terms of the word's output: the word's own last."""
    word = mixes[neighbour].index[-1]
    values = [terms[["value_x", "value_y"]].to_numpy() for terms in mixes.values()]
    roles = _plane(palette, arrows.to_numpy())
    adding, moving = (_plane(palette, np.vstack(values)) for _ in range(2))

    roles.title(f"1. “{word}” becomes three arrows")
    for role, tip in zip(arrows.index, arrows.to_numpy(), strict=True):
        colour = palette.roles.get(role, palette.text)
        roles.arrow((0, 0), tip, colour, width=4)
        _name(roles, tip, _ARROW_NAMES[role], colour)

    adding.title("2. Weighted values add up")
    terms = mixes[neighbour]
    _values(adding, terms)
    other, own = terms[["term_x", "term_y"]].to_numpy()
    adding.arrow((0, 0), other, palette.value, width=5)
    adding.arrow(other, other + own, palette.value, width=5)
    adding.points(other[0] + own[0], other[1] + own[1], palette.accent, size=200)
    parts = [f"{compact(weight)} × v {name}" for name, weight in terms["weight"].items()]
    adding.note(" + ".join(parts), palette.accent, row=12.6, bold=True)

    moving.title(f"3. “{word}” moves with its neighbour")
    for name, terms in mixes.items():
        ends = terms[["value_x", "value_y"]].to_numpy()
        output = terms[["term_x", "term_y"]].sum().to_numpy()
        moving.line(ends[:, 0], ends[:, 1], palette.muted, dashed=True, width=2)
        moving.points(ends[:, 0], ends[:, 1], palette.value, hollow=True)
        _name(moving, ends[0], f"v {name}", palette.value, below=True)
        moving.points(output[0], output[1], palette.accent, size=200, hollow=name != neighbour)
        side = 1 if ends[0, 0] > ends[1, 0] else -1
        align = "left" if side > 0 else "right"
        moving.texts(
            output[0],
            output[1],
            f"beside\n{name}",
            palette.accent,
            bold=True,
            align=align,
            dx=34 * side,
            dy=-20,
        )
    _name(moving, values[0][1], f"v {word}", palette.value)
    return figure(roles, adding, moving, spacing=14)


def _values(panel: Panel, terms: pd.DataFrame) -> None:
    ends, palette = terms[["value_x", "value_y"]].to_numpy(), panel.palette
    panel.line(ends[:, 0], ends[:, 1], palette.muted, dashed=True, width=2)
    for name, end in zip(terms.index, ends, strict=True):
        panel.arrow((0, 0), end, palette.value, width=1.2)
        _name(panel, end, f"v {name}", palette.value, below=name == terms.index[0])


def _name(panel: Panel, tip: np.ndarray, text: str, colour: str, below: bool = False) -> None:
    """Over the tip, and a little outward."""
    dx = 0 if below else 22 * tip[0] / (np.hypot(*tip) or 1)
    panel.texts(
        tip[0], tip[1], text, colour, size=TOKEN_SIZE, bold=True, dx=dx, dy=22 if below else -17
    )


def _plane(palette: Palette, points: np.ndarray) -> Panel:
    """Equal units, with the origin and every point inside."""
    low, high = points.min(axis=0, initial=0), points.max(axis=0, initial=0)
    half = max(1, 0.7 * (high - low).max())
    x, y = (Axis(float(centre - half), float(centre + half)) for centre in (low + high) / 2)
    panel = Panel(palette, _SIDE, _SIDE, x, y)
    panel.rules([x.low, 0], [0, y.low], [x.high, 0], [0, y.high], palette.grid, width=1.5)
    return panel
