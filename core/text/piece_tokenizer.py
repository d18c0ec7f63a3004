"""BERT's tokenizer, which splits rarer words into pieces and adds special tokens."""

from collections.abc import Sequence
from functools import cached_property

import tokenizers
import torch
from torch import Tensor

from ..errors import InputError
from ..model.config import MAX_TOKENS
from .pieces import Piece, whole_characters, word_at
from .tokenizer import Batch, Tokenizer, Words, pad
from .tokens import Token, tokenize
from .vocabulary import straight_quotes

_UNKNOWN = ("[UNK]", "<unk>")


class PieceTokenizer(Tokenizer):
    splits_words = True

    def __init__(self, tokenizer: tokenizers.Tokenizer, max_length: int) -> None:
        self._tokenizer, self._max_length = tokenizer, max_length
        self._unknown = next(
            (u for u in _UNKNOWN if self._tokenizer.token_to_id(u) is not None), ""
        )
        self._special = {t.content for t in self._tokenizer.get_added_tokens_decoder().values()}

    @cached_property
    def names(self) -> list[str]:
        """Of every piece, by its id."""
        ids = [[index] for index in range(self._tokenizer.get_vocab_size())]
        return [name.strip() for name in self._tokenizer.decode_batch(ids)]

    def words(self, text: str) -> tuple[str, ...]:
        return tuple(word.text for word in self._words(text))

    def read(self, text: str) -> tuple[tuple[Piece, ...], Tensor]:
        words, encoding = self._words(text), self._tokenizer.encode(text)
        limit = min(MAX_TOKENS, self._max_length)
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
        if ids.shape[1] > self._max_length:
            raise InputError(
                f"This text has {ids.shape[1]:,} word pieces. The limit is {self._max_length}."
            )
        # Counted from 1 here, so that padding and added tokens belong to no word.
        owners, _ = pad(
            [torch.tensor([0 if w is None else w + 1 for w in of]) for _, of in encoded]
        )
        numbers = torch.arange(1, max(map(len, sentences)) + 1)
        return Batch(ids, is_token, (owners[:, None, :] == numbers[:, None]).float())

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
