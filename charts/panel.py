"""A chart view whose marks are all data, so that a scene can draw without writing a layout.

Its layout depends only on its size, its axes and the kinds of mark, so most knobs just swap data.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from .figure import Dataset, Figure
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


class Panel:
    """Where there is no axis, coordinates are pixels from the top left.

    Each argument of a drawing method is one value, or a sequence with one for each mark.
    """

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
        self._paths = 0
        self._lift = 0

    @classmethod
    def beside_axes(cls, palette: Palette, width: float) -> "Panel":
        """A pixel panel whose top is level with the title of a panel that has axes."""
        panel = cls(palette, width, HEIGHT - _TITLE_ROOM)
        panel._lift = _TITLE_ROOM
        return panel

    def rects(
        self, x: Any, y: Any, x2: Any, y2: Any, fill: Any, stroke: Any = "none", **style: Any
    ) -> None:
        style = {"width": LINE_WIDTH, "opacity": 1} | style
        self._add("rects", x=x, y=y, x2=x2, y2=y2, fill=fill, stroke=stroke, **style)

    def boxes(self, x: Any, y: Any, x2: Any, y2: Any, fill: Any, stroke: Any) -> None:
        """Rectangles that cover lines."""
        self._add("boxes", x=x, y=y, x2=x2, y2=y2, fill=fill, stroke=stroke, width=2, opacity=1)

    def rules(self, x: Any, y: Any, x2: Any, y2: Any, colour: Any, **style: Any) -> None:
        style = {"width": LINE_WIDTH, "dashed": False} | style
        self._add("rules", x=x, y=y, x2=x2, y2=y2, colour=colour, **style)

    def line(self, x: Any, y: Any, colour: str, **style: Any) -> None:
        self._paths += 1
        style = {"width": LINE_WIDTH + 0.5, "dashed": False} | style
        self._add("lines", x=x, y=y, colour=colour, path=self._paths, **style)

    def band(self, x: Any, y: Any, y2: Any, colour: str, opacity: float = 0.25) -> None:
        self._paths += 1
        self._add("areas", x=x, y=y, y2=y2, colour=colour, path=self._paths, opacity=opacity)

    def points(self, x: Any, y: Any, colour: Any, *, size: Any = 80, hollow: Any = False) -> None:
        fill = np.where(hollow, self.palette.background, colour)
        self._add("points", x=x, y=y, stroke=colour, fill=fill, size=size)

    def texts(self, x: Any, y: Any, text: Any, colour: Any = None, **style: Any) -> None:
        """`style` may hold size, align, bold, angle, and dx and dy in pixels."""
        defaults = {"size": HEADING_SIZE, "align": "center", "bold": False}
        style = defaults | {"angle": 0, "dx": 0, "dy": 0} | style
        colour = self.palette.text if colour is None else colour
        self._add("texts", x=x, y=y, text=text, colour=colour, **style)

    def image(self, x: Any, y: Any, x2: Any, y2: Any, url: Any) -> None:
        self._add("images", x=x, y=y, x2=x2, y2=y2, url=url)

    def targets(self, x: Any, y: Any, x2: Any, y2: Any, target: Any) -> None:
        """Unseen rectangles that report their `target` when clicked. One panel may have them."""
        self._add("targets", x=x, y=y, x2=x2, y2=y2, target=target)

    def arrow(self, start: Any, end: Any, colour: str, width: float = LINE_WIDTH + 0.5) -> None:
        """For linear axes that have the same units."""
        tail, tip = complex(*start), complex(*end)
        unit = (self.x.high - self.x.low) / self.width if self.x else 1
        head = min(_ARROW_HEAD * unit, abs(tail - tip))
        barbs = tip + head * np.exp(1j * (np.angle(tail - tip) + np.array([-0.4, 0.4])))
        ends = np.array([tail, *barbs])
        self.rules(ends.real, ends.imag, tip.real, tip.imag, colour, width=width)

    def title(self, text: str, colour: str | None = None) -> None:
        self.note(text, colour, row=-1.4, bold=True, size=TOKEN_SIZE, dx=0)

    def note(
        self,
        text: str,
        colour: str | None = None,
        row: float = 0,
        right: bool = False,
        **style: Any,
    ) -> None:
        """Text in a top corner, `row` lines down."""
        left_edge, right_edge = (self.x.low, self.x.high) if self.x else (0, self.width)
        place = {"align": "right", "dx": -6} if right else {"align": "left", "dx": 8}
        style = place | {"dy": 12 + 21 * row} | style
        top = self.y.high if self.y else 0
        self.texts(right_edge if right else left_edge, top, text, colour, **style)

    def legend(
        self, series: Iterable[tuple[str, str]], row: float = 0, right: bool = False
    ) -> None:
        """Each name in its series' colour."""
        for line, (name, colour) in enumerate(series):
            self.note(name, colour, row + line, right, bold=True)

    def _add(self, kind: str, **fields: Any) -> None:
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
    views = [
        [
            Outline(p.width, p.height, p.x, p.y, tuple(k for k in _BACK_TO_FRONT if k in p.marks))
            for p in stack
        ]
        for stack in stacks
    ]
    datasets: dict[str, Dataset] = {
        f"{kind}{index}": fields if kind in PATHS else fields | {"mark": _numbered(fields["x"])}
        for index, panel in enumerate(panels)
        for kind, fields in panel.marks.items()
    }
    return Figure(panels_layout(panels[0].palette, views, spacing), datasets)


def _numbered(marks: Sequence[Any]) -> list[float]:
    return [float(index) for index in range(len(marks))]
