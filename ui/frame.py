"""What surrounds every scene: sidebar, sentence box, model line and bad-input messages."""

import logging
from pathlib import Path

import streamlit as st

import core
from core.sources.hub import NotDownloadedError
from core.tokens import EmptyTextError

from . import controls, settings, state
from .download import offer_download
from .examples import EXAMPLES
from .model_line import model_line
from .models import chosen, preload_shelf
from .navigation import ensure_navigation
from .scene import Scene
from .sidebar import model_knobs
from .source_code import show_code
from .stage import Stage
from .theme import follow_theme

_STYLE = f"<style>{Path(__file__).with_name('style.css').read_text(encoding='utf-8')}</style>"
_LOG = logging.getLogger(__name__)


def show_page(page: str, *scenes: Scene) -> None:
    is_cold = ensure_navigation()
    by_name = {scene.name: scene for scene in scenes}
    bad_values = state.read_url(page, list(by_name), is_cold)
    scene = by_name[state.scene()]
    stage, choice = Stage(scene.name, scene.question), scene.narrowed(chosen())
    try:
        scene.draw(stage, choice)
    except EmptyTextError as prompt:
        stage.message(st.info, str(prompt))
    except NotDownloadedError as missing:
        stage.message(offer_download, missing.name)
    except core.InputError as error:
        stage.message(st.warning, str(error))
    except Exception:  # our own fault: keep the controls, so that the lecture can go on
        _LOG.exception("The scene %s failed", scene.name)
        stage.message(st.error, "This scene failed at these settings. The terminal says why.")

    st.html(_STYLE)
    _sentence_box()
    st.caption(model_line(choice, scene))
    if bad_values:
        st.warning(f"Not valid in this link, so the default is used: {', '.join(bad_values)}.")
    if len(scenes) > 1:
        _tabs(page, by_name)
    stage.show()
    show_code(scene.code)
    with st.sidebar:
        if not scene.source:
            model_knobs(scene, choice)
        stage.side.show()
    follow_theme()
    state.write_url()
    preload_shelf()


def _tabs(page: str, scenes: dict[str, Scene]) -> None:
    st.segmented_control(
        "Scene",
        scenes,
        format_func=lambda name: scenes[name].tab,
        required=True,
        label_visibility="collapsed",
        **controls.bound(f"tabs_{page}", state.scene(), state.put_scene),
    )


def _sentence_box() -> None:
    def use_example() -> None:
        state.put(settings.TEXT, st.session_state["example"])

    with st.container(horizontal=True, wrap=False):
        controls.text_box(
            settings.TEXT, label_visibility="collapsed", placeholder="Type a sentence"
        )
        st.menu_button("Examples", EXAMPLES, key="example", on_click=use_example)
