"""The one table of settings. Widgets, validation and the URL all derive from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from core.model.config import MAX_TOKENS, POSITION_KINDS, Config

from .examples import FLAGSHIP

Value = TypeVar("Value")
_DEFAULT = Config()
_WORDS = range(1, MAX_TOKENS + 1)
_SEEDS = range(10_000)


@dataclass(frozen=True)
class Setting(Generic[Value]):
    name: str  # in the URL
    label: str
    default: Value
    allowed: Sequence[Value] | None = None  # None: any text
    always_in_url: bool = False  # the others appear once they leave their default

    def parse(self, written: str) -> Any:
        """The value that a URL spells this way, or None if there is none."""
        if self.allowed is None:
            return written
        return next(
            (value for value in self.allowed if str(value) == written.strip().lower()), None
        )


TEXT = Setting("text", "Sentence", FLAGSHIP, always_in_url=True)
HEADS = Setting("heads", "Heads", _DEFAULT.heads, (1, 2, 4, 8), True)
D_MODEL = Setting("d_model", "Width, d_model", _DEFAULT.d_model, (16, 32, 64, 128), True)
POSITIONS = Setting("positions", "Positional encoding", _DEFAULT.positions, POSITION_KINDS, True)
WEIGHTS = Setting("weights", "Weights", "trained", ("trained", "untrained"))
SEED = Setting("seed", "Seed", 0, _SEEDS)
LAYER = Setting("layer", "Layer", 1, range(1, _DEFAULT.layers + 1), True)
HEAD = Setting("head", "Head", 1, range(1, 9), True)

# 0 leaves the choice to the scene: the last word, and the key that it looks at most.
QUERY = Setting("query", "Query", 0, range(MAX_TOKENS + 1))
KEY = Setting("key", "Key", 0, range(MAX_TOKENS + 1))
SAMPLES = Setting("samples", "Samples", 10_000, (100, 1_000, 10_000))
SAMPLE_SEED = Setting("sample_seed", "Seed", 0, _SEEDS)
VIEW = Setting("view", "Show", "similarity", ("similarity", "values"))
LENGTH = Setting("length", "Positions", MAX_TOKENS, (32, 64, MAX_TOKENS))
NORM = Setting("norm", "LayerNorm after", "attention", ("attention", "feed-forward"))
FIRST_WORD = Setting("first_word", "Words", 1, _WORDS)

# Compare keeps side A as a second copy of these.
PINNED = Setting("pinned", "Pinned", "no", ("no", "yes"))
COMPARED: tuple[Setting[Any], ...] = (TEXT, HEADS, D_MODEL, POSITIONS, WEIGHTS, SEED, LAYER, HEAD)
SIDE_A = {s.name: replace(s, name=f"a_{s.name}", always_in_url=False) for s in COMPARED}

WORD_CHOICES = (QUERY, KEY, FIRST_WORD)  # they point into one sentence, so a new one resets them
ALL: tuple[Setting[Any], ...] = (
    *COMPARED,
    *WORD_CHOICES,
    *(SAMPLES, SAMPLE_SEED, VIEW, LENGTH, NORM, PINNED),
    *SIDE_A.values(),
)
