"""What a scene puts on screen: controls, chart, takeaway and method.

A scene only fills its stage, and the frame shows it afterwards. The browser redraws the whole page
for each batch of elements that it gets, so it is quicker to compute first and send all at once.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from charts.figure import Figure

from . import controls, state, theme
from .chart import OnClick, show_chart
from .settings import Setting, Value


class Stage:
    def __init__(self, name: str, question: str) -> None:
        self._name = name
        self._question = question
        self._controls: list[Callable[[], object]] = []
        self._body: list[Callable[[], object]] = []
        self.palette = theme.palette()

    def control(self, element: Callable[..., object], *args: Any, **kwargs: Any) -> None:
        """Any Streamlit element, beside the question."""
        self._controls.append(partial(element, *args, **kwargs))

    def buttons(self, setting: Setting[Value], **style: Any) -> Value:
        self.control(controls.buttons, setting, **style)
        return state.get(setting)

    def whole_number(self, setting: Setting[int]) -> int:
        self.control(controls.whole_number, setting)
        return state.get(setting)

    def chart(self, figure: Figure, on_click: OnClick | None = None) -> None:
        """`on_click` gets the fields of the clicked mark."""
        self._body.append(partial(show_chart, figure, self._name, self._question, on_click))

    def takeaway(self, sentence: str) -> None:
        """Comes straight after the chart, which is how the style sheet finds it."""
        self._body.append(partial(st.markdown, sentence))

    def method(self, formula: str, text: str) -> None:
        """In `formula`, `@Q{...}` and `@K{...}` take the query's and the key's colours."""
        for marker, colour in (("@Q", self.palette.query), ("@K", self.palette.key)):
            formula = formula.replace(marker, rf"\textcolor{{{colour}}}")
        # Two elements, so that a change of wording does not typeset the formula again.
        self._body += [partial(st.markdown, f"$$\n{formula}\n$$"), partial(st.markdown, text)]

    def message(self, kind: Callable[[str], object], text: str) -> None:
        self._body.append(partial(kind, text))

    def show(self) -> None:
        with st.container(key="scene_bar", horizontal=True, vertical_alignment="center"):
            st.subheader(self._question, anchor=False, width="stretch")
            for control in self._controls:
                control()
        for element in self._body:
            element()
