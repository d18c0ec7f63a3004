"""Splits typed text into words as the English Web Treebank does."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise

import regex

from ..errors import InputError
from ..model.config import MAX_TOKENS

MAX_CHARACTERS = 10_000

_LETTER = r"[[\p{L}\p{M}\p{N}\u200c\u200d]--[\p{Han}\u02bc]]"
_APOSTROPHE = r"['\u2019\u02bc]"
_PREFIXES = (
    "e|non|pre|anti|re|mid|post|co|over|pro|multi|ex|sub|semi|neo|un|vice|micro|intra|inter|mis"
)
_ENDINGS = "com|org|net|edu|pdf|docx?|xlsx?|html?|txt|py"
_ABBREVIATIONS = (
    "mr|mrs|ms|dr|prof|st|jr|sr|lt|gen|capt|rev|ft|mt|vs|etc|inc|corp|ltd|co"
    "|jan|feb|apr|aug|sept|oct|nov|dec"
)
_PIECE = regex.compile(
    rf"""
      (?:https?://|www\.) \S*[\w/]                          # a web address
    | \w[\w.+-]{{0,63}} @ \w[\w-]* (?:\.[\w-]+)*            # an e-mail address
    | (?:\w{{1,40}}\.){{1,4}} (?:{_ENDINGS}) \b             # a site or a file
    | (?: (?:[a-z]\.){{2,}} | (?:{_ABBREVIATIONS})\.(?!\s*$) ) (?![\w.])
    | (?-i:[A-HJ-Z]\. (?=\s+\p{{Lu}}))                      # an initial
    | (?:\d{{3}}-)? \d{{3}}-\d{{4}} \b                      # a telephone number
    | \d+ (?:[.,:/]\d+)+
    | \d+ (?=(?:am|pm|k|m|mm|cm|km|kg|lbs?|mins?|hrs?)\b)   # a number before its unit
    | (?P<word> (?:(?:{_PREFIXES})-)? (?=[\p{{L}}\p{{N}}]){_LETTER}+
                (?:(?:[&_]|{_APOSTROPHE}){_LETTER}+)* )
    | {_APOSTROPHE} (?:s|m|d|ll|ve|re) \b                   # a clitic after a number or a full stop
    | [:;]-?[()]                                            # a smiley
    | [.!?]+ | -+ | _+ | =+ | \*+(?!\p{{M}}) | <+ | >+
    | (?![\s\p{{Cc}}\p{{Cf}}]) \X                           # any other visible character, whole
    """,
    regex.VERBOSE | regex.IGNORECASE | regex.VERSION1,
)
_CLITICS = regex.compile(
    rf".+?(n{_APOSTROPHE}t|{_APOSTROPHE}(?:s|m|d|ll|ve|re))+", regex.IGNORECASE
)
_FUSED = regex.compile(
    r"can(not)|(?:gon|wan)(na)|got(ta)|i(m|ve)|(?:that|what|there)(s)|(?:you|they)(re|ve)"
    r"|(?:do|does|did|ca|wo|is|was|are|has|have|could|would|should)(nt)",
    regex.IGNORECASE,
)


@dataclass(frozen=True)
class Token:
    text: str  # as typed: the text's [start:end]
    start: int
    end: int


class EmptyTextError(InputError):
    """Nothing was typed, which calls for a prompt and not a warning."""


def tokenize(text: str, limit: int = MAX_TOKENS, whole: Collection[str] = ()) -> list[Token]:
    """A string in `whole`, such as BERT's [MASK], is never split."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"This text has {len(text):,} characters. The limit is {limit} tokens and "
            f"{MAX_CHARACTERS:,} characters: try one sentence of it."
        )
    if regex.search(r"\p{Cs}", text):
        raise InputError("This text holds bytes that are not valid UTF-8.")
    tokens = [Token(text[start:end], start, end) for start, end in _spans(text, whole)]
    if not tokens:
        raise EmptyTextError("Type a sentence: the text has no words yet.")
    if len(tokens) > limit:
        raise InputError(
            f"This text has {len(tokens):,} tokens. The limit is {limit}: try a part of it."
        )
    return tokens


def words_in(chunk: str) -> tuple[str, ...]:
    """The same split, of what stands between two spaces in the middle of a long text."""
    text = f"{chunk} X"  # at the very end, Dr. and J. would lose their full stops
    return tuple(text[start:end] for start, end in _spans(text, ()))[:-1]


def _spans(text: str, whole: Collection[str]) -> Iterator[tuple[int, int]]:
    kept = (
        [found.span() for found in regex.finditer(r"\L<whole>", text, whole=whole)] if whole else []
    )
    edges = [0, *(edge for span in kept for edge in span), len(text)]
    for start, end in pairwise(edges):
        if (start, end) in kept:
            yield start, end
            continue
        for piece in _PIECE.finditer(text, start, end):
            cuts = [piece.start() + cut for cut in _cuts(piece["word"] or "")]
            yield from pairwise([piece.start(), *cuts, piece.end()])


def _cuts(word: str) -> list[int]:
    """Where a second word starts inside this one: ca|n't, Priya|'s, can|not."""
    if match := _CLITICS.fullmatch(word) or _FUSED.fullmatch(word):
        return list(match.starts(match.lastindex or 0))
    return []
