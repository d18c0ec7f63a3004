"""A treebank that a viewer uploads. It stays in their session, and is never written to disk."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import streamlit as st

import core
from core.experiments.pruning import Head, score_without
from core.parsing.treebank import Sentence, sentences_in
from core.sources.model import Model

_KEY, _WIDGET = "uploaded_treebank", "treebank_file"
MOST_WORDS = 25_000
_MOST_SCORES = 256


@dataclass
class Upload:
    sentences: list[Sentence] = field(default_factory=list)
    fault: str = ""
    scores: dict[tuple[Model, frozenset[Head]], float] = field(default_factory=dict)

    def sample(self, model: Model) -> list[Sentence]:
        """As many leading sentences as this model can score in a few seconds."""
        cost = model.config.layers * model.config.d_model**2
        return list(_leading(iter(self.sentences), min(MOST_WORDS, 7e9 / cost)))

    def score(self, model: Model, muted: frozenset[Head]) -> float:
        if (model, muted) not in self.scores:
            if len(self.scores) >= _MOST_SCORES:
                self.scores.clear()
            self.scores[model, muted] = score_without(model, self.sample(model), muted)
        return self.scores[model, muted]


def uploaded() -> Upload:
    upload: Upload = st.session_state.setdefault(_KEY, Upload())
    return upload


def upload_box() -> None:
    st.file_uploader(
        "Score live on a CoNLL-U file", key=_WIDGET, on_change=_read, max_upload_size=50
    )
    if fault := uploaded().fault:
        st.warning(fault)


def _read() -> None:
    upload = st.session_state[_KEY] = Upload()
    if file := st.session_state[_WIDGET]:
        try:
            upload.sentences = list(_leading(sentences_in(file.getvalue(), "The file"), MOST_WORDS))
        except core.InputError as error:
            upload.fault = str(error)


def _leading(sentences: Iterator[Sentence], most_words: float) -> Iterator[Sentence]:
    words = 0
    for sentence in sentences:
        yield sentence
        if (words := words + len(sentence)) >= most_words:
            return
