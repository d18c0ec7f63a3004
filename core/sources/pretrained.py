"""A pretrained BERT in our own encoder, with a small parser on top if one was trained for it."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from ..model.config import NO_INTERVENTION, Intervention
from ..parsing.parser import Parser
from ..text.piece_tokenizer import PieceTokenizer
from ..text.tokenizer import Words, pad
from . import bert_files, top_parsers
from .model import Model, Provenance

LAYER_GROUPS = 3  # the parser reads the mean of the lower, middle and upper layers


class PretrainedModel(Model):
    tokenizer: PieceTokenizer

    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self.encoder = bert_files.read_encoder(folder, name)
        rows = len(self.encoder.get_parameter("embedding.pieces"))
        pieces = bert_files.read_tokenizer(folder, name, rows)
        self.tokenizer = PieceTokenizer(pieces, self.config.max_length)
        self.fingerprint = bert_files.fingerprint(self.encoder)
        self.parser: Parser | None = None
        self.provenance = Provenance(seed=0, is_pretrained=True)
        if stored := top_parsers.find(self.fingerprint):
            self.parser, self.provenance = stored

    @property
    def why_no_parse(self) -> str:
        return (
            ""
            if self.parser
            else f"No parser has been trained for {self.name}, so it cannot parse."
        )

    def vocabulary_table(self) -> tuple[Sequence[str], Tensor]:
        return self.tokenizer.names, self.encoder.get_parameter("embedding.pieces")

    def features(
        self, sentences: Sequence[Words], intervention: Intervention = NO_INTERVENTION
    ) -> Tensor:
        """What the parser reads: (batch, word, groups * d_model)."""
        groups = self.word_vectors(sentences, intervention)[1:].tensor_split(LAYER_GROUPS)
        return torch.cat([group.mean(dim=0) for group in groups if len(group)], dim=-1)

    @torch.no_grad()
    def batch_arcs(self, sentences: Sequence[Words], intervention: Intervention) -> Tensor:
        self.require_parser()
        assert self.parser
        _, is_word = pad([torch.empty(len(words)) for words in sentences])
        arcs: Tensor = self.parser(self.features(sentences, intervention), is_word)
        return arcs
