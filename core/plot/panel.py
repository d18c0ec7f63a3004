"""A panel of a figure. A scene adds marks in its own units, each with its meaning."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import Any, NamedTuple, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .axis import Axis
from .hover import GridTip, written
from .style import HEADING_SIZE, LINE_WIDTH, NUMBER_SIZE, TOKEN_SIZE, Palette
from .svg import Box, Text, element, place, stroke

WIDTH, HEIGHT = 950, 385  # the room for a chart on a 1280 by 720 screen
_BACK_TO_FRONT = "axes images areas rects rules lines boxes points texts grids targets".split()  # noqa: SIM905
_ARROW_HEAD, _TITLE_ROOM = 13, 30

Each = ArrayLike  # one value, or one for each mark


class Hover(TypedDict, total=False):
    tip: Each  # what the pointer shows
    link: Each  # the word or series that the pointer lights, in every panel


class RectStyle(Hover, total=False):
    width: Each  # of the stroke
    opacity: Each
    corner: Each  # its radius


class LineStyle(Hover, total=False):
    width: Each
    dashed: Each
    opacity: Each


class TextStyle(Hover, total=False):
    size: Each
    align: Each
    bold: Each
    angle: Each
    dx: Each  # pixels
    dy: Each


class Pose(NamedTuple):
    """Where an overlay stands at one step of a walk. It scales about the panel's top left."""

    opacity: float = 1
    dx: float = 0
    dy: float = 0
    scale: float = 1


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
        self.grid_tips: dict[tuple[float, float], GridTip] = {}  # by their top left corners
        self.lift = 0  # how far its top stands above those of its neighbours
        self._marks: dict[str, list[str]] = defaultdict(list)
        self._boxes: list[Box] = [(0, 0, width, height)]
        self._overlays: list[tuple[Panel, str]] = []
        self._title = ""
        self._draw_axes()

    @classmethod
    def beside_axes(cls, palette: Palette, width: float) -> "Panel":
        """A pixel panel whose top is level with the title of a panel that has axes."""
        panel = cls(palette, width)
        panel.lift = _TITLE_ROOM
        return panel

    @property
    def box(self) -> Box:
        """All that it draws, labels outside its axes included."""
        left, top, right, bottom = zip(*self._boxes, strict=True)
        return min(left), min(top), max(right), max(bottom)

    @property
    def svg(self) -> str:
        self._marks["grids"] = [tip.svg for tip in self.grid_tips.values()]
        *drawn, targets = ("".join(self._marks[kind]) for kind in _BACK_TO_FRONT)
        over = (element("g", attributes, panel.svg) for panel, attributes in self._overlays)
        return "".join([*drawn, *over, targets])

    def overlay(self, link: str, is_pinned: bool = False) -> "Panel":
        """Marks that show while the pointer is on `link`. The pinned ones show otherwise."""
        state = 'data-pinned=""' if is_pinned else 'display="none"'
        return self._overlay(f'data-for="{escape(link)}" {state}')

    def actor(self, poses: Sequence[Pose]) -> "Panel":
        """Marks that show during the figure's walk, with a pose for each of its steps."""
        rounded = [[round(float(part), 3) for part in pose] for pose in poses]
        return self._overlay(f'data-poses="{json.dumps(rounded)}" opacity="0"')

    def rects(
        self,
        x: Each,
        y: Each,
        x2: Each,
        y2: Each,
        fill: Each,
        edge: Each = "none",
        kind: str = "rects",
        **style: Unpack[RectStyle],
    ) -> None:
        own = {"width": LINE_WIDTH, "opacity": 1, "corner": 0, "tip": "", "link": ""} | style
        for *corners, colour, line, width, opacity, corner, tip, link in _each(
            *self._pixels(x, y), *self._pixels(x2, y2), fill, edge, *own.values()
        ):
            look = f'{place(*corners)} fill="{colour}"{stroke(line, width)}{_faded(opacity)}'
            look += f' rx="{corner:g}"' if corner else ""
            self._marks[kind].append(element("rect", look, tip=tip, link=link))

    def bars(
        self, x: Each, y: Each, x2: Each, y2: Each, colour: str, tip: Each | None = None
    ) -> None:
        """Rectangles that stand for values of one series."""
        tip = self._places(x, y2) if tip is None else tip
        self.rects(x, y, x2, y2, colour, tip=tip, link=colour)

    def boxes(self, x: Each, y: Each, x2: Each, y2: Each, fill: Each, edge: Each) -> None:
        """Rectangles that cover lines."""
        self.rects(x, y, x2, y2, fill, edge, "boxes", width=2, corner=6)

    def rules(
        self, x: Each, y: Each, x2: Each, y2: Each, colour: Each, **style: Unpack[LineStyle]
    ) -> None:
        own = {"width": LINE_WIDTH, "dashed": False, "opacity": 1, "tip": "", "link": ""} | style
        for left, top, right, bottom, line, width, dashed, opacity, tip, link in _each(
            *self._pixels(x, y), *self._pixels(x2, y2), colour, *own.values()
        ):
            look = f'x1="{left:.1f}" y1="{top:.1f}" x2="{right:.1f}" y2="{bottom:.1f}"'
            look += stroke(line, width, dashed) + _faded(opacity)
            self._marks["rules"].append(element("line", look, tip=tip, link=link))

    def line(self, x: Each, y: Each, colour: str, **style: Unpack[LineStyle]) -> None:
        """On axes, it gives its values and lights its series, which is all of its colour."""
        own: dict[str, Any] = {"width": LINE_WIDTH + 0.5, "dashed": False, "opacity": 1, **style}
        look = f'points="{self._path(x, y)}" fill="none"{_faded(own["opacity"])}'
        look += stroke(colour, own["width"], own["dashed"])
        tips = json.dumps(self._places(x, y)) if self.y else ""
        link = own.get("link", colour if self.y else "")
        self._marks["lines"].append(
            element("polyline", look, tips=tips, tip=own.get("tip"), link=link)
        )

    def band(
        self, x: Each, y: Each, y2: Each, colour: str, opacity: float = 0.25, **hover: Unpack[Hover]
    ) -> None:
        x, y, y2 = np.broadcast_arrays(x, y, y2)
        outline = self._path(np.append(x, x[::-1]), np.append(y, y2[::-1]))
        look = f'points="{outline}" fill="{colour}"{_faded(opacity)}'
        self._marks["areas"].append(element("polygon", look, "", **hover))

    def points(
        self,
        x: Each,
        y: Each,
        colour: Each,
        *,
        size: Each = 80,  # the area of a square around it
        hollow: Each = False,
        tip: Each | None = None,
    ) -> None:
        fill = np.where(hollow, self.palette.background, colour)
        for left, top, line, inside, area, said in _each(
            *self._pixels(x, y), colour, fill, size, self._places(x, y) if tip is None else tip
        ):
            look = f'cx="{left:.1f}" cy="{top:.1f}" r="{area**0.5 / 2:.1f}" fill="{inside}"'
            self._marks["points"].append(
                element("circle", look + stroke(line, 2), tip=said, link=line)
            )

    def texts(
        self, x: Each, y: Each, text: Each, colour: Each | None = None, **style: Unpack[TextStyle]
    ) -> None:
        self._write(*self._pixels(x, y), text, colour, style)

    def image(self, x: float, y: float, x2: float, y2: float, url: str) -> None:
        look = f'{place(x, y, x2, y2)} preserveAspectRatio="none" href="{url}"'
        self._marks["images"].append(element("image", look))

    def targets(
        self, x: Each, y: Each, x2: Each, y2: Each, target: Each, name: Each | None = None
    ) -> None:
        """Unseen rectangles that report their `target` when clicked. The View says what it does.

        `name` is what a screen reader calls each.
        """
        for *corners, reported, called in _each(
            *self._pixels(x, y), *self._pixels(x2, y2), target, target if name is None else name
        ):
            look = f'{place(*corners)} fill="none" role="button" aria-label="{escape(str(called))}"'
            self._marks["targets"].append(element("rect", look, target=str(reported)))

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
        corner: TextStyle = {"align": "right", "dx": -6} if right else {"align": "left", "dx": 8}
        self._write(self.width if right else 0, 12 + 21 * row, text, colour, corner | style)

    def legend(
        self, series: Iterable[tuple[str, str]], row: float = 0, right: bool = False
    ) -> None:
        """Each name in its series' colour."""
        for line, (name, colour) in enumerate(series):
            self.note(name, colour, row + line, right, bold=True, link=colour)

    def _overlay(self, attributes: str) -> "Panel":
        panel = Panel(self.palette, self.width, self.height)
        panel.x, panel.y = self.x, self.y
        self._overlays.append((panel, attributes))
        return panel

    def _pixels(self, x: Each, y: Each) -> tuple[NDArray[Any], NDArray[Any]]:
        return (
            self.width * self.x.share(x) if self.x else np.asarray(x),
            self.height * (1 - self.y.share(y)) if self.y else np.asarray(y),
        )

    def _path(self, x: Each, y: Each) -> str:
        return " ".join(f"{left:.1f},{top:.1f}" for left, top in _each(*self._pixels(x, y)))

    def _places(self, x: Each, y: Each) -> list[str]:
        """Where each mark stands on the axes that are drawn, in words."""
        names = [
            axis.title or name if axis and axis.ticks != () else ""
            for axis, name in ((self.x, "x"), (self.y, self._title or "y"))
        ]
        return [
            "\n".join(f"{n}: {written(value)}" for n, value in zip(names, at, strict=True) if n)
            for at in _each(x, y)
        ]

    def _write(self, x: Each, y: Each, text: Each, colour: Each | None, style: TextStyle) -> None:
        usual = {"size": HEADING_SIZE, "align": "center", "bold": False, "angle": 0}
        own = usual | {"dx": 0, "dy": 0, "tip": "", "link": ""} | style
        for fields in _each(
            x, y, text, self.palette.text if colour is None else colour, *own.values()
        ):
            if (mark := Text(*fields)).text:
                self._marks["texts"].append(mark.svg)
                self._boxes.append(mark.box)

    def _draw_axes(self) -> None:
        small: TextStyle = {"size": NUMBER_SIZE}
        title: TextStyle = {"size": NUMBER_SIZE + 1, "bold": True}
        width, height, ticks, grid = self.width, self.height, list[str](), list[str]()
        if self.x and (labels := self.x.labels()):
            xs = (width * self.x.share(list(labels))).round(1)
            self._write(xs, height + 15, list(labels.values()), None, small)
            self._write(width / 2, height + 35, self.x.title or "", None, title)
            ticks += [f"M0 {height}h{width}", *(f"M{x} {height}v5" for x in xs)]
            grid += (f"M{x} 0v{height}" for x in xs if self.x.grid)
        if self.y and (labels := self.y.labels()):
            ys = (height * (1 - self.y.share(list(labels)))).round(1)
            self._write(-8, ys, list(labels.values()), None, small | {"align": "right"})
            beside = -20 - 7.5 * max(map(len, labels.values()))
            self._write(beside, height / 2, self.y.title or "", None, title | {"angle": 270})
            ticks += [f"M0 0v{height}", *(f"M0 {y}h-5" for y in ys)]
            grid += (f"M0 {y}h{width}" for y in ys if self.y.grid)
        self._marks["axes"] = [
            element("path", f'd="{"".join(path)}" fill="none"{stroke(colour, 1)}')
            for path, colour in ((grid, self.palette.grid), (ticks, self.palette.muted))
            if path
        ]


def _each(*fields: object) -> Iterator[tuple[Any, ...]]:
    """One tuple for each mark, from fields that hold one value or one for each."""
    arrays = [np.asarray(field) for field in fields]
    each = np.broadcast(*(array for array in arrays if array.ndim))

    def column(array: NDArray[Any]) -> Any:
        if not array.ndim:
            return [array.item()] * each.size
        whole = array if array.shape == each.shape else np.broadcast_to(array, each.shape)
        return whole.ravel().tolist()

    return zip(*map(column, arrays), strict=True)


def _faded(opacity: float) -> str:
    return f' opacity="{opacity:.2g}"' if opacity != 1 else ""
