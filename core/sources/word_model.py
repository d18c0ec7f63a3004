"""A model that reads whole words, as the shelf's do."""

from collections.abc import Sequence

import torch
from torch import Tensor

from ..model.config import Intervention
from ..model.dropout import NO_DROPOUT
from ..parsing.parser import Parser
from ..text.tokenizer import Words, WordTokenizer
from ..text.vocabulary import Vocabulary
from .model import Model, Provenance


class WordModel(Model):
    def __init__(
        self, name: str, parser: Parser, vocabulary: Vocabulary, provenance: Provenance
    ) -> None:
        self.name, self.provenance = name, provenance
        self.parser, self.encoder, self.vocabulary = parser, parser.encoder, vocabulary
        self.tokenizer = WordTokenizer(vocabulary, self.config.max_length)

    @torch.no_grad()
    def batch_arcs(self, sentences: Sequence[Words], intervention: Intervention) -> Tensor:
        self.require_parser()
        batch = self.tokenizer.batch(sentences)
        arcs: Tensor = self.parser(batch.ids, batch.is_token, intervention)
        return arcs

    def vocabulary_table(self) -> tuple[Sequence[str], Tensor]:
        words = self.vocabulary.words
        return words, self.encoder.get_parameter("embedding.table")[1 : 1 + len(words)]

    def embeddings_of(self, rows: Sequence[int]) -> Tensor:
        ids = self.vocabulary.encode([self.vocabulary.words[row] for row in rows])
        embeddings: Tensor = self.encoder.embedding(ids[None], NO_DROPOUT)[0]
        return embeddings
