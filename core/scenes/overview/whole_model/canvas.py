"""A panel on which a flow runs to the right, or on a phone downwards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Unpack

import numpy as np
import pandas as pd

from ....plot.grid import Grid
from ....plot.panel import Each, LineStyle, Panel, Pose, RectStyle, TextStyle

Span = tuple[Any, Any]  # from and to


@dataclass(frozen=True)
class Canvas:
    """A place is so far `along` the flow, and so far `across` it."""

    panel: Panel
    runs_down: bool

    def at(self, along: Any, across: Any) -> tuple[Any, Any]:
        return (across, along) if self.runs_down else (along, across)

    def corners(self, along: Span, across: Span) -> tuple[Any, Any, Any, Any]:
        return *self.at(along[0], across[0]), *self.at(along[1], across[1])

    def box(
        self,
        along: Span,
        across: Span,
        fill: str,
        edge: str = "none",
        kind: str = "boxes",
        **style: Unpack[RectStyle],
    ) -> None:
        self.panel.rects(*self.corners(along, across), fill, edge, kind, **style)

    def rules(self, along: Span, across: Span, colour: str, **style: Unpack[LineStyle]) -> None:
        self.panel.rules(*self.corners(along, across), colour, **style)

    def text(
        self,
        along: Each,
        across: Each,
        text: Each,
        colour: Each | None = None,
        is_across: bool = False,
        **style: Unpack[TextStyle],
    ) -> None:
        """It runs with the flow, unless it `is_across`."""
        turn: TextStyle = {
            "angle": 0 if is_across == self.runs_down else 90 if self.runs_down else 270
        }
        self.panel.texts(*self.at(along, across), text, colour, **turn | style)

    def grid(self, table: pd.DataFrame, along: Span, across: Span) -> Grid:
        left, top, right, bottom = self.corners(along, across)
        return Grid(self.panel, table, left, top, right - left, bottom - top)

    def target(self, along: Span, across: Span, target: Each, name: Each) -> None:
        self.panel.targets(*self.corners(along, across), target, name)

    def overlay(self, link: str, is_pinned: bool) -> "Canvas":
        return replace(self, panel=self.panel.overlay(link, is_pinned))

    def actor(self, moves: Sequence[float] | np.ndarray, opacities: Sequence[float]) -> "Canvas":
        poses = [Pose(seen, *self.at(move, 0)) for move, seen in zip(moves, opacities, strict=True)]
        return replace(self, panel=self.panel.actor(poses))
