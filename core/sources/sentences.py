"""The ambiguous sentences that ship with the project. They are model-written and model-labelled.

In the files, a * marks the word in question. It can attach to the word `far` or the word `near`.
"""

import csv
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from ..text.tokens import tokenize

_DATA = Path(__file__).resolve().parents[1] / "data" / "ambiguity"
FLAGSHIP_ALTERNATIVES = ("telescope", "binoculars", "beard", "hat", "smile")


@dataclass(frozen=True)
class Fork:
    """A sentence with a word that could attach to either of two others. All count from 0."""

    kind: str
    words: tuple[str, ...]
    word: int
    far: int
    near: int

    def with_word(self, other: str) -> "Fork":
        return replace(self, words=(*self.words[: self.word], other, *self.words[self.word + 1 :]))


@dataclass(frozen=True)
class Half:
    words: tuple[str, ...]
    word: int  # counted from 0
    head: int


@dataclass(frozen=True)
class Pair:
    """Two forks that differ in a few words. A reader takes the first far, and the second near."""

    to_far: Fork
    to_near: Fork

    @property
    def kind(self) -> str:
        return self.to_far.kind

    @property
    def halves(self) -> tuple[Half, Half]:
        far, near = self.to_far, self.to_near
        return Half(far.words, far.word, far.far), Half(near.words, near.word, near.near)


@dataclass(frozen=True)
class GalleryEntry:
    fork: Fork
    far_reading: str
    near_reading: str


@cache
def pairs(split: str) -> tuple[Pair, ...]:
    """The pairs of `dev`, `test` or `classic`."""
    rows = _rows(f"{split}_pairs.tsv")
    return tuple(Pair(_fork(row, "to_far"), _fork(row, "to_near")) for row in rows)


def minimal_pairs() -> tuple[Pair, ...]:
    """The scoreboard's pairs. Links name them by number, so new ones go last."""
    return pairs("classic") + pairs("test")


@cache
def either_way(split: str) -> tuple[Fork, ...]:
    """The sentences of `dev` or `test` in which both readings are natural."""
    return tuple(_fork(row, "sentence") for row in _rows(f"{split}_either_way.tsv"))


@cache
def gallery() -> dict[str, GalleryEntry]:
    """By their text. The first is the flagship sentence."""
    entries = (
        GalleryEntry(_fork(row, "sentence"), row["far_reading"], row["near_reading"])
        for row in _rows("gallery.tsv")
    )
    return {" ".join(entry.fork.words): entry for entry in entries}


def _fork(row: dict[str, str], column: str) -> Fork:
    tokens = tokenize(row[column].replace("*", ""))
    words, starts = tuple(token.text for token in tokens), [token.start for token in tokens]
    word = starts.index(row[column].index("*"))
    return Fork(row["kind"], words, word, words.index(row["far"]), words.index(row["near"]))


def _rows(file: str) -> list[dict[str, str]]:
    return list(csv.DictReader((_DATA / file).read_text("utf-8").splitlines(), delimiter="\t"))
