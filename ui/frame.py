"""What surrounds every scene: sidebar, sentence box, model line and bad-input messages."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import streamlit as st

import core
from charts.words import UNKNOWN_MARK, shorten
from core.tokens import EmptyTextError

from . import controls, settings, state
from .examples import EXAMPLES
from .markdown import literal
from .models import Choice, chosen, preload_shelf
from .navigation import ensure_navigation
from .sidebar import model_knobs
from .source_code import show_code
from .stage import Stage
from .theme import follow_theme

_STYLE = f"<style>{Path(__file__).with_name('style.css').read_text(encoding='utf-8')}</style>"
_MOST_UNKNOWN_NAMED = 3
_LOG = logging.getLogger(__name__)


@dataclass(frozen=True)
class Scene:
    """One question on a page."""

    name: str  # in the URL
    tab: str
    question: str
    draw: Callable[[Stage, Choice], None]
    code: Sequence[Callable[..., object]]  # the functions of the core that do the work
    source: str = ""  # where the numbers come from, if not from the chosen model
    uses_text: bool = True
    uses_layer: bool = False
    uses_head: bool = False


def show_page(page: str, *scenes: Scene) -> None:
    ensure_navigation()
    by_name = {scene.name: scene for scene in scenes}
    bad_values = state.read_url(page, list(by_name))
    scene, choice = by_name[state.scene()], chosen()
    stage = Stage(scene.name, scene.question)
    model_line = choice.config.name
    try:
        model_line = _model_line(choice, scene)
        scene.draw(stage, choice)
    except EmptyTextError as prompt:
        stage.message(st.info, str(prompt))
    except core.InputError as error:
        stage.message(st.warning, str(error))
    except Exception:  # our own fault: keep the controls, so that the lecture can go on
        _LOG.exception("The scene %s failed", scene.name)
        stage.message(st.error, "This scene failed at these settings. The terminal says why.")

    st.html(_STYLE)
    _sentence_box()
    st.caption(model_line)
    if bad_values:
        st.warning(f"Not valid in this link, so the default is used: {', '.join(bad_values)}.")
    if len(scenes) > 1:
        _tabs(page, by_name)
    stage.show()
    show_code(scene.code)
    with st.sidebar:
        if not scene.source:
            model_knobs(scene.uses_layer, scene.uses_head)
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


def _model_line(choice: Choice, scene: Scene) -> str:
    if scene.source:
        note = f"**The choice of model has no effect here.** {scene.source}"
    else:
        note = (
            _vocabulary_note(choice) if scene.uses_text else "This scene does not use the sentence."
        )
    return f"**{choice.config.name}**, {choice.model.provenance}  \n{note}"


def _vocabulary_note(choice: Choice) -> str:
    model = choice.model
    try:
        words = model.words(choice.text)
    except core.InputError:  # the scene meets the same error, and it is shown there
        return "No sentence to read."
    unknown = list(dict.fromkeys(word for word in words if not model.vocabulary.knows(word)))
    if not unknown:
        return "Every word is in the vocabulary."
    named = ", ".join(literal(shorten(word)) for word in unknown[:_MOST_UNKNOWN_NAMED])
    if len(unknown) > _MOST_UNKNOWN_NAMED:
        named += f" and {len(unknown) - _MOST_UNKNOWN_NAMED} more"
    return (
        f"{UNKNOWN_MARK} Unknown, so read by ending and shape: {named}. "
        "The model knows common English words only."
    )
