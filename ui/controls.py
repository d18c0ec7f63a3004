"""Widgets made from the table of settings."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

from . import state
from .settings import Setting, Value


def bound(key: str, value: Value, store: Callable[[Value], None]) -> dict[str, Any]:
    """The arguments that make a widget show `value` and hand its changes to `store`."""
    # Only when needed: a value sent to the browser replaces whatever is being typed there.
    if state.page_is_new() or st.session_state.get(key) != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: store(st.session_state[key])}


def _bound_to(setting: Setting[Value], value: Value | None = None) -> dict[str, Any]:
    shown = state.get(setting) if value is None else value
    return bound(setting.name, shown, partial(state.put, setting))


def buttons(setting: Setting[Value], options: Sequence[Value] | None = None, **style: Any) -> None:
    options = options or setting.allowed or ()
    st.segmented_control(
        setting.label,
        options,
        format_func=setting.shown,
        required=True,
        **_bound_to(setting),
        **style,
    )


def listed(setting: Setting[Value]) -> None:
    st.radio(setting.label, setting.allowed or (), format_func=setting.shown, **_bound_to(setting))


def whole_number(setting: Setting[int], **style: Any) -> None:
    allowed = setting.allowed or (setting.default,)
    st.number_input(setting.label, allowed[0], allowed[-1], **_bound_to(setting), **style)


def menu(setting: Setting[Value], names: Mapping[Value, str], value: Value, **style: Any) -> None:
    st.selectbox(
        setting.label, names, format_func=names.__getitem__, **_bound_to(setting, value), **style
    )


def text_box(setting: Setting[str], **style: Any) -> None:
    st.text_input(setting.label, **_bound_to(setting), **style)


def menus(each: Sequence[Setting[Any]]) -> None:
    columns = st.columns(2, gap="xsmall")
    for index, setting in enumerate(each):
        with columns[index % 2]:
            menu(setting, {v: setting.shown(v) for v in setting.allowed or ()}, state.get(setting))


def slider(setting: Setting[int], stops: Sequence[int], value: int) -> None:
    st.select_slider(
        setting.label, stops, label_visibility="collapsed", width=260, **_bound_to(setting, value)
    )
