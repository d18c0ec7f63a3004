"""What the scenes about parsing share: the word in question, and the gallery."""

from functools import lru_cache

import streamlit as st

import core
from charts.words import shorten
from core.experiments.pruning import Head
from core.experiments.readings import Arcs, Readings, two_readings
from core.sources.model import Model
from core.sources.sentences import gallery

from . import settings, state
from .reading import quote
from .stage import Stage
from .word_choice import numbered, pick_from


@lru_cache(maxsize=64)
def arcs_of(model: Model, words: tuple[str, ...], muted: frozenset[Head]) -> Arcs:
    return model.arcs(words, core.Intervention(muted_heads=muted)).numpy()


@lru_cache(maxsize=64)
def _readings(model: Model, words: tuple[str, ...], word: int | None) -> Readings:
    return two_readings(arcs_of(model, words, frozenset()), word)


def pick_readings(stage: Stage, model: Model, words: tuple[str, ...]) -> Readings:
    names = {0: "most in doubt"} | numbered(map(shorten, words))
    index = pick_from(stage, settings.WORD, names, fallback=0)
    return _readings(model, words, index - 1 if index else None)


def quote_head(words: tuple[str, ...], word: int, head: int) -> str:
    return "the root" if head == word else quote(words, head + 1)


def offer_gallery(stage: Stage, text: str) -> None:
    def use_entry() -> None:
        sentence = st.session_state["gallery"]
        state.put(settings.TEXT, sentence)
        state.put(settings.WORD, gallery()[sentence].word + 1)

    stage.bar.add(st.menu_button, "Gallery", list(gallery()), key="gallery", on_click=use_entry)
    if entry := gallery().get(text):
        stage.side.add(st.markdown, f"**{entry.kind.capitalize()}.** {entry.readings}")
