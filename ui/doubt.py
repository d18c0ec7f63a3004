"""What the scenes about parsing share: the word in question, and the gallery."""

from functools import lru_cache

import numpy as np
import streamlit as st

import core
from charts.words import shorten
from core.experiments.readings import Arcs, Readings, two_readings
from core.model.config import NO_INTERVENTION
from core.sources.model import Model
from core.sources.sentences import gallery

from . import controls, settings, state
from .reading import quote
from .stage import Stage


@lru_cache(maxsize=64)
def arcs_of(
    model: Model, words: tuple[str, ...], intervention: core.Intervention = NO_INTERVENTION
) -> Arcs:
    return np.asarray(model.arcs(words, intervention).numpy())


@lru_cache(maxsize=64)
def _readings(model: Model, words: tuple[str, ...], word: int | None) -> Readings:
    return two_readings(arcs_of(model, words), word)


def pick_readings(stage: Stage, model: Model, words: tuple[str, ...]) -> Readings:
    names = {0: "most in doubt"} | {i: f"{i}. {shorten(word)}" for i, word in enumerate(words, 1)}
    index = state.get(settings.WORD) if state.get(settings.WORD) in names else 0
    stage.bar.add(controls.menu, settings.WORD, names, index)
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
