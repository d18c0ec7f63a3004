"""What surrounds every scene: sidebar, sentence box, model line and bad-input messages."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import streamlit as st

from . import browser, controls, settings, state
from .catalogue import scenes_of
from .examples import EXAMPLES
from .lessons.place import return_to_script
from .model_line import model_line
from .models import preload_shelf
from .navigation import ensure_navigation, script_of
from .scene import Scene
from .share import share
from .sidebar import model_knobs
from .source_code import show_code
from .stage import Stage

_CSS = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
_STYLE = f"<style>{re.sub(r'(?s)/[*].*?[*]/', '', _CSS)}</style>"
_HEAD_START_SECONDS = 0.15
_LIVE_SECONDS = 0.5  # between redraws of a run in training


@dataclass(frozen=True)
class Surround:
    """What differs between a page of scenes and a lesson."""

    strip: Callable[[], None]  # above the question
    result: Callable[[Stage], None] = Stage.show_result
    side: Callable[[], None] = lambda: None
    keys: browser.Keys = field(default_factory=dict)


def show_page(page: str) -> None:
    scenes = scenes_of(page)
    bad_values = enter(page, list(scenes))
    state.forget(settings.LESSON, settings.SLIDE, settings.ANSWER)
    show_scene(scenes[state.scene()], bad_values, Surround(partial(_tabs, page, scenes)))


def enter(page: str, scenes: Sequence[str]) -> list[str]:
    """Every page starts with this. Returns the bad values in its link."""
    ensure_navigation()
    if destination := state.take_destination():
        st.switch_page(script_of(destination))
    return state.read_url(page, scenes)


def show_scene(scene: Scene, bad_values: Sequence[str], surround: Surround) -> None:
    """The chart is sent ahead of the controls, whose old copies stay on screen meanwhile."""
    stage = scene.staged(browser.palette())
    over_line = st.container(key="over_model_line")
    st.caption(model_line(scene, stage))
    under_line = st.container(key="under_model_line")
    if scene.trains:
        _keep_drawing(scene, stage, surround.result)
    else:
        surround.result(stage)
    if state.is_knob_turn():
        time.sleep(_HEAD_START_SECONDS)  # or the browser would redraw every control first
    with over_line:
        start({"p": _switch_presenting, **surround.keys})
        wants_to_share = _sentence_row()
    with under_line:
        name_bad_values(bad_values)
        surround.strip()
        stage.show_bar()
    stage.below.show()
    if not is_presenting():
        stage.show_method()
    if not is_presenting() or state.get(settings.CODE) == "shown":
        show_code(scene.code)
    with st.sidebar:
        surround.side()
        if not stage.source:
            model_knobs(scene, stage.choice)
        stage.side.show()
    if wants_to_share:
        share(scene, stage)
    finish()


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
    preload_shelf()


def is_presenting() -> bool:
    return state.get(settings.PRESENTER) == "on"


def _switch_presenting() -> None:
    state.put(settings.PRESENTER, "off" if is_presenting() else "on")


def _keep_drawing(scene: Scene, first: Stage, show: Callable[[Stage], None]) -> None:
    """Only the chart and the takeaway follow a run. When it ends, the whole page does."""
    unshown = [first]

    @st.fragment(run_every=_LIVE_SECONDS if first.is_live else None)
    def live() -> None:
        stage = unshown.pop() if unshown else scene.staged(first.palette)
        if stage is not first and not stage.is_live:
            st.rerun()
        show(stage)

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
        controls.text_box(
            settings.TEXT, label_visibility="collapsed", placeholder="Type a sentence"
        )
        st.menu_button("Examples", EXAMPLES, key="example", on_click=use_example)
        return st.button("Share", key="share")
