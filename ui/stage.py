"""What a scene puts on screen: controls, chart, takeaway and method.

A scene only fills its stage, and the frame shows it afterwards. The browser redraws the whole page
for each batch of elements that it gets, so it is quicker to compute first and send all at once.
A filled stage is also what an export or a handout is made from.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from charts.figure import Figure
from charts.style import Palette

from . import controls, state
from .chart import OnClick, show_chart
from .markdown import literal
from .models import Choice
from .settings import Setting, Value


@dataclass(frozen=True)
class Numbers:
    """A chart's numbers to take away."""

    tables: Mapping[str, Any]  # each is anything that makes a DataFrame
    snippet: str  # Python that sets a variable named like the first table


class Controls:
    """One place for controls. A method that adds a setting's control returns its value."""

    def __init__(self, **button_style: Any) -> None:
        self.chosen: list[tuple[Setting[Any], str]] = []  # with each one's value in words
        self._elements: list[Callable[[], object]] = []
        self._button_style = button_style

    def add(self, element: Callable[..., object], *args: Any, **kwargs: Any) -> None:
        self._elements.append(partial(element, *args, **kwargs))

    def buttons(self, setting: Setting[Value], **style: Any) -> Value:
        self.add(controls.buttons, setting, **self._button_style | style)
        return self._value_of(setting)

    def listed(self, setting: Setting[Value]) -> Value:
        self.add(controls.listed, setting)
        return self._value_of(setting)

    def whole_number(self, setting: Setting[int]) -> int:
        self.add(controls.whole_number, setting)
        return self._value_of(setting)

    def menu(self, setting: Setting[Value], names: Mapping[Value, str], value: Value) -> None:
        self.add(controls.menu, setting, names, value)
        self.chosen.append((setting, names[value]))

    def menus(self, *each: Setting[Any]) -> list[Any]:
        """Two to a row, where there are many."""
        self.add(controls.menus, each)
        return [self._value_of(setting) for setting in each]

    def show(self) -> None:
        for element in self._elements:
            element()

    def _value_of(self, setting: Setting[Value]) -> Value:
        self.chosen.append((setting, setting.shown(state.get(setting))))
        return state.get(setting)


class Stage:
    def __init__(self, name: str, question: str, palette: Palette, choice: Choice) -> None:
        self.name, self.question, self.palette, self.choice = name, question, palette, choice
        self._heading = question  # as Markdown
        self.bar = Controls()  # beside the question
        self.side = Controls(width="stretch")  # in the sidebar
        self.below = Controls()  # under the takeaway
        self.figure: Figure | None = None
        self.said = self.formula = self.explanation = ""
        self.fault = ""  # why there is no chart
        self.source = ""  # where the numbers come from, if not from the chosen model
        self.model_line = ""  # for a scene that makes its own models
        self.is_live = False  # it is drawn again every moment, until this is False
        self.in_link: dict[str, Any] = {}  # what a link needs beyond the viewer's settings
        self.numbers: Callable[[], Numbers] | None = None  # called only on request
        self._on_click: OnClick | None = None
        self._message: Callable[[], object] | None = None

    def chart(self, figure: Figure, on_click: OnClick | None = None) -> None:
        """`on_click` gets the fields of the clicked mark."""
        self.figure, self._on_click = figure, on_click

    def ask(self, question: str, *quoted: str) -> None:
        """Each {} in the question stands for some of the viewer's own words."""
        self.question = question.format(*(f"“{words}”" for words in quoted))
        self._heading = question.format(*map(literal, quoted))

    def takeaway(self, sentence: str) -> None:
        self.said = sentence

    def method(self, formula: str, text: str) -> None:
        self.formula, self.explanation = self.coloured(formula), text

    def coloured(self, formula: str) -> str:
        """Gives `@Q{...}`, `@K{...}` and `@V{...}` the colours of query, key and value."""
        for role, colour in self.palette.roles.items():
            formula = formula.replace(f"@{role}", rf"\textcolor{{{colour}}}")
        return formula

    def message(self, kind: Callable[[str], object], text: str, fault: str = "") -> None:
        self._message, self.fault = partial(kind, text), fault or text

    def show_bar(self) -> None:
        with st.container(key="scene_bar", horizontal=True, vertical_alignment="center"):
            st.subheader(self._heading, anchor=False, width="stretch")
            self.bar.show()

    def show_chart(self) -> None:
        if self.figure:
            show_chart(self.figure, self.name, self.question, self._on_click)

    def show_result(self) -> None:
        """The takeaway comes straight after the chart, which is how the style sheet finds it."""
        self.show_chart()
        if self.said:
            st.markdown(self.said)
        if self._message:
            self._message()

    def show_method(self) -> None:
        if self.formula:
            # Two elements, so that a change of wording does not typeset the formula again.
            st.markdown(f"$$\n{self.formula}\n$$")
            st.markdown(self.explanation)
