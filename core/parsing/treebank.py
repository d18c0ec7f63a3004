"""Reads CoNLL-U, a line at a time so that a fault can be named by its line."""

import codecs
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELD_PARSERS, DEFAULT_FIELDS, parse_line

from ..errors import InputError

_PARSED_FIELDS = {name: DEFAULT_FIELD_PARSERS[name] for name in ("id", "head")}


@dataclass(frozen=True, slots=True)
class Word:
    form: str
    tag: str
    head: int  # counted from 1; 0 is the root
    relation: str


Sentence = tuple[Word, ...]


class _LineError(Exception):
    def __init__(self, number: int, fault: str) -> None:
        super().__init__(f"line {number}: {fault}")


def read_treebank(path: Path) -> list[Sentence]:
    try:
        return list(sentences_in(path.read_bytes(), str(path)))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def sentences_in(data: bytes, name: str) -> Iterator[Sentence]:
    """`name` is what a message calls the data."""
    is_empty = True
    try:
        for sentence in filter(None, map(_sentence, _blocks(_decode(data)))):
            is_empty = False
            yield sentence
    except _LineError as error:
        raise InputError(f"{name}, {error}.") from error
    if is_empty:
        raise InputError(f"{name} holds no sentences.")


def _decode(data: bytes) -> str:
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "utf-16" if is_utf16 else "utf-8"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        number = data[: error.start].count(b"\n") + 1
        raise _LineError(number, f"this is not {encoding.upper()}; save it as UTF-8") from error


def _blocks(text: str) -> Iterator[list[tuple[int, str]]]:
    """Each run of numbered lines between blank ones, less its comments."""
    # Not splitlines(): it also breaks at characters that a word may hold.
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    numbered = ((n, line.lstrip("\ufeff").strip()) for n, line in enumerate(lines, start=1))
    for is_blank, run in groupby(numbered, key=lambda item: not item[1]):
        if not is_blank:
            yield [(number, line) for number, line in run if not line.startswith("#")]


def _sentence(block: list[tuple[int, str]]) -> Sentence:
    words: dict[int, Word] = {}
    for number, line in block:
        if word := _word(number, line, expected_id=len(words) + 1):
            words[number] = word
    for index, (number, word) in enumerate(words.items(), start=1):
        if not 0 <= word.head <= len(words):
            raise _LineError(number, f"head {word.head} is not in this {len(words)}-word sentence")
        if word.head == index:
            raise _LineError(number, f"word {index} is its own head")
    return tuple(words.values())


def _word(number: int, line: str, expected_id: int) -> Word | None:
    """None for a multi-word range or an empty node, which are not words of the tree."""
    columns = line.count("\t") + 1
    if columns != len(DEFAULT_FIELDS):
        raise _LineError(number, f"expected 10 columns separated by tabs, found {columns}")
    try:
        token = parse_line(line, DEFAULT_FIELDS, dict(_PARSED_FIELDS))
    except (ParseException, ValueError) as error:
        raise _LineError(number, "the ID (column 1) or HEAD (column 7) is no number") from error
    if isinstance(token["id"], tuple):
        return None
    if token["id"] != expected_id:
        raise _LineError(number, f"expected word {expected_id}, found ID {token['id'] or '_'}")
    if token["head"] is None:
        raise _LineError(number, "the word has no HEAD (column 7)")
    tag = token["upos"] if token["xpos"] == "_" else token["xpos"]
    return Word(token["form"], tag, token["head"], token["deprel"].split(":")[0])
