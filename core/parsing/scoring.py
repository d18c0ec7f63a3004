"""Unlabelled attachment score: gold tokens, every word, punctuation included."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch

from ..errors import InputError
from ..model.config import NO_INTERVENTION, Intervention
from ..vocabulary import Vocabulary
from .batches import gold_heads, group_by_length, pad
from .parser import Parser
from .tree import best_tree
from .treebank import Sentence

_BATCH_TOKENS = 2000


@dataclass(frozen=True)
class Score:
    uas: float  # percent
    sentences: int  # scored
    words: int  # scored
    skipped: int  # sentences past the token limit


@torch.no_grad()
def score(
    parser: Parser,
    vocabulary: Vocabulary,
    treebank: Sequence[Sentence],
    intervention: Intervention = NO_INTERVENTION,
) -> Score:
    limit = parser.encoder.config.max_length
    sentences = [sentence for sentence in treebank if len(sentence) <= limit]
    if not sentences:
        raise InputError(f"Nothing to score: every sentence is over the limit of {limit} tokens.")
    lengths = [len(sentence) for sentence in sentences]
    right = 0
    for group in group_by_length(lengths, _BATCH_TOKENS, range(len(sentences))):
        ids = [vocabulary.encode([word.form for word in sentences[index]]) for index in group]
        for index, arcs in zip(group, parser(*pad(ids), intervention).numpy(), strict=True):
            found = best_tree(arcs[: lengths[index], : lengths[index]])
            right += sum(a == b for a, b in zip(found, gold_heads(sentences[index]), strict=True))
    words = sum(lengths)
    return Score(round(100 * right / words, 2), len(sentences), words, len(treebank) - len(lengths))
