"""A model that reads whole words, as the shelf's do."""

from collections.abc import Sequence

import torch
from torch import Tensor

from ..model.config import Intervention
from ..parsing.batches import pad
from ..parsing.parser import Parser
from ..pieces import Piece
from ..tokens import tokenize
from ..vocabulary import Vocabulary
from .model import Batch, Model, Provenance, Words


class WordModel(Model):
    def __init__(
        self, name: str, parser: Parser, vocabulary: Vocabulary, provenance: Provenance
    ) -> None:
        self.name, self.provenance = name, provenance
        self.parser, self.encoder, self.vocabulary = parser, parser.encoder, vocabulary

    def words(self, text: str) -> tuple[str, ...]:
        return tuple(token.text for token in tokenize(text, self.config.max_length))

    def read(self, text: str) -> tuple[tuple[Piece, ...], Tensor]:
        words = self.words(text)
        pieces = (Piece(word, i, self.vocabulary.knows(word)) for i, word in enumerate(words))
        return tuple(pieces), self.vocabulary.encode(words)

    def length(self, words: Words) -> int:
        return len(words)

    def batch(self, sentences: Sequence[Words]) -> Batch:
        ids, is_word = pad([self.vocabulary.encode(words) for words in sentences])
        return Batch(ids, is_word, torch.diag_embed(is_word.float()))

    @torch.no_grad()
    def batch_arcs(self, sentences: Sequence[Words], intervention: Intervention) -> Tensor:
        batch = self.batch(sentences)
        arcs: Tensor = self.parser(batch.ids, batch.is_token, intervention)
        return arcs
