"""Draws controls from their data."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import streamlit as st

from core.sources import saved
from core.stage import settings
from core.stage.controls import (
    Button,
    Columns,
    Control,
    Controls,
    Entry,
    Fetch,
    FileBox,
    Look,
    Menu,
    Note,
    Pick,
    Row,
    SaveModel,
)
from core.stage.setting import Setting, Value
from core.stage.sheet import Sheet
from ui import state
from ui.workspace import host
from ui.workspace.own_training import own_files

from .download import download_button
from .editor import show_sheet
from .file_box import file_box


def bound(key: str, value: Value, store: Callable[[Value], None]) -> dict[str, Any]:
    """The arguments that make a widget show `value` and hand its changes to `store`."""
    # Only when needed: a value sent to the browser replaces whatever is being typed there.
    if state.page_is_new() or st.session_state.get(key) != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: store(st.session_state[key])}


def bound_to(setting: Setting[Value], value: Value) -> dict[str, Any]:
    return bound(setting.name, value, partial(state.put, setting))


def buttons(setting: Setting[Any], labelled: bool = True) -> None:
    """For a setting that belongs to no scene."""
    own = Controls(state.values())
    own.buttons(setting, labelled)
    show(own.all)


def show(controls: Iterable[Control], stretch: bool = False) -> None:
    for control in controls:
        match control:
            case Pick():
                _pick(control, stretch)
            case Entry(setting, str(text)):
                st.text_input(setting.label, **bound_to(setting, text))
            case Entry(setting, number):
                lowest, highest = (
                    (setting.allowed or [number])[0],
                    (setting.allowed or [number])[-1],
                )
                st.number_input(setting.label, lowest, highest, **bound_to(setting, number))
            case Button(label, key, change, primary, disabled):
                st.button(
                    label,
                    key,
                    on_click=state.apply,
                    args=(change,),
                    disabled=disabled,
                    type="primary" if primary else "secondary",
                    width="stretch" if stretch else "content",
                )
            case Menu(label, key, changes):
                st.menu_button(label, list(changes), key=key, on_click=_choose, args=(control,))
            case Note(markdown, is_aside=True):
                st.caption(markdown, width="content")
            case Note(markdown):
                st.markdown(markdown, width="stretch")
            case Sheet():
                show_sheet(control)
            case Fetch(name, called):
                download_button(name, called)
            case SaveModel(model, key):
                data, name = partial(saved.to_bytes, model), f"{model.name}.zip"
                st.download_button(
                    "Download", data, name, "application/zip", key, on_click="ignore"
                )
            case FileBox.TREEBANK:
                file_box("Score live on a CoNLL-U file", "treebank_file", host.take_treebank)
                if host.host().upload.sentences:
                    st.button("Forget the file", on_click=host.forget_treebank)
            case FileBox.OWN_DATA:
                file_box("A treebank, a text or a saved model", "own_file", _take_own_file)
            case Row(inner, framed):
                with st.container(horizontal=True, vertical_alignment="center", border=framed):
                    show(inner)
            case Columns(inner):
                for start, column in enumerate(st.columns(2, gap="xsmall")):
                    with column:
                        show(inner[start::2])


def _pick(pick: Pick, stretch: bool) -> None:
    label, values = pick.setting.label, list(pick.names)
    common: dict[str, Any] = bound_to(pick.setting, pick.value) | {
        "format_func": pick.names.__getitem__,
        "label_visibility": "visible" if pick.labelled else "collapsed",
        "disabled": pick.disabled,
    }
    # The browser keeps a menu's old label for as long as it is sent no value.
    shown, last = pick.names.get(pick.value), f"shown_{pick.setting.name}"
    if pick.look is Look.MENU and st.session_state.get(last) != shown:
        st.session_state[last], st.session_state[pick.setting.name] = shown, pick.value
    match pick.look:
        case Look.BUTTONS:
            st.segmented_control(
                label, values, required=True, width="stretch" if stretch else "content", **common
            )
        case Look.LIST:
            st.radio(label, values, **common)
        case Look.MENU:
            st.selectbox(label, values, **common)
        case Look.SLIDER:
            st.select_slider(label, values, width=260, **common)


def _choose(menu: Menu) -> None:
    if change := menu.changes.get(st.session_state[menu.key]):
        state.apply(change)


def _take_own_file(name: str, data: bytes) -> None:
    if slot := own_files().take(name, data):
        state.put(settings.MODEL, slot)
