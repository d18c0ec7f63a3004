"""Reads CoNLL-U, a line at a time so that a fault can be named by its line."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from sys import intern

from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELD_PARSERS, DEFAULT_FIELDS, parse_line

from ..errors import InputError
from ..files import LineError, Progress, numbered_lines, read_bytes

_PARSED_FIELDS = {name: DEFAULT_FIELD_PARSERS[name] for name in ("id", "head")}


@dataclass(frozen=True, slots=True)
class Word:
    form: str
    tag: str
    head: int  # counted from 1; 0 is the root
    relation: str


Sentence = tuple[Word, ...]


class _Fault(Exception):
    """Its arguments are a line's number and what is wrong there."""


def read_treebank(path: Path) -> list[Sentence]:
    return list(sentences_in(read_bytes(path), str(path)))


def sentences_in(data: bytes, name: str, progress: Progress = lambda _: None) -> Iterator[Sentence]:
    """`name` is what a message calls the data."""
    is_empty = True
    try:
        for _, block in groupby(numbered_lines(data, name, progress), lambda item: not item[1]):
            lines = ((number, line) for number, line in block if line and line[0] != "#")
            if sentence := _sentence(lines):
                is_empty = False
                yield sentence
    except _Fault as fault:
        raise LineError(name, *fault.args) from fault
    if is_empty:
        raise InputError(f"{name} holds no sentences.")


def _sentence(block: Iterable[tuple[int, str]]) -> Sentence:
    words: dict[int, Word] = {}
    for number, line in block:
        if word := _word(number, line, expected_id=len(words) + 1):
            words[number] = word
    for index, (number, word) in enumerate(words.items(), start=1):
        if not 0 <= word.head <= len(words):
            raise _Fault(number, f"head {word.head} is not in this {len(words)}-word sentence")
        if word.head == index:
            raise _Fault(number, f"word {index} is its own head")
    return tuple(words.values())


def _word(number: int, line: str, expected_id: int) -> Word | None:
    """None for a multi-word range or an empty node, which are not words of the tree."""
    columns = line.count("\t") + 1
    if columns != len(DEFAULT_FIELDS):
        raise _Fault(number, f"expected 10 columns separated by tabs, found {columns}")
    try:
        token = parse_line(line, DEFAULT_FIELDS, dict(_PARSED_FIELDS))
    except (ParseException, ValueError) as error:
        raise _Fault(number, "the ID (column 1) or HEAD (column 7) is no number") from error
    if isinstance(token["id"], tuple):
        return None
    if token["id"] != expected_id:
        raise _Fault(number, f"expected word {expected_id}, found ID {token['id'] or '_'}")
    if token["head"] is None:
        raise _Fault(number, "the word has no HEAD (column 7)")
    tag = token["upos"] if token["xpos"] == "_" else token["xpos"]
    relation = token["deprel"].split(":")[0]
    return Word(intern(token["form"]), intern(tag), token["head"], intern(relation))
