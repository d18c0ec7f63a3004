"""The readings of one sentence as trees, and how far a parser's odds can be trusted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ....plot.arcs import Sentence, draw_tree
from ....plot.axis import Axis
from ....plot.figure import Figure, figure
from ....plot.panel import HEIGHT, WIDTH, Panel
from ....plot.parts import percent
from ....plot.style import TOKEN_SIZE, Palette

_TREE_HEIGHT, _ODDS_WIDTH = 192, 92


@dataclass(frozen=True)
class DrawnReading:
    tree: Sequence[int]
    probability: float
    in_words: str


def readings_figure(
    palette: Palette, labels: Sequence[str], word: int, readings: Sequence[DrawnReading]
) -> Figure:
    """One or two trees, which differ in where `word` attaches."""
    panel = Panel(palette)
    sentence = Sentence.across(labels, 0, WIDTH, [word, *(each.tree[word] for each in readings)])
    height = _TREE_HEIGHT * (1 if len(readings) > 1 else 1.5)
    # The colours follow the sentence's order, as the bars of Change one word do.
    first_head = min(reading.tree[word] for reading in readings)
    for place, reading in enumerate(readings):
        colour = palette.blue if reading.tree[word] == first_head else palette.orange
        top, odds = place * height, percent(reading.probability)
        panel.texts(0, top + 18, odds, colour, align="left", size=TOKEN_SIZE + 12, bold=True)
        panel.texts(
            _ODDS_WIDTH, top + 18, reading.in_words, colour, align="left", size=TOKEN_SIZE + 4
        )
        draw_tree(panel, sentence, reading.tree, top + height - 28, height - 82, {word: colour})
    panel.targets(
        sentence.edges[:-1], 36, sentence.edges[1:], HEIGHT, np.arange(1, len(labels) + 1)
    )
    return figure(panel)


def calibration_figure(palette: Palette, calibration: Mapping[str, pd.DataFrame]) -> Figure:
    """`calibration` is keyed by words and trees."""
    said, right = (
        Axis(0, 1, title, (0, 0.25, 0.5, 0.75, 1))
        for title in ("how sure it said that it was", "how often it was right")
    )
    panel = Panel(palette, 560, 310, said, right)
    panel.line([0, 1], [0, 1], palette.muted, dashed=True, width=1.5)
    series = {"words": ("one link", palette.accent), "trees": ("a whole tree", palette.text)}
    for kind, (_, colour) in series.items():
        panel.line(calibration[kind]["said"], calibration[kind]["right"], colour)
        panel.points(calibration[kind]["said"], calibration[kind]["right"], colour, size=50)
    panel.legend([*series.values(), ("dashed: as sure as it is right", palette.muted)])
    return figure(panel)
