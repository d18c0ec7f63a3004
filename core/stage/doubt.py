"""What the scenes about parsing share: the word in question, and the gallery."""

from collections.abc import Sequence

import pandas as pd
import torch

from ..experiments.pruning import Head
from ..experiments.readings import Arcs, Readings, two_readings
from ..model.config import Intervention
from ..plot.words import shorten
from ..sources.model import Model
from ..sources.sentences import GalleryEntry, gallery
from ..tables import parse_table
from . import settings
from .caching import weakly_cached
from .controls import Menu
from .reading import quote
from .setting import Change
from .stage import Stage
from .word_choice import numbered, pick_word

_LONGEST_PHRASE = 4  # words


@weakly_cached
def arcs_of(model: Model, words: tuple[str, ...], muted: frozenset[Head]) -> Arcs:
    return model.arcs(words, Intervention(muted_heads=muted)).numpy()


@weakly_cached
def readings_of(model: Model, words: tuple[str, ...], word: int | None) -> Readings:
    return two_readings(arcs_of(model, words, frozenset()), word)


def arcs_table(words: tuple[str, ...], arcs: Arcs) -> pd.DataFrame:
    """For an export: the probability of each word and candidate head."""
    table = parse_table(words, torch.from_numpy(arcs).exp())
    return table.set_index(["word_index", "word", "head_index", "head"])


def pick_readings(stage: Stage, model: Model, words: tuple[str, ...]) -> Readings:
    """Unless a word is picked, a gallery sentence is asked about its own."""
    entry = gallery_entry(words)
    names = numbered(map(shorten, words))
    if entry:
        index = pick_word(stage, names, fallback=entry.fork.word + 1)
    else:
        index = pick_word(stage, {0: "most in doubt"} | names, fallback=0)
    return readings_of(model, words, index - 1 if index else None)


def quote_head(words: tuple[str, ...], word: int, head: int) -> str:
    return "the root" if head == word else quote(words, head + 1)


def spoken(words: Sequence[str], span: range) -> str:
    """These words as a short phrase."""
    shown = [shorten(words[index]) for index in span]
    return " ".join(shown if len(shown) <= _LONGEST_PHRASE else [*shown[:2], "…", shown[-1]])


def gallery_entry(words: Sequence[str]) -> GalleryEntry | None:
    return gallery().get(" ".join(words).removesuffix(" ."))


def offer_gallery(stage: Stage) -> None:
    changes = {
        text: Change({settings.TEXT: text, settings.WORD: entry.fork.word + 1})
        for text, entry in gallery().items()
    }
    stage.bar.add(Menu("Gallery", "gallery", changes))
