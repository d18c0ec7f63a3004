"""The part of the screen that a scene fills: question, controls, chart, takeaway, method."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from charts.figure import CLICK, CLICK_ROUND, Figure
from charts.style import Palette

from . import theme

OnClick = Callable[[dict[str, Any]], None]


class Stage:
    def __init__(self, name: str, question: str) -> None:
        self._name = name
        self._question = question
        self.palette: Palette = theme.palette()
        self.controls: DeltaGenerator = st.container(
            key="scene_bar", horizontal=True, vertical_alignment="center"
        )
        self.controls.subheader(question, anchor=False, width="stretch")

    def chart(self, figure: Figure, on_click: OnClick | None = None) -> None:
        """`on_click` gets the fields of the clicked mark."""
        key, datasets = f"chart_{self._name}", figure.datasets
        clicks: dict[str, Any] = {}
        if on_click:
            round_ = {CLICK_ROUND: st.session_state.get(CLICK_ROUND, 0)}
            datasets = {name: table.assign(**round_) for name, table in datasets.items()}
            clicks = {"on_select": lambda: _report_click(key, on_click), "selection_mode": CLICK}
        st.container(key="main_chart").vega_lite_chart(
            spec=figure.spec | {"datasets": datasets},
            theme=None,
            width="content",
            key=key,
            alt=self._question,
            **clicks,
        )

    def takeaway(self, sentence: str) -> None:
        st.container(key="takeaway").markdown(sentence)

    def method(self, formula: str, text: str) -> None:
        """In `formula`, `@Q{...}` and `@K{...}` take the query's and the key's colours."""
        for marker, colour in (("@Q", self.palette.query), ("@K", self.palette.key)):
            formula = formula.replace(marker, rf"\textcolor{{{colour}}}")
        st.container(key="method").markdown(f"$$\n{formula}\n$$\n\n{text}")


def _report_click(key: str, on_click: OnClick) -> None:
    st.session_state[CLICK_ROUND] = st.session_state.get(CLICK_ROUND, 0) + 1
    for mark in st.session_state[key]["selection"].get(CLICK) or ():
        on_click(mark)
