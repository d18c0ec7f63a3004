"""A pretrained BERT in our own encoder, with a small parser on top if one was trained for it."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from ..errors import InputError
from ..model.config import MAX_TOKENS, NO_INTERVENTION, Intervention
from ..parsing.batches import pad
from ..parsing.parser import Parser
from ..pieces import Piece, whole_characters, word_at
from ..tokens import Token, tokenize
from ..vocabulary import straight_quotes
from . import bert_files, top_parsers
from .model import Batch, Model, Provenance, Words

_UNKNOWN = ("[UNK]", "<unk>")
LAYER_GROUPS = 3  # the parser reads the mean of the lower, middle and upper layers


class PretrainedModel(Model):
    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self.encoder = bert_files.read_encoder(folder, name)
        rows = len(self.encoder.get_parameter("embedding.pieces"))
        self._tokenizer = bert_files.read_tokenizer(folder, name, rows)
        self._unknown = next(
            (u for u in _UNKNOWN if self._tokenizer.token_to_id(u) is not None), ""
        )
        self._special = {t.content for t in self._tokenizer.get_added_tokens_decoder().values()}
        self.fingerprint = bert_files.fingerprint(self.encoder)
        self.parser: Parser | None = None
        self.provenance = Provenance(seed=0, is_pretrained=True)
        if stored := top_parsers.find(self.fingerprint):
            self.parser, self.provenance = stored

    def words(self, text: str) -> tuple[str, ...]:
        return tuple(word.text for word in self._words(text))

    def read(self, text: str) -> tuple[tuple[Piece, ...], Tensor]:
        words, encoding = self._words(text), self._tokenizer.encode(text)
        limit = min(MAX_TOKENS, self.config.max_length)
        if len(encoding) > limit:
            raise InputError(
                f"This text has {len(encoding):,} tokens in this model, word pieces and special "
                f"tokens included. The limit is {limit}: try a part of it."
            )
        pieces: list[Piece] = []
        for token, span, is_added in zip(
            encoding.tokens, encoding.offsets, encoding.special_tokens_mask, strict=True
        ):
            if is_added:
                pieces.append(Piece(token, word=None))
            else:
                spelling, is_known = whole_characters(text, *span), token != self._unknown
                pieces.append(
                    Piece(spelling, word_at(words, *span), is_known, token.startswith("##"))
                )
        if all(piece.word is None for piece in pieces):
            raise InputError("This model's tokenizer drops every character of the text.")
        return tuple(pieces), torch.tensor(encoding.ids)

    def length(self, words: Words) -> int:
        return len(self._encode(words)[0])

    def batch(self, sentences: Sequence[Words]) -> Batch:
        encoded = [self._encode(words) for words in sentences]
        ids, is_token = pad([torch.tensor(ids) for ids, _ in encoded])
        if ids.shape[1] > self.config.max_length:
            raise InputError(
                f"This text has {ids.shape[1]:,} word pieces. The limit is "
                f"{self.config.max_length}."
            )
        # Counted from 1 here, so that padding and added tokens belong to no word.
        owners, _ = pad(
            [torch.tensor([0 if w is None else w + 1 for w in of]) for _, of in encoded]
        )
        numbers = torch.arange(1, max(map(len, sentences)) + 1)
        return Batch(ids, is_token, (owners[:, None, :] == numbers[:, None]).float())

    def features(
        self, sentences: Sequence[Words], intervention: Intervention = NO_INTERVENTION
    ) -> Tensor:
        """What the parser reads: (batch, word, groups * d_model)."""
        groups = self.word_vectors(sentences, intervention)[1:].tensor_split(LAYER_GROUPS)
        return torch.cat([group.mean(dim=0) for group in groups if len(group)], dim=-1)

    @torch.no_grad()
    def batch_arcs(self, sentences: Sequence[Words], intervention: Intervention) -> Tensor:
        if self.parser is None:
            raise InputError(f"No parser has been trained for {self.name}, so it cannot parse.")
        _, is_word = pad([torch.empty(len(words)) for words in sentences])
        arcs: Tensor = self.parser(self.features(sentences, intervention), is_word)
        return arcs

    def _words(self, text: str) -> list[Token]:
        return tokenize(text, whole=self._special)

    def _encode(self, words: Words) -> tuple[list[int], list[int | None]]:
        """Word by word, as the parser was trained: the ids, and the word that each belongs to."""
        plain = [straight_quotes(word) for word in words]
        encoding = self._tokenizer.encode(plain, is_pretokenized=True)
        if dropped := set(range(len(words))) - set(encoding.word_ids):
            plain = [self._unknown if i in dropped else word for i, word in enumerate(plain)]
            encoding = self._tokenizer.encode(plain, is_pretokenized=True)
        return encoding.ids, encoding.word_ids
