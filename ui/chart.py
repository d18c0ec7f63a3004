"""Sends a figure to the browser, and reports the clicks on it."""

from collections.abc import Callable
from typing import Any

import pyarrow as pa
import streamlit as st

from charts.figure import CLICK, CLICK_ROUND, Dataset, Figure

OnClick = Callable[[dict[str, Any]], None]


def show_chart(figure: Figure, name: str, description: str, on_click: OnClick | None) -> None:
    key = f"chart_{name}"
    clicks: dict[str, Any] = {}
    constants = {}
    if on_click:
        constants[CLICK_ROUND] = st.session_state.get(CLICK_ROUND, 0)
        clicks = {"on_select": lambda: _report_click(key, on_click), "selection_mode": CLICK}
    datasets = {name: _arrow(table, constants) for name, table in figure.datasets.items()}
    st.vega_lite_chart(
        spec=figure.spec | {"datasets": datasets},
        theme=None,
        width="content",
        key=key,
        alt=description,
        **clicks,
    )


def _arrow(table: Dataset, constants: dict[str, int]) -> pa.Table:
    """Quicker than Streamlit's own conversion, which also describes the index."""
    columns = {name: pa.array(getattr(column, "array", column)) for name, column in table.items()}
    rows = len(next(iter(columns.values())))
    return pa.table(columns | {name: pa.repeat(n, rows) for name, n in constants.items()})


def _report_click(key: str, on_click: OnClick) -> None:
    st.session_state[CLICK_ROUND] = st.session_state.get(CLICK_ROUND, 0) + 1
    for mark in st.session_state[key]["selection"].get(CLICK) or ():
        on_click(mark)
