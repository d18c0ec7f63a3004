"""From the settings to a model and its trace."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from threading import Thread
from typing import Any

import torch
from torch import Tensor

import core
from charts.words import label, shorten
from core.model.trace import Trace
from core.sources.model import Model

from . import settings, state
from .markdown import literal
from .settings import Setting

# These models are too small to gain from a thread pool, whose idle threads spin and slow the
# browser on the same laptop.
torch.set_num_threads(1)
untrained = lru_cache(maxsize=8)(core.untrained)


@dataclass(frozen=True)
class Choice:
    """A sentence, a model and one of its heads. Layer and head count from 1, as on screen."""

    text: str
    heads: int
    d_model: int
    positions: str
    weights: str
    seed: int
    layer: int
    head: int

    @property
    def config(self) -> core.Config:
        return core.Config(d_model=self.d_model, heads=self.heads, positions=self.positions)

    @property
    def model(self) -> Model:
        if self.weights == "trained":
            return core.load(self.config.name)
        return untrained(self.config, self.seed)

    def read(self, intervention: core.Intervention | None = None) -> "Reading":
        # A pass takes a few milliseconds, so traces need no cache.
        model = self.model
        trace = model.trace(self.text, intervention)
        labels = [label(word, model.vocabulary.knows(word)) for word in trace.tokens]
        return Reading(
            trace, labels, trace.layers[self.layer - 1].attention.weights[0, self.head - 1]
        )


@dataclass(frozen=True)
class Reading:
    trace: Trace
    labels: list[str]  # for charts
    weights: Tensor  # (query, key), of the chosen head

    def quote(self, index: int) -> str:
        """A word for a caption, with its position if it occurs more than once. Counts from 1."""
        words = self.trace.tokens
        repeats = [word.lower() for word in words].count(words[index - 1].lower()) > 1
        return literal(shorten(words[index - 1])) + f" (word {index})" * repeats


@cache
def preload_shelf() -> None:
    """Loads every model in the background, once, so that no knob waits for the disk."""

    def load_all() -> None:
        with suppress(core.InputError):  # a damaged file is reported when its model is picked
            for name in core.shelf()["name"]:
                core.load(name)

    # Not a daemon: torch can abort a process that exits under one.
    Thread(target=load_all, daemon=False).start()


def chosen(source: Mapping[str, Setting[Any]] | None = None) -> Choice:
    """What the sidebar and sentence box hold, or what the settings in `source` hold."""
    source = source or {setting.name: setting for setting in settings.COMPARED}
    return Choice(**{name: state.get(setting) for name, setting in source.items()})
