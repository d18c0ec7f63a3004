"""A model: an encoder with its arc scorer, its tokenizer and where it came from."""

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

    @torch.no_grad()
    def trace(self, text: str, intervention: Intervention | None = None) -> Trace:
        """One forward pass, with every intermediate kept."""
        intervention = intervention or NO_INTERVENTION
        intervention.check_fits(self.config)
        words = self.words(text)
        trace: Trace = self.parser.encoder(*self._batch_of_one(words), intervention)
        return replace(trace, tokens=words)

    @torch.no_grad()
    def parse(self, text: str) -> pd.DataFrame:
        """One row for each (word, candidate head). A word's probabilities sum to 1."""
        words = self.words(text)
        return parse_table(words, self.parser(*self._batch_of_one(words))[0].exp())

    def _batch_of_one(self, words: tuple[str, ...]) -> tuple[Tensor, Tensor]:
        return pad([self.vocabulary.encode(words)])
