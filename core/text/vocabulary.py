"""From a word to the rows of the word table that describe it.

Shipped weights depend on every detail here: a change needs a new format version.
"""

import unicodedata
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

import torch
from torch import Tensor

from ..model.embedding import UNKNOWN

LONGEST_WORD = 100  # characters
_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u02bc\u201c\u201d", "'''\"\"")
_DIGITS_AS_ZERO = str.maketrans("123456789", "0" * 9)


class Vocabulary:
    """Row 0 is the unknown word; then come the known words, then the hashed buckets."""

    def __init__(self, words: Sequence[str], buckets: int) -> None:
        self.words = tuple(words)
        self.buckets = buckets
        self._row = {word: row for row, word in enumerate(self.words, start=1)}

    @classmethod
    def counted(
        cls, spellings: Mapping[str, int], min_count: int, buckets: int, most: int | None = None
    ) -> "Vocabulary":
        counts = Counter[str]()
        for spelling, count in spellings.items():
            word = _plain(spelling).lower()
            # People's e-mail addresses do not belong in a published word list.
            if "@" not in word and len(word) <= LONGEST_WORD:
                counts[word] += count
        return cls(sorted(word for word, n in counts.most_common(most) if n >= min_count), buckets)

    @property
    def rows(self) -> int:
        return 1 + len(self.words) + self.buckets

    def knows(self, word: str) -> bool:
        return _plain(word).lower() in self._row

    def encode(self, words: Sequence[str]) -> Tensor:
        """(token, feature): the rows for each word, its last 2 and 3 letters, and its shape."""
        return torch.tensor([self._rows_of(_plain(word)) for word in words])

    def _rows_of(self, word: str) -> list[int]:
        lower = word.lower()
        clues = (f"2{lower[-2:]}", f"3{lower[-3:]}", f"s{_shape(word)}")
        hashes = (zlib.crc32(clue.encode(errors="replace")) for clue in clues)
        first_bucket = 1 + len(self.words)
        return [self._row.get(lower, UNKNOWN), *(first_bucket + h % self.buckets for h in hashes)]


def straight_quotes(word: str) -> str:
    return word.translate(_STRAIGHT_QUOTES)


def _plain(word: str) -> str:
    return straight_quotes(unicodedata.normalize("NFKC", word)).translate(_DIGITS_AS_ZERO)


def _shape(word: str) -> str:
    """Priya -> Xx, re-tune -> x-x"""
    kinds = ("X" if letter.isupper() else "x" if letter.isalpha() else letter for letter in word)
    return "".join(kind for kind, _ in groupby(kinds))
