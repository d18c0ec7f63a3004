"""What surrounds every scene: sidebar, sentence box, model line and bad-input messages."""

import re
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
LIVE_SECONDS = 0.5  # between redraws of a run in training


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
    is_cold = ensure_navigation()
    if destination := state.take_destination():
        st.switch_page(script_of(destination))
    return state.read_url(page, scenes, is_cold)


def show_scene(scene: Scene, bad_values: Sequence[str], surround: Surround) -> None:
    stage = scene.staged(browser.palette())
    style()
    wants_to_share = _sentence_box()
    st.caption(model_line(scene, stage))
    name_bad_values(bad_values)
    surround.strip()
    stage.show_bar()
    if scene.trains:
        _keep_drawing(scene, stage, surround.result)
    else:
        surround.result(stage)
    stage.below.show()
    if not is_presenting():
        stage.show_method()
        show_code(scene.code)
    with st.sidebar:
        surround.side()
        if not scene.source:
            model_knobs(scene, stage.choice)
        stage.side.show()
    leave(surround.keys)
    if wants_to_share:
        share(scene, stage)


def style() -> None:
    st.html(_STYLE)


def name_bad_values(bad_values: Sequence[str]) -> None:
    if bad_values:
        st.warning(f"Not valid in this link, so the default is used: {', '.join(bad_values)}.")


def leave(keys: browser.Keys) -> None:
    """Every page ends with this."""
    browser.listen({"p": switch_presenting, "r": return_to_script, **keys})
    state.write_url()
    preload_shelf()


def is_presenting() -> bool:
    return state.get(settings.PRESENTER) == "on"


def switch_presenting() -> None:
    state.put(settings.PRESENTER, "off" if is_presenting() else "on")


def _keep_drawing(scene: Scene, first: Stage, show: Callable[[Stage], None]) -> None:
    """Only the chart and the takeaway follow a run. When it ends, the whole page does."""
    unshown = [first]

    @st.fragment(run_every=LIVE_SECONDS if first.is_live else None)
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


def _sentence_box() -> bool:
    """Returns whether Share was pressed."""

    def use_example() -> None:
        state.put(settings.TEXT, st.session_state["example"])

    with st.container(key="sentence_row", horizontal=True, wrap=False):
        controls.text_box(
            settings.TEXT, label_visibility="collapsed", placeholder="Type a sentence"
        )
        st.menu_button("Examples", EXAMPLES, key="example", on_click=use_example)
        wants_to_share = st.button("Share", key="share")
        st.button(
            "Exit" if is_presenting() else "Present", key="present", on_click=switch_presenting
        )
    return wants_to_share
