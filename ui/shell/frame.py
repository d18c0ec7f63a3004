"""What surrounds every scene: the menus, the sentence box, the sidebar and messages."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import streamlit as st

from core.stage import Change, Scene, Setting, settings
from core.stage.catalogue import default_scene, scene_named, scenes_of
from core.stage.examples import EXAMPLES
from core.stage.markdown import rendered
from core.stage.view import View
from ui import actions, state
from ui.internals import session_id
from ui.shell import browser, menus, share, turns
from ui.shell.navigation import LESSONS, TITLES, ensure_navigation, script_of
from ui.widgets import controls
from ui.widgets.result import apply_soon, keep_drawing, show_method, show_result
from ui.workspace.line import TELL_SECONDS
from ui.workspace.viewer import viewer_with

_HEAD_START_SECONDS = 0.06


@dataclass(frozen=True)
class PageParts:
    """What differs between a page of scenes and a lesson."""

    strip: str  # HTML, above the scene
    result: Callable[[View], None] = show_result
    side: Callable[[], None] = lambda: None
    keys: Mapping[str, str] = field(default_factory=dict)
    role: str = ""
    is_covered: bool = False  # then its own controls are too


def show_page(page: str) -> None:
    scenes = scenes_of(page)
    with entered(page, list(scenes), default_scene(page)):
        state.forget(settings.LESSON, settings.SLIDE, settings.ANSWER)
        show_scene(scenes[state.scene()], PageParts(menus.tabs(page, scenes)))


@contextmanager
def entered(
    page: str, scenes: Sequence[str], unnamed: str, verbs: actions.Verbs | None = None
) -> Iterator[None]:
    """Every page is drawn within this. `unnamed` is the scene of a link that names none."""
    turns.share_the_processor()
    ensure_navigation()
    own = state.tab()
    state.note_arrival()
    actions.carry_out({**_VERBS, **share.VERBS, **(verbs or {})})
    destination, own.destination = own.destination, ""
    if destination not in ("", page):
        st.switch_page(script_of(destination))
    browser.load()
    state.read_url(page, scenes, unnamed)
    state.viewer().note_run(session_id(), state.is_presenting())
    with actions.faults_as_messages():
        yield
    if trouble := state.viewer().folder.trouble:
        own.messages.append(trouble)
    with st.container(key="messages"):
        for message in own.messages:
            st.warning(message)
    state.write_url()
    own.messages, own.download = [], None
    turns.preload_shelf()


def show_scene(scene: Scene, parts: PageParts) -> None:
    """The chart is sent ahead of the controls, whose old copies stay on screen meanwhile."""
    own = state.tab()
    with st.container(key="screen"):
        shell, bar, result = (
            st.container(),
            st.container(key="scene_bar", horizontal=True, vertical_alignment="center"),
            st.container(key="result"),
        )
    with turns.turn_at(scene, _tell_place) as line:
        view = own.sharing or turns.current_view(scene)
        own.clicks = view.clicks
        with result:
            if view.is_live and not own.sharing:
                keep_drawing(scene, view, parts.result)
            else:
                with st.container():  # as a live one has, or both would show for a moment
                    parts.result(view)
        if state.is_knob_turn() and (state.is_presenting() or not line.is_waited_for):
            time.sleep(_HEAD_START_SECONDS)  # or the browser would redraw every control first
        with shell:
            _show_top(scene, view, parts)
        if not parts.is_covered:
            with bar:
                st.html(f"<h1>{rendered(view.heading)}</h1>")
                controls.show(view.bar.all)
            with result if view.answer_is_a_task else st.container():
                controls.show(view.below.all)
            if state.get(settings.CODE) == "shown":
                show_method(view, scene.code)
        with st.sidebar:
            parts.side()
            controls.show([*view.knobs, *view.side.all], stretch=True)
    if view.tick and not own.sharing:
        apply_soon(view.tick)
    if own.sharing:
        share.show_dialog(view)


def _show_top(scene: Scene, view: View, parts: PageParts) -> None:
    footer = "" if parts.is_covered else menus.footer(view, scene.part)
    show_shell(menus.strip(parts.strip, view) + footer, {"p": "present", **parts.keys}, parts.role)
    if view.has_sentence_box:
        text = controls.bound_to(settings.TEXT, state.get(settings.TEXT))
        st.text_input(
            "Sentence", label_visibility="collapsed", placeholder="Type a sentence", **text
        )


def show_shell(html: str, keys: Mapping[str, str], role: str = "") -> None:
    browser.show_shell(menus.pages("p" in keys) + html, {"r": "script", **keys}, role)


def _tell_place(place: int) -> None:
    st.toast(f"Others are being served. You are number {place} in line.", duration=TELL_SECONDS)


def _open_page(page: str) -> None:
    if page in TITLES:
        state.forget(settings.SLIDE)
        state.go_to(page)


def _click(target: str) -> None:
    if change := state.tab().clicks.change_for(target):
        state.apply(change)


def _return_to_script(_: str) -> None:
    lesson, slide = state.tab().script
    if slide:
        place = {settings.LESSON.name: lesson, settings.SLIDE.name: slide}
        state.put_screen(LESSONS, "steps", state.tab().values | place)


def _adopt_cookie(token: str) -> None:
    """Two tabs that a new browser opened at once must become one viewer."""
    state.tab().token = viewer_with(token).token


def _switch(setting: Setting[str]) -> None:
    first, second = setting.allowed or ()
    state.put(setting, second if state.get(setting) == first else first)


_VERBS: actions.Verbs = {
    "page": _open_page,
    "scene": lambda name: state.apply(Change(scene=scene_named(name).name)),
    "example": lambda index: state.put(settings.TEXT, EXAMPLES[int(index)]),
    "mark": _click,
    "script": _return_to_script,
    "narrow": lambda answer: setattr(state.tab(), "is_narrow", answer == "true"),
    "cookie": _adopt_cookie,
    "present": lambda _: _switch(settings.PRESENTER),
    "method": lambda _: _switch(settings.CODE),
}
