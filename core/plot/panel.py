"""A chart view whose marks are all data, so that a scene can draw without writing a layout.

Its layout depends only on its size, its axes and the kinds of mark, so most knobs just swap data.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from .figure import Dataset, Figure
from .hover import GridTip, value_of
from .panel_layout import PATHS, Axis, Outline, panels_layout
from .style import HEADING_SIZE, LINE_WIDTH, TOKEN_SIZE, Palette

WIDTH, HEIGHT = 950, 385  # the room for a chart on a 1280 by 720 screen
_BACK_TO_FRONT = (
    "images",
    "areas",
    "rects",
    "rules",
    "lines",
    "boxes",
    "points",
    "texts",
    "targets",
)
_ARROW_HEAD, _TITLE_ROOM = 13, 30
_PLACE = "\x04"  # the tip of a mark on axes: where it stands on them

Each = ArrayLike  # one value, or one for each mark


class Hover(TypedDict, total=False):
    tip: Each
    link: Each


class RectStyle(Hover, total=False):
    width: Each  # of the stroke
    opacity: Each


class LineStyle(Hover, total=False):
    width: Each
    dashed: Each


class TextStyle(Hover, total=False):
    size: Each
    align: Each
    bold: Each
    angle: Each
    dx: Each  # pixels
    dy: Each


class Panel:
    """Where there is no axis, coordinates are pixels from the top left."""

    def __init__(
        self,
        palette: Palette,
        width: float = WIDTH,
        height: float = HEIGHT,
        x: Axis | None = None,
        y: Axis | None = None,
    ) -> None:
        self.palette, self.width, self.height, self.x, self.y = palette, width, height, x, y
        self.marks: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
        self.grid_tips: dict[tuple[float, float], GridTip] = {}  # by their top left corners
        self._paths, self._lift, self._title = 0, 0, ""

    @classmethod
    def beside_axes(cls, palette: Palette, width: float) -> "Panel":
        """A pixel panel whose top is level with the title of a panel that has axes."""
        panel = cls(palette, width, HEIGHT - _TITLE_ROOM)
        panel._lift = _TITLE_ROOM
        return panel

    def rects(
        self,
        x: Each,
        y: Each,
        x2: Each,
        y2: Each,
        fill: Each,
        stroke: Each = "none",
        **style: Unpack[RectStyle],
    ) -> None:
        defaults = {"width": LINE_WIDTH, "opacity": 1, "tip": "", "link": ""}
        self._add("rects", x=x, y=y, x2=x2, y2=y2, fill=fill, stroke=stroke, **defaults | style)

    def bars(self, x: Each, y: Each, x2: Each, y2: Each, colour: str, tip: Each = _PLACE) -> None:
        """Rectangles that stand for values of one series."""
        self.rects(x, y, x2, y2, colour, tip=tip, link=colour)

    def boxes(self, x: Each, y: Each, x2: Each, y2: Each, fill: Each, stroke: Each) -> None:
        """Rectangles that cover lines."""
        self._add("boxes", x=x, y=y, x2=x2, y2=y2, fill=fill, stroke=stroke, width=2, opacity=1)

    def rules(
        self, x: Each, y: Each, x2: Each, y2: Each, colour: Each, **style: Unpack[LineStyle]
    ) -> None:
        defaults = {"width": LINE_WIDTH, "dashed": False, "tip": "", "link": ""}
        self._add("rules", x=x, y=y, x2=x2, y2=y2, colour=colour, **defaults | style)

    def line(self, x: Each, y: Each, colour: str, **style: Unpack[LineStyle]) -> None:
        """On axes, it gives its values and lights its series, which is all of its colour."""
        self._paths += 1
        hover = {"tip": _PLACE, "link": colour} if self.y else {"tip": "", "link": ""}
        defaults = {"width": LINE_WIDTH + 0.5, "dashed": False, **hover}
        self._add("lines", x=x, y=y, colour=colour, path=self._paths, **defaults | style)

    def band(self, x: Each, y: Each, y2: Each, colour: str, opacity: float = 0.25) -> None:
        self._paths += 1
        self._add("areas", x=x, y=y, y2=y2, colour=colour, path=self._paths, opacity=opacity)

    def points(
        self,
        x: Each,
        y: Each,
        colour: Each,
        *,
        size: Each = 80,
        hollow: Each = False,
        tip: Each = _PLACE,
    ) -> None:
        fill = np.where(hollow, self.palette.background, colour)
        self._add("points", x=x, y=y, stroke=colour, fill=fill, size=size, tip=tip, link=colour)

    def texts(
        self, x: Each, y: Each, text: Each, colour: Each | None = None, **style: Unpack[TextStyle]
    ) -> None:
        defaults = {"size": HEADING_SIZE, "align": "center", "bold": False, "tip": "", "link": ""}
        place = {"angle": 0, "dx": 0, "dy": 0}
        colour = self.palette.text if colour is None else colour
        self._add("texts", x=x, y=y, text=text, colour=colour, **defaults | place | style)

    def image(self, x: Each, y: Each, x2: Each, y2: Each, url: Each) -> None:
        self._add("images", x=x, y=y, x2=x2, y2=y2, url=url)

    def targets(self, x: Each, y: Each, x2: Each, y2: Each, target: Each) -> None:
        """Unseen rectangles that report their `target` when clicked. The View says what it does."""
        self._add("targets", x=x, y=y, x2=x2, y2=y2, target=np.asarray(target).astype(str))

    def arrow(
        self,
        start: Iterable[float],
        end: Iterable[float],
        colour: str,
        width: float = LINE_WIDTH + 0.5,
    ) -> None:
        """For linear axes that have the same units."""
        tail, tip = complex(*start), complex(*end)
        unit = (self.x.high - self.x.low) / self.width if self.x else 1
        head = min(_ARROW_HEAD * unit, abs(tail - tip))
        barbs = tip + head * np.exp(1j * (np.angle(tail - tip) + np.array([-0.4, 0.4])))
        ends = np.array([tail, *barbs])
        said = f"to ({tip.real:.2f}, {tip.imag:.2f})" if self.x else ""
        self.rules(ends.real, ends.imag, tip.real, tip.imag, colour, width=width, tip=said)

    def title(self, text: str, colour: str | None = None) -> None:
        self._title = text
        self.note(text, colour, row=-1.4, bold=True, size=TOKEN_SIZE, dx=0)

    def note(
        self,
        text: str,
        colour: str | None = None,
        row: float = 0,
        right: bool = False,
        **style: Unpack[TextStyle],
    ) -> None:
        """Text in a top corner, `row` lines down."""
        left_edge, right_edge = (self.x.low, self.x.high) if self.x else (0, self.width)
        place: TextStyle = {"align": "right", "dx": -6} if right else {"align": "left", "dx": 8}
        place["dy"], top = 12 + 21 * row, self.y.high if self.y else 0
        self.texts(right_edge if right else left_edge, top, text, colour, **place | style)

    def legend(
        self, series: Iterable[tuple[str, str]], row: float = 0, right: bool = False
    ) -> None:
        """Each name in its series' colour."""
        for line, (name, colour) in enumerate(series):
            self.note(name, colour, row + line, right, bold=True, link=colour)

    def datasets(self) -> dict[str, Dataset]:
        """The finished marks, by kind."""
        for grid in self.grid_tips.values():
            left, top, right, bottom = grid.box
            lifted = replace(grid, box=(left, top - self._lift, right, bottom - self._lift))
            self.texts(0, self._lift, "", tip=str(lifted))  # so that it needs no layer of its own
        found: dict[str, Dataset] = {}
        for kind in (kind for kind in _BACK_TO_FRONT if kind in self.marks):
            fields = dict(self.marks[kind])
            if "tip" in fields:
                place = self._place_tip("y2" if kind == "rects" else "y")
                fields["tip"] = [place if tip == _PLACE else tip for tip in fields["tip"]]
            if kind not in PATHS:
                fields["mark"] = [float(index) for index in range(len(fields["x"]))]
            found[kind] = fields
        return found

    def _place_tip(self, height: str) -> str:
        axes = (("x", self.x, "x"), (height, self.y, self._title or "y"))
        shown = ((field, a.title or name) for field, a, name in axes if a and a.ticks != ())
        return "\n".join(f"{name}: {value_of(field)}" for field, name in shown)

    def _add(self, kind: str, **fields: object) -> None:
        arrays = {name: np.asarray(value) for name, value in fields.items()}
        each = np.broadcast(*arrays.values())
        for name, values in arrays.items():
            values = values.astype(float) if values.dtype.kind in "iu" else values
            values = values - self._lift if name in ("y", "y2") else values
            self.marks[kind][name] += (
                np.broadcast_to(values, each.shape).ravel().tolist()
                if values.ndim
                else [values.item()] * each.size
            )


def figure(*columns: Panel | Sequence[Panel], spacing: int = 26) -> Figure:
    """Side by side. The panels of a sequence stand one above the other."""
    stacks = [[column] if isinstance(column, Panel) else column for column in columns]
    panels = [panel for stack in stacks for panel in stack]
    marks = {panel: panel.datasets() for panel in panels}
    views = [[Outline(p.width, p.height, p.x, p.y, tuple(marks[p])) for p in s] for s in stacks]
    datasets = {
        f"{kind}{index}": fields
        for index, panel in enumerate(panels)
        for kind, fields in marks[panel].items()
    }
    return Figure(panels_layout(panels[0].palette, views, spacing), datasets)
