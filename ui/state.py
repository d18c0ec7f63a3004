"""One tab's settings, kept in the session and mirrored in the URL.

Streamlit's `persist_state` keeps only what a widget holds, and a chart's click sets values that
none does. Its URL binding is not used because it discards a bad value without saying so.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

import streamlit as st

from core.errors import InputError
from core.stage import settings
from core.stage.catalogue import page_of, setting_named
from core.stage.changes import changed
from core.stage.choice import clamped, past_the_model
from core.stage.host import Host
from core.stage.markdown import literal
from core.stage.setting import LONGEST_TEXT, Change, Clicks, Setting, Value, Values
from core.stage.view import View
from ui.internals import session_value
from ui.workspace.host import carry_out, host_of
from ui.workspace.viewer import COOKIE, Viewer, viewer_with

_SCENE = "scene"
_LONGEST_IN_URL = 16_000  # servers refuse a much longer address, and a reload would then fail
_ALWAYS_IN_URL = {s.name: s.default for s in settings.EVERYWHERE if s.always_in_url}


@dataclass
class Tab:
    token: str  # its viewer's
    values: dict[str, Any] = field(default_factory=dict)  # less those at their default
    scenes: dict[str, str] = field(default_factory=dict)  # by page
    page: str = ""
    is_narrow: bool = False
    page_is_new: bool = True
    url: dict[str, str] = field(default_factory=dict)  # as last written
    changed_by_viewer: bool = False
    has_acted: bool = False  # then the URL that came along may be from before the last run
    destination: str = ""  # a page to switch to
    clicks: Clicks = field(default_factory=Clicks)  # of the figure on screen
    sharing: View | None = None  # the screen stands still while Share is open
    added: str = ""  # what Share last said of adding it to a lesson
    # What the viewer did, and this run is yet to carry out
    edits: list[Callable[[], None]] = field(default_factory=list)
    presses: list[Callable[[], None] | str] = field(default_factory=list)
    is_behind: bool = False  # the browser sent this before it had seen the last run's end
    overwritten: dict[str, list[Any]] = field(
        default_factory=dict
    )  # what it may still show, by key
    last_press: float = 0  # by the browser's clock
    messages: list[str] = field(default_factory=list)  # as Markdown, for the top of the page
    download: dict[str, str] | None = None
    script: tuple[str, int] = ("", 0)  # the lesson and step that R returns to
    step_id: str = ""  # of the step on show, or being edited


def tab() -> Tab:
    if not session_value("tab"):
        found = viewer_with(st.context.cookies.get(COOKIE))
        found.folder.note_visit()
        st.session_state["tab"] = Tab(found.token)
    own: Tab = session_value("tab")
    return own


def viewer() -> Viewer:
    return viewer_with(tab().token)


def host() -> Host:
    return host_of(viewer(), tab().is_narrow)


def get(setting: Setting[Value]) -> Value:
    return setting.within(tab().values)


def put(setting: Setting[Value], value: Value) -> None:
    apply(Change({setting: value}))


def apply(change: Change) -> None:
    tab().values, tab().changed_by_viewer = changed(tab().values, change.values, host()), True
    if change.command:
        carry_out(change.command, viewer())
    if change.scene:
        # In a lesson, the scene opens within the step.
        go_to(tab().page if get(settings.SLIDE) else page_of(change.scene), change.scene)


def forget(*each: Setting[Any]) -> None:
    for setting in each:
        tab().values.pop(setting.name, None)


def is_presenting() -> bool:
    return get(settings.PRESENTER) == "on"


def scene() -> str:
    return tab().scenes[tab().page]


def put_screen(page: str, scene: str, values: Values) -> None:
    """Every setting that `values` does not name goes back to its default."""
    tab().values = clamped(values, host())
    go_to(page, scene)


def go_to(page: str, scene: str = "") -> None:
    """The settings go along."""
    tab().destination, tab().changed_by_viewer = page, True
    if scene:
        tab().scenes[page] = scene


def is_knob_turn() -> bool:
    """Whether the viewer changed a setting, and stayed in the scene."""
    return tab().changed_by_viewer and not tab().page_is_new and tab().url.get(_SCENE) == scene()


def fits_in_url(value: object) -> bool:
    return len(quote(str(value), errors="replace")) <= _LONGEST_IN_URL


def note_arrival() -> None:
    """Notes whether the browser had yet to catch up with the last run.

    A run ends by writing the URL, so an older one shows that. The widgets can lag behind the URL
    too, and their old values then arrive as changes beside the one that the viewer made.
    """
    own = tab()
    has_several = len(own.edits) + len(own.presses) > 1
    own.is_behind = own.changed_by_viewer or has_several or st.query_params.to_dict() != own.url
    if not own.is_behind:
        own.overwritten = {}


def read_url(page: str, scenes: Sequence[str], unnamed: str) -> None:
    """Adopts the URL if it is news: a link, a reload, or Back. A bad value gets a message."""
    own, url = tab(), st.query_params.to_dict()
    own.page_is_new, own.page = own.page != page, page
    is_old_news = (url == own.url or own.has_acted) and not own.page_is_new
    if own.changed_by_viewer or not url or is_old_news:
        own.scenes.setdefault(page, scenes[0] if own.changed_by_viewer else unnamed)
        own.values = clamped(own.values, host())
        return
    own.values, own.sharing, own.step_id, bad = {}, None, "", []
    for name, written in url.items():
        setting = Setting(name, "", "", scenes) if name == _SCENE else setting_named(name, page)
        try:
            if setting and (value := setting.parse(written[:LONGEST_TEXT])) != setting.default:
                own.values[name] = value
        except InputError:
            bad.append(name)
    for too_large, _ in list(past_the_model(own.values, host())):
        bad.append(too_large.name)
        forget(too_large)
    own.scenes[page] = own.values.pop(_SCENE, unnamed)
    if bad:
        named = ", ".join(literal(f"{name}={url[name][:40]}") for name in bad)
        own.messages.append(f"Not valid in this link, so the default is used: {named}.")


def write_url() -> None:
    own = tab()
    written = {_SCENE: scene(), **_ALWAYS_IN_URL, **own.values}
    own.url = {name: str(value) for name, value in written.items() if fits_in_url(value)}
    if st.query_params.to_dict() != own.url:
        st.query_params.from_dict(own.url)
    own.changed_by_viewer = own.has_acted = False
