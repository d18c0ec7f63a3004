"""The sentences that ship with the project. They and their labels are model-written.

In the files, a * marks the word whose head is in question.
"""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_DATA = Path(__file__).resolve().parents[1] / "data"


@dataclass(frozen=True)
class Half:
    words: tuple[str, ...]
    word: int  # counted from 0
    head: int


@dataclass(frozen=True)
class Pair:
    kind: str
    halves: tuple[Half, Half]  # the word attaches to the farther head, then to the nearer


@dataclass(frozen=True)
class Ambiguous:
    kind: str
    word: int
    readings: str


@cache
def minimal_pairs() -> tuple[Pair, ...]:
    def half(marked: str, head: str) -> Half:
        words, word = _unmarked(marked)
        return Half(words, word, words.index(head))

    return tuple(
        Pair(row["kind"], (half(row["to_far"], row["far"]), half(row["to_near"], row["near"])))
        for row in _rows("minimal_pairs.tsv")
    )


@cache
def gallery() -> dict[str, Ambiguous]:
    entries = {}
    for row in _rows("gallery.tsv"):
        words, word = _unmarked(row["sentence"])
        entries[" ".join(words)] = Ambiguous(row["kind"], word, row["readings"])
    return entries


def _unmarked(marked: str) -> tuple[tuple[str, ...], int]:
    return tuple(marked.replace("*", "").split()), len(marked.partition("*")[0].split())


def _rows(file: str) -> list[dict[str, str]]:
    return list(csv.DictReader((_DATA / file).read_text("utf-8").splitlines(), delimiter="\t"))
