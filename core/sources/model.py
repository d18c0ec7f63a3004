"""A model: an encoder with its arc scorer, its tokenizer and where it came from."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import pandas as pd
import torch
from torch import Tensor

from ..model.config import NO_INTERVENTION, Config, Intervention
from ..model.trace import Trace
from ..parsing.batches import pad
from ..parsing.parser import Parser
from ..tables import parse_table
from ..tokens import tokenize
from ..vocabulary import Vocabulary


@dataclass(frozen=True)
class Provenance:
    seed: int
    trained_on: str | None = None  # None: random weights
    test_uas: float | None = None

    def __str__(self) -> str:
        if self.trained_on is None:
            return f"untrained: random weights from seed {self.seed}"
        return (
            f"trained on {self.trained_on} from seed {self.seed}; "
            f"parses {self.test_uas:.1f}% of test words correctly (UAS)"
        )


@dataclass(frozen=True, eq=False)
class Model:
    parser: Parser = field(repr=False)
    vocabulary: Vocabulary = field(repr=False)
    provenance: Provenance

    @property
    def config(self) -> Config:
        return self.parser.encoder.config

    def words(self, text: str) -> tuple[str, ...]:
        return tuple(token.text for token in tokenize(text, self.config.max_length))

    def trace(self, text: str, intervention: Intervention | None = None) -> Trace:
        """One forward pass, with every intermediate kept."""
        return self.trace_words(self.words(text), intervention)

    @torch.no_grad()
    def trace_words(self, words: Sequence[str], intervention: Intervention | None = None) -> Trace:
        trace: Trace = self.parser.encoder(*self.batch_of(words), intervention or NO_INTERVENTION)
        return replace(trace, tokens=tuple(words))

    def parse(self, text: str, intervention: Intervention | None = None) -> pd.DataFrame:
        """One row for each (word, candidate head). A word's probabilities sum to 1."""
        words = self.words(text)
        return parse_table(words, self.arcs(words, intervention).exp())

    @torch.no_grad()
    def arcs(self, words: Sequence[str], intervention: Intervention | None = None) -> Tensor:
        """Log-probabilities, (word, head). The root points at itself."""
        arcs: Tensor = self.parser(*self.batch_of(words), intervention or NO_INTERVENTION)
        return arcs[0]

    def batch_of(self, words: Sequence[str]) -> tuple[Tensor, Tensor]:
        """One sentence as the encoder takes it."""
        return pad([self.vocabulary.encode(words)])
