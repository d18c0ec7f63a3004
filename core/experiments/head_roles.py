"""What do single heads track? After Voita et al. 2019 and Clark et al. 2019."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray

from ..parsing.treebank import Sentence
from ..sources.model import Model
from ..sources.scoring import in_batches

OFFSETS = {"previous word": -1, "next word": 1}
RARE = "rare word"
POSITIONAL_BAR = 90  # percent
MARGIN = 10  # points above the baseline


class Tally:
    """For each role, how often each head's top weight lands where the role says."""

    def __init__(
        self, model: Model, treebank: Sequence[Sentence], counts: Mapping[str, int] | None = None
    ) -> None:
        """With `counts` of words, the positional and rare-word roles are tallied too."""
        shape = (model.config.layers, model.config.heads)
        self.hits: dict[str, NDArray[np.int64]] = defaultdict(lambda: np.zeros(shape, np.int64))
        self.cases: Counter[str] = Counter()
        self.offsets: dict[str, Counter[int]] = defaultdict(Counter)  # of the relations' heads
        self._by_chance: dict[str, float] = defaultdict(float)
        for group, words in in_batches(model, treebank):
            weights = torch.stack(list(model.word_weights(words)), dim=1).numpy()
            for sentence, each in zip(group, weights, strict=True):
                each = each[..., : len(sentence), : len(sentence)]  # (layer, head, query, key)
                self.add_relations(sentence, each)
                if counts is not None and len(sentence) > 2:
                    self.add_others(sentence, each.argmax(axis=-1), counts)

    def accuracy(self, role: str) -> NDArray[np.float64]:
        """(layer, head), in percent."""
        return 100 * self.hits[role] / self.cases[role]

    def best_head(self, role: str) -> tuple[int, int]:
        layer, head = np.unravel_index(self.hits[role].argmax(), self.hits[role].shape)
        return int(layer), int(head)

    def best_offset(self, role: str) -> int | None:
        return self.offsets[role].most_common(1)[0][0] if role in self.offsets else None

    def baseline(self, role: str, offset: int | None) -> float:
        """Always guessing this offset; without one, a word picked by chance."""
        right = self._by_chance[role] if offset is None else self.offsets[role][offset]
        return 100 * right / self.cases[role]

    def add_relations(self, sentence: Sentence, weights: NDArray[np.floating]) -> None:
        top_other = np.where(np.eye(len(sentence), dtype=bool), -1, weights).argmax(axis=-1)
        for index, word in enumerate(sentence):
            if word.head:
                self.hits[word.relation] += top_other[..., index] == word.head - 1
                self.cases[word.relation] += 1
                self.offsets[word.relation][word.head - 1 - index] += 1

    def add_others(
        self, sentence: Sentence, top: NDArray[np.intp], counts: Mapping[str, int]
    ) -> None:
        words = len(sentence)
        for role, offset in OFFSETS.items():
            self.hits[role] += (top == np.arange(words) + offset).sum(axis=-1)
            self.cases[role] += words - 1
            self._by_chance[role] += (words - 1) / words
        rarest = np.argsort([counts.get(word.form.lower(), 0) for word in sentence], kind="stable")
        self.hits[RARE] += np.isin(top, rarest[:2]).sum(axis=-1)
        self.cases[RARE] += words
        self._by_chance[RARE] += 2


def best_heads(chosen_on: Tally, scored_on: Tally) -> pd.DataFrame:
    """For each role, commonest first: its best head, counted from 1, and how well it does."""
    rows = []
    for role, cases in scored_on.cases.most_common():
        if role in chosen_on.cases:
            layer, head = chosen_on.best_head(role)
            accuracy = scored_on.accuracy(role)[layer, head]
            baseline = scored_on.baseline(role, chosen_on.best_offset(role))
            rows.append((role, layer + 1, head + 1, accuracy, baseline, cases))
    columns = ["relation", "layer", "head", "accuracy", "baseline", "cases"]
    return pd.DataFrame(rows, columns=columns).round(1)


def has_role(roles: pd.DataFrame) -> pd.Series:
    """Whether each best head clears the bar for its role."""
    is_positional = roles["relation"].isin(OFFSETS)
    return roles["accuracy"] >= (roles["baseline"] + MARGIN).where(~is_positional, POSITIONAL_BAR)
