"""The Altair side of a panel: one layer for each kind of mark, styled by its own data."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import Any

import altair as alt
import numpy as np

from .figure import Spec, click_on, dataset, spec_of, styled
from .style import Palette

POWERS = "powers"  # an axis format, for ticks that are powers of ten
PATHS = ("lines", "areas")  # kinds whose rows join into one shape
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Axis:
    """Values beyond the ends are drawn at the ends."""

    low: float
    high: float
    title: str | None = None
    ticks: tuple[float, ...] | None = None  # (): no axis is drawn
    log: bool = False
    format: str = ",.6~g"
    grid: bool = False


D_K_AXIS = Axis(0.85, 600, "dₖ", (1, 4, 16, 64, 512), log=True)


def percent_axis(title: str | None = None) -> Axis:
    """With room above 100, so that a perfect score stays clear of the panel's title."""
    return Axis(0, 104, title, (0, 25, 50, 75, 100), grid=True)


@dataclass(frozen=True)
class Outline:
    """All that a panel's layout depends on."""

    width: float
    height: float
    x: Axis | None
    y: Axis | None
    kinds: tuple[str, ...]


def panels_layout(palette: Palette, stacks: Sequence[Sequence[Outline]], spacing: int) -> Spec:
    """Joined as plain specs: Altair would take a quarter of a second for each new set of axes."""
    indices, columns = count(), []
    for stack in stacks:
        views = [_view(view, next(indices)) for view in stack]
        columns.append(views[0] if len(views) == 1 else {"vconcat": views, "spacing": 4})
    return styled(palette, {"hconcat": columns, "spacing": spacing})


def _view(view: Outline, index: int) -> Spec:
    places = {"x": _number("x") | _scale(view.x), "y": _number("y") | _scale(view.y)}
    layers = []
    for kind in view.kinds:
        encoding = _layer(kind)["encoding"] | places
        layers.append(_layer(kind) | {"data": {"name": f"{kind}{index}"}, "encoding": encoding})
    return {"layer": layers, "width": view.width, "height": view.height}


def _number(field: str) -> Spec:
    return {"field": field, "type": "quantitative"}


def _scale(axis: Axis | None) -> Spec:
    if axis is None:
        return {"scale": None}
    scale = {"type": "log" if axis.log else "linear", "domain": [axis.low, axis.high]}
    ticks = {"values": list(axis.ticks)} if axis.ticks else {"tickCount": 5}
    guide = {"title": axis.title, "format": axis.format, "grid": axis.grid, **ticks}
    if axis.format == POWERS:
        powers = [f"{np.log10(tick):.0f}".translate(_RAISED) for tick in axis.ticks or ()]
        labels = ["1" if power == "⁰" else f"10{power}" for power in powers]
        guide |= {"format": "e", "labelExpr": f"{labels}[indexof({ticks['values']}, datum.value)]"}
    return {
        "scale": scale | {"nice": False, "clamp": True},
        "axis": None if axis.ticks == () else guide,
    }


@cache
def _layer(kind: str) -> Spec:
    marks = _marks(kind, dataset(kind))
    if kind not in PATHS:
        marks = marks.encode(key="mark:O")  # so that new data reuses the shapes on screen
    spec = spec_of(marks)
    return {part: spec[part] for part in ("mark", "encoding", "params") if part in spec}


def _marks(kind: str, data: alt.Chart) -> Any:
    def own(**fields: str) -> dict[str, Any]:
        return {style: alt.ExprRef(f"datum.{field}") for style, field in fields.items()}

    corners = (
        data.encode(x2="x2:Q", y2="y2:Q") if kind not in ("lines", "points", "texts") else data
    )
    stroke = own(stroke="colour", strokeWidth="width", strokeDash="dashed ? [7, 6] : [1, 0]")
    match kind:
        case "images":
            return corners.mark_image(smooth=False, aspect=False).encode(url="url:N")
        case "areas":
            area = data.mark_area(orient="vertical", **own(fill="colour", opacity="opacity"))
            return area.encode(y2="y2:Q", detail="path:N")
        case "rects" | "boxes":
            style = own(fill="fill", stroke="stroke", strokeWidth="width", opacity="opacity")
            return corners.mark_rect(**style)
        case "rules":
            return corners.mark_rule(strokeCap="round", **stroke)
        case "lines":
            return data.mark_line(order=False, strokeJoin="round", **stroke).encode(detail="path:N")
        case "points":
            return data.mark_point(opacity=1, **own(fill="fill", stroke="stroke", size="size"))
        case "texts":
            style = own(fill="colour", fontSize="size", fontWeight="bold ? 600 : 400")
            place = own(align="align", angle="angle", dx="dx", dy="dy")
            return data.mark_text(lineBreak="\n", **style, **place).encode(text="text:N")
        case _:
            return corners.mark_rect(fillOpacity=0, cursor="pointer").add_params(click_on("target"))
