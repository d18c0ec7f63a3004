"""A run on the user's own data: progress, training loss and the held-out score."""

from collections.abc import Sequence

import numpy as np

from ....plot.axis import Axis, percent_axis
from ....plot.figure import Figure, figure
from ....plot.panel import Panel, TextStyle
from ....plot.style import TOKEN_SIZE, Palette

_MOST_POINTS, _WIDTH, _HEIGHT = 120, 410, 255


def own_run_figure(
    palette: Palette,
    losses: Sequence[float],
    scores: Sequence[float],
    baseline: float | None,
    epochs: int,
    steps: int,
    progress: tuple[float, str],
) -> Figure:
    """There is a loss for each step so far, and a score for each epoch."""
    across = Axis(0, epochs, "epoch", tuple(range(0, epochs + 1, max(1, epochs // 6))))
    top = 2 * int(np.ceil(max(losses[:5], default=6) / 2))
    loss = Panel(palette, _WIDTH, _HEIGHT, across, Axis(0, max(2, top), grid=True))
    loss.title("Training loss")
    if losses:
        runs = np.array_split(np.arange(len(losses)), min(len(losses), _MOST_POINTS))
        every = np.asarray(losses)
        x = [(run[-1] + 1) / steps * epochs for run in runs]
        loss.line(x, [every[run].mean() for run in runs], palette.orange, width=3)

    score = Panel(palette, _WIDTH, _HEIGHT, across, percent_axis())
    score.title("Held-out words, % right")
    if scores and baseline is not None:
        ended = np.arange(1, len(scores) + 1)
        score.rules(0, baseline, epochs, baseline, palette.muted, dashed=True)
        score.texts(0, baseline, "baseline", palette.muted, align="left", dx=8, dy=-12)
        score.line(ended, scores, palette.blue, width=4)
        score.points(ended, scores, palette.blue, size=110)
        style: TextStyle = {
            "align": "right",
            "dx": -6,
            "dy": 20 if scores[-1] > 80 else -20,
            "bold": True,
            "size": 22,
        }
        score.texts(ended[-1], scores[-1], f"{scores[-1]:.1f}", palette.blue, **style)

    share, words = progress
    bar, label = Panel(palette, _WIDTH, 34), Panel(palette, _WIDTH, 34)
    bar.rects(0, 9, [_WIDTH, share * _WIDTH], 27, [palette.grid, palette.accent])
    label.texts(0, 18, words, align="left", size=TOKEN_SIZE + 3, bold=True)
    return figure([loss, bar], [score, label], spacing=30)
