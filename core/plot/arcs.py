"""A tree as arcs over its sentence. Each word points at its head."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .panel import Panel
from .words import word_links

_LARGEST_SIZE, _SMALLEST_SIZE = 23, 13
_LETTER = 0.5  # a letter's width, as a share of the type size
_HALF_TURN = np.linspace(0, np.pi, 17)


@dataclass(frozen=True)
class Sentence:
    """Where each word stands, and which have room for their labels."""

    words: Sequence[str]
    labels: Sequence[str]  # the words again, numbered if some are left out
    x: NDArray[np.floating]
    edges: NDArray[np.floating]
    size: float
    shown: list[int]

    @classmethod
    def across(
        cls, labels: Sequence[str], left: float, width: float, keep: Sequence[int]
    ) -> "Sentence":
        """The words in `keep` have first claim on the room."""
        letters = np.array([len(label) + 2 for label in labels])
        edges = left + width * np.append(0, letters.cumsum()) / letters.sum()
        x = (edges[:-1] + edges[1:]) / 2
        fitting = width / (_LETTER * (letters - 1).sum())
        size = float(np.clip(width / (_LETTER * letters.sum()), _SMALLEST_SIZE, _LARGEST_SIZE))
        if fitting >= _SMALLEST_SIZE:
            return cls(labels, labels, x, edges, size, list(range(len(labels))))
        # Numbers show that words are left out between the labels.
        words, labels = labels, [f"{index}. {label}" for index, label in enumerate(labels, start=1)]
        half, shown = [_LETTER * size * (len(label) + 2) / 2 for label in labels], list[int]()
        for word in dict.fromkeys([*keep, *range(len(labels))]):
            if all(abs(x[word] - x[other]) >= half[word] + half[other] for other in shown):
                shown.append(word)
        return cls(words, labels, x, edges, size, shown)


def draw_tree(
    panel: Panel,
    sentence: Sentence,
    heads: Sequence[int],
    baseline: float,
    height: float,
    marked: Mapping[int, str],
) -> None:
    """`marked` gives a colour to some words and their arcs."""
    palette, x, floor = panel.palette, sentence.x, baseline - 0.7 * sentence.size
    longest = max(1, *np.abs(x - x[list(heads)]))
    links = word_links(sentence.words)
    for word in sorted(range(len(heads)), key=marked.__contains__):
        colour, width = marked.get(word, palette.muted), 5 if word in marked else 1.8
        if heads[word] == word:
            panel.rules(
                x[word], floor, x[word], floor - height + 14, colour, width=width, dashed=True
            )
            panel.texts(x[word], floor - height + 4, "root", colour, size=15)
            continue
        reach = x[heads[word]] - x[word]
        span = reach - np.sign(reach) * min(0.3 * abs(reach), 16 - 11 * abs(reach) / longest)
        rise = (height - 20) * (abs(reach) / longest) ** 0.7
        curve_x = x[word] + span * (1 - np.cos(_HALF_TURN)) / 2
        curve_y = floor - rise * np.sin(_HALF_TURN) ** 0.8
        said = f"{sentence.words[word]} → {sentence.words[heads[word]]}"
        panel.line(curve_x, curve_y, colour, width=width, tip=said, link=links[word])
        if word in marked or len(sentence.shown) == len(heads):
            panel.arrow((curve_x[-2], curve_y[-2]), (curve_x[-1], floor), colour, width)
    for word in sentence.shown:
        label, colour = sentence.labels[word], marked.get(word, palette.text)
        panel.texts(
            x[word],
            baseline,
            label,
            colour,
            size=sentence.size,
            bold=word in marked,
            link=links[word],
        )
