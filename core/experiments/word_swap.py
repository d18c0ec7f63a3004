"""Put other words in one place of a sentence: does the parse follow?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..model.config import NO_INTERVENTION
from ..sources.model import Model
from .paraphrase import ARTICLES
from .readings import Arcs, arc_marginals

MOST_ALTERNATIVES = 7
_LONGEST_ALTERNATIVE = 4  # words
_OWN_SWING_BONUS = 0.1  # the changed word is followed, unless another swings clearly more


@dataclass(frozen=True)
class Swaps:
    changes: list[str]  # what stands in each sentence, with its article. The first is as typed
    word: int  # of the typed sentence: the word whose attachment swings most
    heads: list[int]  # its two likeliest, in the sentence's order
    odds: NDArray[np.floating]  # (sentence, head)


def swap_odds(model: Model, words: Sequence[str], place: int, alternatives: Sequence[str]) -> Swaps:
    """An alternative may be several words, of which the last stands for the old one."""
    start = place - 1 if place and words[place - 1].lower() in ARTICLES else place
    old = tuple(words[start : place + 1])
    changes = {_spelled(old): old}
    for alternative in filter(str.strip, dict.fromkeys(alternatives)):
        new = _with_article(old[:-1], _words_of(model, alternative))
        changes.setdefault(_spelled(new), new)
        if len(changes) > 1 + MOST_ALTERNATIVES:
            raise InputError(f"There is room for {MOST_ALTERNATIVES} other words, and no more.")
    sentences = [(*words[:start], *new, *words[place + 1 :]) for new in changes.values()]
    if (longest := max(map(len, sentences))) > model.config.max_length:
        raise InputError(
            f"With another word the text has {longest} tokens. The limit is "
            f"{model.config.max_length}."
        )
    arcs = model.batch_arcs(sentences, NO_INTERVENTION).numpy()
    odds = np.stack(
        [
            _as_typed(arc_marginals(each[: len(s), : len(s)])[0], len(words), start, place)
            for s, each in zip(sentences, arcs, strict=True)
        ]
    )  # (sentence, word, head)
    swing = np.ptp(odds, axis=0).max(axis=1)
    swing[start:place], swing[place] = -1, swing[place] + _OWN_SWING_BONUS
    word = int(swing.argmax())
    heads = sorted(np.argsort(-odds[:, word].sum(axis=0), kind="stable")[:2].tolist())
    names = [" ".join(new) for new in changes.values()]
    return Swaps(names, word, heads, odds[:, word, heads])


def _spelled(words: Sequence[str]) -> str:
    return " ".join(words).casefold()


def _words_of(model: Model, alternative: str) -> tuple[str, ...]:
    try:
        words = model.words(alternative)
    except InputError as error:
        raise InputError(f"One of the other words cannot be read. {error}") from error
    if len(words) > _LONGEST_ALTERNATIVE:
        raise InputError(
            f"One alternative has {len(words)} words, and may have {_LONGEST_ALTERNATIVE}. "
            "Put commas between alternatives."
        )
    return words


def _with_article(article: Sequence[str], new: Sequence[str]) -> tuple[str, ...]:
    """Keeps the old article, but mends "a": an umbrella, and no "a binoculars"."""
    first, last = new[0].lower(), new[-1].lower()
    if first in ARTICLES or not article:
        return tuple(new)
    if article[0].lower() not in ("a", "an"):
        return (*article, *new)
    if last.endswith("s") and not last.endswith(("ss", "us", "is", "lens")):
        return tuple(new)
    return (article[0][0] + ("n" if first[0] in "aeiou" else ""), *new)


def _as_typed(odds: Arcs, length: int, start: int, place: int) -> Arcs:
    """Lines a changed sentence's (word, head) odds up with the typed one's `length` words."""
    kept = [*range(start), *range(place + len(odds) - length, len(odds))]
    typed = [*range(start), *range(place, length)]
    lined_up = np.zeros((length, length))
    lined_up[np.ix_(typed, typed)] = odds[np.ix_(kept, kept)]
    return lined_up
