"""What surrounds every scene: sidebar, sentence box, model line and bad-input messages."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import streamlit as st

import core
from charts.words import UNKNOWN_MARK, shorten
from core.tokens import EmptyTextError

from . import controls, settings, state
from .examples import EXAMPLES
from .markdown import literal
from .models import Choice, chosen
from .navigation import ensure_navigation
from .sidebar import sidebar
from .stage import Stage
from .theme import follow_theme

_STYLE = f"<style>{Path(__file__).with_name('style.css').read_text(encoding='utf-8')}</style>"
_MOST_UNKNOWN_NAMED = 3


@dataclass(frozen=True)
class Scene:
    """One question on a page."""

    name: str  # in the URL
    tab: str
    question: str
    draw: Callable[[Stage, Choice], None]
    uses_text: bool = True
    uses_layer: bool = False
    uses_head: bool = False


def show_page(page: str, *scenes: Scene) -> None:
    ensure_navigation()
    by_name = {scene.name: scene for scene in scenes}
    bad_values = state.read_url(page, list(by_name))
    state.write_url()
    scene = by_name[state.scene()]

    st.html(_STYLE)
    follow_theme()
    sidebar(scene.uses_layer, scene.uses_head)
    _sentence_box()
    # These slots are always there, so the chart keeps its place and is not redrawn from nothing.
    model_line, notices = st.container(key="model_line"), st.container(key="notices")
    if bad_values:
        notices.warning(f"Not valid in this link, so the default is used: {', '.join(bad_values)}.")
    if len(scenes) > 1:
        st.segmented_control(
            "Scene",
            by_name,
            format_func=lambda name: by_name[name].tab,
            required=True,
            label_visibility="collapsed",
            **controls.bound(f"tabs_{page}", scene.name, state.put_scene),
        )
    stage = Stage(scene.name, scene.question)
    try:
        choice = chosen()
        model_line.caption(_model_line(choice, scene.uses_text))
        scene.draw(stage, choice)
    except EmptyTextError as prompt:
        st.info(str(prompt))
    except core.InputError as error:
        st.warning(str(error))


def _sentence_box() -> None:
    def use_example() -> None:
        state.put(settings.TEXT, st.session_state["example"])

    with st.container(horizontal=True, wrap=False):
        controls.text_box(
            settings.TEXT, label_visibility="collapsed", placeholder="Type a sentence"
        )
        st.menu_button("Examples", EXAMPLES, key="example", on_click=use_example)


def _model_line(choice: Choice, uses_text: bool) -> str:
    note = _vocabulary_note(choice) if uses_text else "This scene does not use the sentence."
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
