"""Sends a figure to the browser, and reports the clicks on it."""

from typing import Any

import pyarrow as pa
import streamlit as st

from core.plot.figure import CLICK, CLICK_ROUND, Dataset
from core.stage.setting import Clicks
from core.stage.view import View
from ui import state


def show_chart(view: View) -> None:
    if not (figure := view.figure):
        return
    key, constants, clicks = f"chart_{view.name}", {}, dict[str, Any]()
    if view.clicks:
        constants[CLICK_ROUND] = st.session_state.get(CLICK_ROUND, 0)
        clicks = {"on_select": lambda: _report_click(key, view.clicks), "selection_mode": CLICK}
    datasets = {name: _arrow(table, constants) for name, table in figure.datasets.items()}
    st.vega_lite_chart(
        spec=figure.spec | {"datasets": datasets},
        theme=None,
        width="content",
        key=key,
        alt=view.description,
        **clicks,
    )


def _arrow(table: Dataset, constants: dict[str, int]) -> pa.Table:
    """Quicker than Streamlit's own conversion, which also describes the index."""
    columns = {name: pa.array(getattr(column, "array", column)) for name, column in table.items()}
    rows = len(next(iter(columns.values())))
    return pa.table(columns | {name: pa.repeat(n, rows) for name, n in constants.items()})


def _report_click(key: str, clicks: Clicks) -> None:
    st.session_state[CLICK_ROUND] = st.session_state.get(CLICK_ROUND, 0) + 1
    for mark in st.session_state[key]["selection"].get(CLICK) or ():
        target = next((value for field, value in mark.items() if field != CLICK_ROUND), None)
        if change := clicks.get(str(target)):
            state.apply(change)
