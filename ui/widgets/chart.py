"""Sends a figure to the browser, and reports the clicks on it."""

import streamlit as st

from core.stage.setting import Clicks
from core.stage.view import View
from ui import state
from ui.internals import static

_SCRIPT, _KEY = static("chart.js"), "chart"


def show_chart(view: View) -> None:
    if not (figure := view.figure):
        return
    clicks = view.clicks  # and not the View, which may hold a large trace
    st.components.v2.component(_KEY, js=_SCRIPT, isolate_styles=False)(
        key=_KEY,
        data={"svg": figure.svg, "description": view.description, "walk": list(figure.walk)},
        on_clicked_change=lambda: _report_click(clicks),
    )


def _report_click(clicks: Clicks) -> None:
    if change := clicks.change_for(str(st.session_state[_KEY].get("clicked"))):
        state.apply(change)
