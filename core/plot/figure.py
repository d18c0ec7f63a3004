"""Panels side by side, as one SVG.

It is drawn here and not by a chart library, so that the browser has only to put it on the page. The
app, a notebook, a handout and a saved picture then all show the very same drawing.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from .panel import Panel

FONT = "'Source Sans', sans-serif"
_MARGIN = 6
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Figure:
    width: int
    height: int
    background: str
    marks: str  # SVG elements
    least_scale: float = 0.75  # at which its type can be read. On a phone it then scrolls
    walk: Sequence[str] = ()  # a sentence for each step that Play goes through

    @cached_property
    def svg(self) -> str:
        size = f'width="{self.width}" height="{self.height}"'
        kind = "marks tall" if self.height > self.width else "marks"
        return _NOT_IN_XML.sub(
            "",
            f'<svg xmlns="http://www.w3.org/2000/svg" class="{kind}" {size} '
            f'viewBox="0 0 {self.width} {self.height}" font-family="{FONT}" text-anchor="middle" '
            f'style="--least: {self.least_scale * self.width:.0f}px" '
            'stroke-linecap="round" stroke-linejoin="round" image-rendering="optimizeSpeed">'
            f'<rect {size} fill="{self.background}"/>{self.marks}</svg>',
        )


def figure(
    *columns: Panel | Sequence[Panel], spacing: int = 26, walk: Sequence[str] = ()
) -> Figure:
    """Side by side, with their tops level. The panels of a sequence stand one above the other."""
    stacks = [[column] if isinstance(column, Panel) else column for column in columns]
    level = _MARGIN + max(stack[0].lift - stack[0].box[1] for stack in stacks)
    groups, right, bottom = [], float(_MARGIN - spacing), 0.0
    for stack in stacks:
        boxes = [panel.box for panel in stack]
        x, end = right + spacing - min(box[0] for box in boxes), level - stack[0].lift + boxes[0][1]
        for panel, (_, top, _, below) in zip(stack, boxes, strict=True):
            groups.append(f'<g transform="translate({x:.0f} {end - top:.0f})">{panel.svg}</g>')
            end += below - top + 4
        right, bottom = x + max(box[2] for box in boxes), max(bottom, end)
    background = stacks[0][0].palette.background
    return Figure(round(right + _MARGIN), round(bottom + 2), background, "".join(groups), walk=walk)
