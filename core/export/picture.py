"""A View as one picture: its figure, between its question and its words."""

import textwrap
from dataclasses import replace

from ..plot.figure import Figure
from ..plot.panel import Panel
from ..stage.markdown import plain, plain_maths
from ..stage.view import View

_MARGIN, _NARROWEST, _LETTER = 20, 700, 0.52


def captioned(view: View) -> Figure:
    assert view.figure
    inner, panel = view.figure, Panel(view.palette)
    width, y = max(inner.width, _NARROWEST), _MARGIN / 2

    def write(text: str, size: int, bold: bool = False) -> None:
        nonlocal y
        for line in textwrap.wrap(text, int(width / (_LETTER * size))):
            y += 1.3 * size
            panel.texts(_MARGIN, y - size / 2, line, size=size, bold=bold, align="left")

    write(view.question, 24, bold=True)
    write(plain(view.answer), 18, bold=True)
    write(plain(view.evidence), 18)
    moved = f'<g transform="translate({_MARGIN + (width - inner.width) / 2} {y + _MARGIN / 2})">'
    y += inner.height + _MARGIN
    write(plain_maths(view.working), 20)
    write(view.origin, 14)
    marks = f"{moved}{inner.marks}</g>{panel.svg}"
    return replace(inner, width=width + 2 * _MARGIN, height=round(y + _MARGIN), marks=marks)
