"""One tab's settings, kept in the session and mirrored in the URL.

Streamlit's `persist_state` keeps only what a widget holds, and a chart's click sets values that
none does. Its URL binding is not used because it discards a bad value without saying so.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

import streamlit as st

from core.errors import InputError
from core.stage import settings
from core.stage.catalogue import page_of, setting_named
from core.stage.choice import clamped, past_the_model
from core.stage.markdown import literal
from core.stage.setting import LONGEST_TEXT, Change, Setting, Value, Values
from ui.workspace.host import carry_out, host

_SCENE = "scene"
_LONGEST_IN_URL = 16_000  # servers refuse a much longer address, and a reload would then fail
_ALWAYS_IN_URL = {s.name: s.default for s in settings.EVERYWHERE if s.always_in_url}


@dataclass
class _State:
    values: dict[str, Any] = field(default_factory=dict)  # less those at their default
    scenes: dict[str, str] = field(default_factory=dict)  # by page
    page: str = ""
    page_is_new: bool = True
    url: dict[str, str] = field(default_factory=dict)  # as last written
    changed_by_viewer: bool = False
    destination: str = ""  # a page to switch to


def _state() -> _State:
    state: _State = st.session_state.setdefault("state", _State())
    return state


def values() -> Values:
    return _state().values


def get(setting: Setting[Value]) -> Value:
    return setting.within(values())


def put(setting: Setting[Value], value: Value) -> None:
    if setting.allowed is not None and value not in setting.allowed:
        return  # an emptied number box
    if value != get(setting):
        forget(*setting.resets, setting)
    if value != setting.default:
        _state().values[setting.name] = value[:LONGEST_TEXT] if isinstance(value, str) else value
    _state().changed_by_viewer = True


def apply(change: Change) -> None:
    for setting, value in change.values.items():
        put(setting, value)
    if change.command:
        carry_out(change.command)
    if change.scene:
        # In a lesson, a scene of the step's own page opens within the step.
        is_here = page_of(change.scene) == page_of(scene())
        go_to(page() if is_here else page_of(change.scene), change.scene)


def forget(*each: Setting[Any]) -> None:
    for setting in each:
        _state().values.pop(setting.name, None)


def scene() -> str:
    return _state().scenes[_state().page]


def put_scene(name: str) -> None:
    state = _state()
    state.scenes[state.page] = name
    state.changed_by_viewer = True


def put_screen(page: str, scene: str, values: Values) -> None:
    """Every setting that `values` does not name goes back to its default."""
    state = _state()
    state.values, state.scenes[page] = clamped(values, host()), scene
    state.changed_by_viewer = True


def go_to(page: str, scene: str | None = None) -> None:
    """For a callback, from which Streamlit cannot switch pages. The settings go along."""
    state = _state()
    state.destination, state.changed_by_viewer = page, True
    if scene:
        state.scenes[page] = scene


def take_destination() -> str:
    state = _state()
    destination, state.destination = state.destination, ""
    return "" if destination == state.page else destination


def page() -> str:
    return _state().page


def is_knob_turn() -> bool:
    """Whether the viewer changed a setting, and stayed in the scene."""
    state = _state()
    return state.changed_by_viewer and not state.page_is_new and state.url.get(_SCENE) == scene()


def fits_in_url(value: object) -> bool:
    return len(quote(str(value), errors="replace")) <= _LONGEST_IN_URL


def page_is_new() -> bool:
    return _state().page_is_new


def read_url(page: str, scenes: Sequence[str]) -> list[str]:
    """Adopts the URL if it is news: a link, a reload, or Back. Returns each bad value in it."""
    state = _state()
    state.page_is_new, state.page = state.page != page, page
    state.scenes.setdefault(page, scenes[0])
    url = st.query_params.to_dict()
    if state.changed_by_viewer or not url or url == state.url:
        state.values = clamped(state.values, host())
        return []
    state.values, bad = {}, []
    for name, written in url.items():
        is_scene = name == _SCENE
        setting = Setting(name, "", scenes[0], scenes) if is_scene else setting_named(name, page)
        try:
            if setting and (value := setting.parse(written[:LONGEST_TEXT])) != setting.default:
                state.values[name] = value
        except InputError:
            bad.append(name)
    for too_large, _ in list(past_the_model(state.values, host())):
        bad.append(too_large.name)
        forget(too_large)
    state.scenes[page] = state.values.pop(_SCENE, scenes[0])
    return [literal(f"{name}={url[name][:40]}") for name in bad]


def write_url() -> None:
    state = _state()
    written = {_SCENE: scene(), **_ALWAYS_IN_URL, **state.values}
    state.url = {name: str(value) for name, value in written.items() if fits_in_url(value)}
    if st.query_params.to_dict() != state.url:
        st.query_params.from_dict(state.url)
    state.changed_by_viewer = False
