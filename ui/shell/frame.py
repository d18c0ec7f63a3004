"""What surrounds every scene: sidebar, sentence box, model line and bad-input messages."""

import re
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

import streamlit as st
import torch

import core
from core.plot import hover
from core.stage import Scene, settings
from core.stage.catalogue import scenes_of
from core.stage.examples import EXAMPLES
from core.stage.view import View
from ui import state
from ui.internals import static
from ui.lessons.place import return_to_script
from ui.shell import browser
from ui.shell.navigation import ensure_navigation, script_of
from ui.shell.share import share
from ui.widgets import controls
from ui.widgets.result import show_method, show_question, show_result
from ui.widgets.source_code import show_code
from ui.workspace.host import host
from ui.workspace.jobs import CHORES, Checkpoint, Job

_CSS = hover.STYLE + static("style.css")
_STYLE = f"<style>{re.sub(r'(?s)/[*].*?[*]/', '', _CSS)}</style>"
_HEAD_START_SECONDS = 0.15
_LIVE_SECONDS = 0.5  # between redraws of a run in training


@dataclass(frozen=True)
class PageParts:
    """What differs between a page of scenes and a lesson."""

    strip: Callable[[], None]  # above the question
    result: Callable[[View], None] = show_result
    side: Callable[[], None] = lambda: None
    keys: browser.Keys = field(default_factory=dict)


def show_page(page: str) -> None:
    scenes = scenes_of(page)
    bad_values = enter(page, list(scenes))
    state.forget(settings.LESSON, settings.SLIDE, settings.ANSWER)
    show_scene(scenes[state.scene()], bad_values, PageParts(partial(_tabs, page, scenes)))


def enter(page: str, scenes: Sequence[str]) -> list[str]:
    """Every page starts with this. Returns the bad values in its link."""
    _share_the_processor()
    ensure_navigation()
    if destination := state.take_destination():
        st.switch_page(script_of(destination))
    return state.read_url(page, scenes)


def show_scene(scene: Scene, bad_values: Sequence[str], parts: PageParts) -> None:
    """The chart is sent ahead of the controls, whose old copies stay on screen meanwhile."""
    view = current_view(scene)
    over_line = st.container(key="over_model_line")
    st.caption(view.model_line)
    under_line = st.container(key="under_model_line")
    if scene.trains:
        _keep_drawing(scene, view, parts.result)
    else:
        parts.result(view)
    if state.is_knob_turn():
        time.sleep(_HEAD_START_SECONDS)  # or the browser would redraw every control first
    with over_line:
        start({"p": _switch_presenting, **parts.keys})
        wants_to_share = _sentence_row()
    with under_line:
        name_bad_values(bad_values)
        parts.strip()
        show_question(view)
    controls.show(view.below.all)
    if not is_presenting():
        show_method(view)
    if not is_presenting() or state.get(settings.CODE) == "shown":
        show_code(scene.code)
    with st.sidebar:
        parts.side()
        controls.show([*view.knobs, *view.side.all], stretch=True)
    if wants_to_share:
        share(view)
    finish()


def current_view(scene: Scene) -> View:
    return scene.view(state.values(), host(), browser.palette())


def start(keys: browser.Keys) -> None:
    """What stands at the top of every page."""
    st.html(_STYLE)
    browser.show_menu(state.page(), {"r": return_to_script, **keys})


def name_bad_values(bad_values: Sequence[str]) -> None:
    if bad_values:
        st.warning(f"Not valid in this link, so the default is used: {', '.join(bad_values)}.")


def finish() -> None:
    """Every page ends with this."""
    state.write_url()
    _preload_shelf()


def is_presenting() -> bool:
    return state.get(settings.PRESENTER) == "on"


@cache
def _share_the_processor() -> None:
    # The shelf's models are too small to gain from a thread pool, whose idle threads spin and slow
    # the browser on the same laptop.
    torch.set_num_threads(1)
    # Each torch call gives up Python's lock, and by default would wait 5 ms to get it back from
    # another viewer's script.
    sys.setswitchinterval(0.0005)


@cache
def _preload_shelf() -> None:
    """So that no knob waits for the disk. A damaged file is reported when its model is picked."""

    def load_all(checkpoint: Checkpoint) -> None:
        for name in core.shelf()["name"]:
            core.load(name)
            checkpoint()

    Job(CHORES, None, load_all)


def _switch_presenting() -> None:
    state.put(settings.PRESENTER, "off" if is_presenting() else "on")


def _keep_drawing(scene: Scene, first: View, show: Callable[[View], None]) -> None:
    """Only the chart and the takeaway follow a run. When it ends, the whole page does."""
    unshown = [first]

    @st.fragment(run_every=_LIVE_SECONDS if first.is_live else None)
    def live() -> None:
        view = unshown.pop() if unshown else current_view(scene)
        if view is not first and not view.is_live:
            st.rerun()
        show(view)

    with st.container(key="live"):
        live()


def _tabs(page: str, scenes: dict[str, Scene]) -> None:
    st.segmented_control(
        "Scene",
        scenes,
        format_func=lambda name: scenes[name].tab,
        required=True,
        label_visibility="collapsed",
        **controls.bound(f"tabs_{page}", state.scene(), state.put_scene),
    )


def _sentence_row() -> bool:
    """Says whether Share was pressed."""

    def use_example() -> None:
        state.put(settings.TEXT, st.session_state["example"])

    with st.container(key="sentence_row", horizontal=True, wrap=False):
        text = controls.bound_to(settings.TEXT, state.get(settings.TEXT))
        st.text_input(
            "Sentence", label_visibility="collapsed", placeholder="Type a sentence", **text
        )
        st.menu_button("Examples", EXAMPLES, key="example", on_click=use_example)
        return st.button("Share", key="share")
