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


class Controls:
    """One place for controls. A method that adds a setting's control returns its value."""

    def __init__(self, **button_style: Any) -> None:
        self._elements: list[Callable[[], object]] = []
        self._button_style = button_style

    def add(self, element: Callable[..., object], *args: Any, **kwargs: Any) -> None:
        self._elements.append(partial(element, *args, **kwargs))

    def buttons(self, setting: Setting[Value], **style: Any) -> Value:
        self.add(controls.buttons, setting, **self._button_style | style)
        return state.get(setting)

    def listed(self, setting: Setting[Value]) -> Value:
        self.add(controls.listed, setting)
        return state.get(setting)

    def whole_number(self, setting: Setting[int]) -> int:
        self.add(controls.whole_number, setting)
        return state.get(setting)

    def show(self) -> None:
        for element in self._elements:
            element()


class Stage:
    def __init__(self, name: str, question: str) -> None:
        self._name = name
        self._question = question
        self._body: list[Callable[[], object]] = []
        self.bar = Controls()  # beside the question
        self.side = Controls(width="stretch")  # in the sidebar
        self.palette = theme.palette()

    def chart(self, figure: Figure, on_click: OnClick | None = None) -> None:
        """`on_click` gets the fields of the clicked mark."""
        self._body.append(partial(show_chart, figure, self._name, self._question, on_click))

    def takeaway(self, sentence: str) -> None:
        """Comes straight after the chart, which is how the style sheet finds it."""
        self._body.append(partial(st.markdown, sentence))

    def method(self, formula: str, text: str) -> None:
        # Two elements, so that a change of wording does not typeset the formula again.
        typeset = f"$$\n{self.coloured(formula)}\n$$"
        self._body += [partial(st.markdown, typeset), partial(st.markdown, text)]

    def coloured(self, formula: str) -> str:
        """Gives `@Q{...}`, `@K{...}` and `@V{...}` the colours of query, key and value."""
        for role, colour in self.palette.roles.items():
            formula = formula.replace(f"@{role}", rf"\textcolor{{{colour}}}")
        return formula

    def message(self, kind: Callable[[str], object], text: str) -> None:
        self._body.append(partial(kind, text))

    def show(self) -> None:
        with st.container(key="scene_bar", horizontal=True, vertical_alignment="center"):
            st.subheader(self._question, anchor=False, width="stretch")
            self.bar.show()
        for element in self._body:
            element()
