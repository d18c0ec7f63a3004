"""Sentences of similar length, padded into batches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Generator, Tensor

from .treebank import Sentence


@dataclass(frozen=True)
class Packed:
    """Sentences end to end in one tensor. A tensor for each would cost far more than its words."""

    rows: Tensor  # (word, ...)
    lengths: Tensor  # (sentence,)

    @classmethod
    def of(cls, sentences: Sequence[Tensor]) -> "Packed":
        return cls(torch.cat(list(sentences)), torch.tensor([len(rows) for rows in sentences]))

    @cached_property
    def _starts(self) -> Tensor:
        return self.lengths.cumsum(0) - self.lengths

    def padded(self, group: Sequence[int]) -> tuple[Tensor, Tensor]:
        """These sentences as a padded batch, and a mask that is True for real words."""
        chosen = torch.tensor(group)
        lengths = self.lengths[chosen, None]
        position = torch.arange(int(lengths.max()))
        is_word = position < lengths
        rows = self.rows[(self._starts[chosen, None] + position) * is_word]
        rows[~is_word] = 0
        return rows, is_word


def shuffled_groups(lengths: Sequence[int], tokens: int, generator: Generator) -> list[list[int]]:
    """One epoch's batches, in their order."""
    order = torch.randperm(len(lengths), generator=generator).tolist()
    groups = list(group_by_length(lengths, tokens, order))
    return [groups[index] for index in torch.randperm(len(groups), generator=generator).tolist()]


def count_groups(lengths: Sequence[int], tokens: int) -> int:
    return sum(1 for _ in group_by_length(lengths, tokens, range(len(lengths))))


def group_by_length(
    lengths: Sequence[int], tokens: int, order: Sequence[int]
) -> Iterator[list[int]]:
    """Indices in groups of at most `tokens` tokens with padding. `order` breaks ties."""
    group: list[int] = []
    for index in sorted(order, key=lengths.__getitem__):
        if group and (len(group) + 1) * lengths[index] > tokens:
            yield group
            group = []
        group.append(index)
    if group:
        yield group


def gold_heads(sentence: Sentence) -> list[int]:
    """Heads as the parser counts them: from 0, with the root pointing at itself."""
    return [word.head - 1 if word.head else index for index, word in enumerate(sentence)]
