"""One viewer's settings, kept in the session and mirrored in the URL.

Streamlit drops widget state and the query string at a page change, so neither can be the store.
Its own URL binding is not used because it discards a bad value without saying so.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

import streamlit as st

import core

from . import settings
from .markdown import literal
from .offered import SHELF, config_of
from .session import session
from .settings import Setting, Value

_SCENE = "scene"
LONGEST_TEXT = 200_000  # characters of one setting: far past any limit, yet a bound on memory
_LONGEST_IN_URL = 16_000  # servers refuse a much longer address, and a reload would then fail


@dataclass
class _State:
    values: dict[str, Any] = field(default_factory=dict)
    scenes: dict[str, str] = field(default_factory=dict)  # by page
    page: str = ""
    page_is_new: bool = True
    url: dict[str, str] = field(default_factory=dict)  # as last written
    changed_by_viewer: bool = False
    destination: str = ""  # a page to switch to


def _state() -> _State:
    state: _State = session().setdefault("state", _State())
    return state


def get(setting: Setting[Value]) -> Value:
    value: Value = _state().values.get(setting.name, setting.default)
    return value


def put(setting: Setting[Value], value: Value) -> None:
    if setting.allowed is not None and value not in setting.allowed:
        return  # an emptied number box, or a click between a chart's marks
    state = _state()
    if value != get(setting):
        for dependent in setting.resets:
            state.values.pop(dependent.name, None)
    state.values[setting.name] = value[:LONGEST_TEXT] if isinstance(value, str) else value
    state.changed_by_viewer = True


def layers_and_heads(side: Mapping[str, Setting[Any]] = settings.SIDE_B) -> tuple[int, int] | None:
    """Of the chosen model. None if it is not on this machine yet."""
    source = get(side["model"])
    config = core.Config(heads=get(side["heads"])) if source == SHELF else config_of(source)
    return (config.layers, config.heads) if config else None


def _past_the_model() -> Iterator[tuple[Setting[int], int]]:
    """Each chosen layer or head that its model does not have, with the last that it does."""
    for side in (settings.SIDE_B, settings.SIDE_A):
        for name, most in zip(("layer", "head"), layers_and_heads(side) or (), strict=False):
            if get(side[name]) > most:
                yield side[name], most


def clamp_to_model() -> None:
    _state().values |= {too_large.name: most for too_large, most in _past_the_model()}


def scene() -> str:
    return _state().scenes[_state().page]


def put_scene(name: str) -> None:
    state = _state()
    state.scenes[state.page] = name
    state.changed_by_viewer = True


def forget(*each: Setting[Any]) -> None:
    for setting in each:
        _state().values.pop(setting.name, None)


def put_screen(page: str, scene: str, values: Mapping[str, Any]) -> None:
    """Every setting that `values` does not name goes back to its default."""
    state = _state()
    state.values, state.scenes[page], state.changed_by_viewer = dict(values), scene, True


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


def changed_values() -> dict[str, Any]:
    """The settings that are not at their default."""
    return {s.name: get(s) for s in settings.ALL if get(s) != s.default}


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
        clamp_to_model()
        return []
    state.values = {}
    scene_setting = Setting(_SCENE, "Scene", scenes[0], scenes)
    bad = []
    for setting in (*settings.ALL, scene_setting):
        if setting.name in url:
            if (value := setting.parse(url[setting.name][:LONGEST_TEXT])) is None:
                bad.append(setting.name)
            else:
                state.values[setting.name] = value
    for too_large, _ in list(_past_the_model()):
        bad.append(too_large.name)
        del state.values[too_large.name]
    state.scenes[page] = state.values.pop(_SCENE, scenes[0])
    return [literal(f"{name}={url[name][:40]}") for name in bad]


def write_url() -> None:
    state = _state()
    written = {
        setting.name: str(value)
        for setting in settings.ALL
        if (value := state.values.get(setting.name, setting.default)) != setting.default
        or setting.always_in_url
    }
    state.url = {_SCENE: scene()} | {
        name: value for name, value in written.items() if fits_in_url(value)
    }
    if st.query_params.to_dict() != state.url:
        st.query_params.from_dict(state.url)
    state.changed_by_viewer = False
