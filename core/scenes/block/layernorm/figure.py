"""Each token's features at LayerNorm's three stages, on one axis."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ....plot.axis import Axis
from ....plot.figure import Figure, figure
from ....plot.panel import Panel
from ....plot.parts import number
from ....plot.style import TOKEN_SIZE, Palette
from ....plot.words import word_links

_WIDTH, _HEIGHT = 160, 300
_TITLES = {
    "input": "1. As it arrives",
    "normalized": "2. Normalised",
    "output": "3. After gain and bias",
}


def norm_stages_figure(
    palette: Palette, moments: pd.DataFrame, histograms: pd.DataFrame, labels: Sequence[str]
) -> Figure:
    """`labels` are those of the whole sentence; the tables may hold a run of its tokens."""
    tokens, limit = moments["index"].unique() - 1, histograms["value"].max()
    floors, links = np.arange(len(tokens))[::-1], np.array(word_links(labels))[tokens]
    height = min(_HEIGHT, 90 * len(tokens))
    size = min(TOKEN_SIZE, 0.8 * height / len(tokens))
    centres = histograms["value"].unique()
    steps = np.repeat(centres, 2) + np.tile([-0.5, 0.5], len(centres)) * np.diff(centres[:2])
    counts = histograms["count"].to_numpy().reshape(len(_TITLES), len(tokens), -1)
    panels = []
    for (stage, title), shares in zip(_TITLES.items(), counts / counts.max(), strict=True):
        axes = Axis(-limit, limit, "the word's numbers"), Axis(0, len(tokens), ticks=())
        panel = Panel(palette, _WIDTH, height, *axes)
        ink = palette.accent if stage == "normalized" else palette.text
        panel.note(title, ink, row=-2.3, bold=True, size=TOKEN_SIZE, dx=0)
        mean, variance = moments[moments["stage"] == stage][["mean", "variance"]].to_numpy().T
        for floor, share, link, *own in zip(floors, shares, links, mean, variance, strict=True):
            tip = "mean {:z.3f}, variance {:.3f}".format(*own)
            top = floor + 0.85 * np.repeat(share, 2)
            panel.band(steps, top, floor, palette.accent, 0.75, tip=tip, link=link)
        panel.rules(mean - variance**0.5, floors, mean + variance**0.5, floors, palette.text)
        for values, name, dx in ((mean, "mean", 46), (variance, "var.", 94)):
            texts = [number(value) for value in values]
            panel.texts(limit, floors + 0.4, texts, ink, align="right", dx=dx, size=size - 1)
            panel.texts(limit, len(tokens), name, ink, align="right", dx=dx, dy=-10, bold=True)
        panels.append(panel)
    words = [labels[token] for token in tokens]
    panels[0].texts(-limit, floors + 0.4, words, align="right", dx=-8, size=size, link=links)
    return figure(*panels, spacing=22)
