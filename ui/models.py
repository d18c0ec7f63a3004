"""From the settings to a model and what it makes of the sentence."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from threading import Thread
from typing import Any

import torch

import core
from core.model.config import NO_INTERVENTION
from core.pieces import view
from core.sources.model import Model

from . import settings, state
from .offered import SHELF, fixed_model
from .own_models import SLOTS, own_models, weakly_cached
from .reading import Reading
from .settings import Setting

# The shelf's models are too small to gain from a thread pool, whose idle threads spin and slow the
# browser on the same laptop.
torch.set_num_threads(1)
# Each torch call gives up Python's lock, and by default would wait 5 ms to get it back from another
# viewer's script.
sys.setswitchinterval(0.0005)
untrained = lru_cache(maxsize=8)(core.untrained)
traced = weakly_cached(Model.trace, 2)  # BERT-base's longest takes 100 MB


@dataclass(frozen=True)
class Choice:
    """The values of `settings.COMPARED`, in order. Layer and head count from 1, as on screen."""

    text: str
    source: str  # the shelf, the URL name of an offered model, or a slot of the viewer's own
    heads: int  # these five pick from the shelf
    d_model: int
    positions: str
    weights: str
    seed: int
    layer: int
    head: int
    tokens: str = settings.TOKENS.default
    special: str = settings.SPECIAL.default

    @property
    def is_fixed(self) -> bool:
        """Its shape is its own, and the shelf's knobs do not reach it."""
        return self.source != SHELF

    @property
    def is_trained(self) -> bool:
        return self.is_fixed or self.weights == "trained"

    @property
    def name(self) -> str:
        return model_names(self.source)[self.source] if self.is_fixed else self.config.name

    @property
    def config(self) -> core.Config:
        if self.is_fixed:
            return self.model.config
        return core.Config(d_model=self.d_model, heads=self.heads, positions=self.positions)

    @property
    def model(self) -> Model:
        if self.is_fixed:
            return fixed_model(self.source)
        return core.load(self.config.name) if self.is_trained else untrained(self.config, self.seed)

    def read(self, intervention: core.Intervention = NO_INTERVENTION) -> Reading:
        model = self.model
        pieces, _ = model.read(self.text)
        shown = view(
            pieces, model.words(self.text), self.tokens == "words", self.special == "hidden"
        )
        return Reading(traced(model, self.text, intervention), shown, self.layer - 1, self.head - 1)


def model_names(chosen: str) -> dict[str, str]:
    """What the viewer can pick, and `chosen` even if its slot is empty."""
    own: dict[str, str] = {}
    for slot, model in own_models().by_slot().items():  # a menu cannot tell namesakes apart
        own[slot] = model.name + f" ({slot})" * (model.name in own.values())
    names = settings.MODEL.names
    return {key: names[key] for key in names if key not in SLOTS or key == chosen} | own


@cache
def preload_shelf() -> None:
    """Loads every model in the background, once, so that no knob waits for the disk."""

    def load_all() -> None:
        with suppress(core.InputError):  # a damaged file is reported when its model is picked
            for name in core.shelf()["name"]:
                core.load(name)

    # Not a daemon: torch can abort a process that exits under one.
    Thread(target=load_all, daemon=False).start()


def chosen(source: Iterable[Setting[Any]] = settings.COMPARED) -> Choice:
    """What the sidebar and sentence box hold, or what the settings in `source` hold."""
    return Choice(*map(state.get, source))
