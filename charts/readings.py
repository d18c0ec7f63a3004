"""Two trees for one sentence, beside how far the parser's odds can be trusted."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .arcs import Sentence, draw_tree
from .figure import Figure
from .panel import HEIGHT, Panel, figure
from .panel_layout import Axis
from .parts import chance
from .style import NUMBER_SIZE, TOKEN_SIZE, Palette

_WIDTH = 660
IN_DOUBT = 0.1


def readings_figure(
    palette: Palette,
    labels: Sequence[str],
    word: int,
    trees: Sequence[tuple[Sequence[int], float]],
    doubt: NDArray[np.floating],
    calibration: Mapping[str, pd.DataFrame],
) -> Figure:
    """Each tree comes with its probability. `calibration` is keyed by words and trees, or empty."""
    panel = Panel.beside_axes(palette, _WIDTH)
    sentence = Sentence.across(labels, 0, _WIDTH, [word, *(tree[word] for tree, _ in trees)])
    for place, (tree, probability) in enumerate(trees):
        colour, top = (palette.blue, palette.orange)[place], 176 * place
        head = "the root" if tree[word] == word else labels[tree[word]]
        title = f"{labels[word]} → {head}. This tree has probability {chance(probability)}"
        panel.texts(0, top + 12, title, colour, align="left", size=TOKEN_SIZE + 3, bold=True)
        draw_tree(panel, sentence, tree, top + 154, 110, {word: colour})
    doubtful = [index for index in sentence.shown if doubt[index] >= IN_DOUBT]
    shares = [f"{doubt[index]:.0%}" for index in doubtful]
    panel.texts(sentence.x[doubtful], 354, shares, palette.accent, bold=True)
    note = (
        "under a word: the doubt about its head"
        if doubtful
        else f"no word shown is {IN_DOUBT:.0%} in doubt"
    )
    panel.texts(_WIDTH, 376, note, palette.accent, align="right", size=NUMBER_SIZE)
    panel.targets(
        sentence.edges[:-1], 30, sentence.edges[1:], HEIGHT, np.arange(1, len(labels) + 1)
    )
    beside = [_calibration(palette, calibration)] if calibration else []
    return figure(panel, *beside, spacing=16)


def _calibration(palette: Palette, calibration: Mapping[str, pd.DataFrame]) -> Panel:
    said, right = (
        Axis(0, 1, title, (0, 0.5, 1)) for title in ("probability it gave", "share right")
    )
    panel = Panel(palette, 215, 300, said, right)
    panel.title("Can it be trusted? (dev)")
    panel.line([0, 1], [0, 1], palette.muted, dashed=True, width=1.5)
    series = {"words": ("a word's head", palette.accent), "trees": ("a whole tree", palette.text)}
    for kind, (_, colour) in series.items():
        panel.line(calibration[kind]["said"], calibration[kind]["right"], colour)
        panel.points(calibration[kind]["said"], calibration[kind]["right"], colour, size=50)
    panel.legend([*series.values(), ("dashed: honest", palette.muted)])
    return panel
