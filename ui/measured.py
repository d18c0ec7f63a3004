"""What is known of a model on a treebank: recorded, or else measured on the viewer's sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

import core
from core.experiments.calibration import calibration
from core.experiments.head_roles import Tally, best_heads
from core.experiments.pruning import Head, pruning, score_without
from core.parsing.scoring import parsed
from core.parsing.treebank import Sentence, sentences_in
from core.sources.analyses import analysis_of, is_recorded
from core.sources.model import Model

from .file_box import file_box
from .models import Choice
from .own_models import own_models, weakly_cached
from .session import session

_KEY = "uploaded_treebank"
MOST_WORDS = 25_000
_WORK = 7e9  # words times layers times d_model squared: a few seconds
_MOST_MEASURED, _FEWEST_MEASURED = 3000, 150  # words
_PASSES_BESIDE_HEADS = 23  # the pruning curves take about this many


@dataclass(frozen=True, eq=False)
class Upload:
    sentences: Sequence[Sentence] = ()

    def sample(self, model: Model) -> list[Sentence]:
        """As many leading sentences as this model can score in a few seconds."""
        return list(_leading(iter(self.sentences), min(MOST_WORDS, _affordable(model))))

    def score(self, model: Model, muted: frozenset[Head]) -> float:
        return _score(model, self, muted)


def uploaded() -> Upload:
    upload: Upload = session().setdefault(_KEY, Upload())
    return upload


def upload_box() -> None:
    def take(_: str, data: bytes) -> None:
        session()[_KEY] = Upload(list(_leading(sentences_in(data, "The file"), MOST_WORDS)))

    file_box("Score live on a CoNLL-U file", "treebank_file", take)
    if uploaded().sentences:
        st.button("Forget the file", on_click=lambda: session().pop(_KEY))


def can_measure(choice: Choice) -> bool:
    return is_recorded(choice.model) or bool(_sentences_for(choice))


def measured(choice: Choice, part: str) -> Any:
    """`part` is roles, pruning or calibration."""
    if is_recorded(choice.model):
        return analysis_of(choice.model)[part]
    if not (sentences := _sentences_for(choice)):
        raise core.InputError(
            f"Nothing has been recorded for {choice.name}. Upload a CoNLL-U file in the sidebar, "
            "and it is measured on that."
        )
    return _measure(choice.model, tuple(_leading(iter(sentences), _MOST_MEASURED)), part)


def caveat(choice: Choice) -> str:
    """For the end of a method that describes the recorded results."""
    if is_recorded(choice.model):
        return ""
    source = "the uploaded file" if uploaded().sentences else "its held-out sentences"
    return (
        f"\n\n**Nothing is recorded for this model.** Here, dev and test are alternate sentences "
        f"of {source}, up to {_MOST_MEASURED:,} words in all, so expect noise."
    )


def _sentences_for(choice: Choice) -> Sequence[Sentence]:
    return uploaded().sentences or own_models().held_out.get(choice.source, ())


@weakly_cached
def _score(model: Model, upload: Upload, muted: frozenset[Head]) -> float:
    return score_without(model, upload.sample(model), muted)


@weakly_cached
def _measure(model: Model, sentences: tuple[Sentence, ...], part: str) -> Any:
    heads = model.config.layers * model.config.heads
    words = 2 * _affordable(model) / (heads + _PASSES_BESIDE_HEADS if part == "pruning" else 2)
    if words < _FEWEST_MEASURED:
        raise core.InputError("This model is too large to measure while you wait.")
    sample = [s for s in _leading(iter(sentences), words) if len(s) > 2]
    dev, test = sample[::2], sample[1::2]
    if not test:
        raise core.InputError("Measuring needs two sentences or more, of three words or more.")
    if part == "roles":
        counts = Counter(word.form.lower() for sentence in sample for word in sentence)
        return best_heads(Tally(model, dev, counts), Tally(model, test, counts)).to_dict("list")
    return pruning(model, dev, test) if part == "pruning" else calibration(parsed(model, dev))


def _affordable(model: Model) -> float:
    return _WORK / (model.config.layers * model.config.d_model**2)


def _leading(sentences: Iterator[Sentence], most_words: float) -> Iterator[Sentence]:
    words = 0
    for sentence in sentences:
        yield sentence
        if (words := words + len(sentence)) >= most_words:
            return
