"""Puts one link of a tree into plain words.

The parsers name no parts of speech, so this goes by the tree's shape and a few small words. Where
those prove nothing, it says only that a phrase "goes with" a word.
"""

from collections.abc import Sequence
from dataclasses import dataclass

ARTICLES = frozenset(("a", "an", "the", "my", "your", "his", "her", "its", "our", "their"))
_SUBJECTS = frozenset(("i", "you", "he", "she", "it", "we", "they"))
_CONJUNCTIONS = frozenset(("and", "or", "but"))
_TELLS = dict.fromkeys(("with", "without"), "how") | dict.fromkeys(
    ("in", "on", "at", "by"), "where, when or how"
)
_LONGEST_SUBJECT = 4  # words


@dataclass(frozen=True)
class Paraphrase:
    """As in: tells how | the man | saw."""

    link: str
    lead: tuple[str, ...]  # the sentence's words that go before the head
    head: str  # empty for the root


def phrase_of(word: int, trees: Sequence[Sequence[int]]) -> range:
    """The word, with the words around it that hang on it in all of these trees."""
    inside = set.intersection(*(_subtree(tree, word) for tree in trees))
    start, stop = word, word + 1
    while start - 1 in inside:
        start -= 1
    while stop in inside:
        stop += 1
    return range(start, stop)


def paraphrase(words: Sequence[str], tree: Sequence[int], word: int) -> Paraphrase:
    head, phrase = tree[word], phrase_of(word, [tree])
    if head == word:
        return Paraphrase("is the sentence's main word", (), "")
    lower = [each.lower() for each in words]
    opener = lower[phrase.start] if phrase.start < word else ""
    before = [index for index in range(head) if tree[index] == head != index]
    if opener in _CONJUNCTIONS:
        return Paraphrase("is joined to", (), words[head])
    article = next((lower[index] for index in before if lower[index] in ARTICLES), "")
    if opener and head < word and article:
        return Paraphrase("describes", (article,), words[head])
    if opener in _TELLS and head < word and (subject := _subject(words, tree, head, before)):
        return Paraphrase(f"tells {_TELLS[opener]}", subject, words[head])
    return Paraphrase("goes with", (), words[head])


def _subject(
    words: Sequence[str], tree: Sequence[int], verb: int, before: Sequence[int]
) -> tuple[str, ...]:
    """The words from the subject up to the verb, if the clause plainly starts with one."""
    start = min(_subtree(tree, before[0])) if before else verb
    first = words[start].lower()
    is_plain = first in _SUBJECTS or first in ARTICLES
    if not is_plain or not 0 < verb - start <= _LONGEST_SUBJECT:
        return ()
    return ("I" if first == "i" else first, *words[start + 1 : verb])


def _subtree(tree: Sequence[int], word: int) -> set[int]:
    found, newest = {word}, {word}
    while newest := {index for index, head in enumerate(tree) if head in newest} - found:
        found |= newest
    return found
