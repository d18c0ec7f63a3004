"""Sentences of similar length, padded into batches."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from .treebank import Sentence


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


def pad(sentences: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
    """The padded batch, and a (batch, token) mask that is True for real words."""
    padded = pad_sequence(list(sentences), batch_first=True)
    lengths = torch.tensor([len(sentence) for sentence in sentences])
    return padded, torch.arange(padded.shape[1]) < lengths[:, None]


def gold_heads(sentence: Sentence) -> list[int]:
    """Heads as the parser counts them: from 0, with the root pointing at itself."""
    return [word.head - 1 if word.head else index for index, word in enumerate(sentence)]
