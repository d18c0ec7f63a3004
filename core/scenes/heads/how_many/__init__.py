"""The score against the head count, with the spread over seeds."""

from ....experiments.head_count import scores_by_seed, scores_by_width
from ....stage import Choice, Numbers, Scene, Setting, Stage
from .figure import head_count_figure

COUNT_WIDTH = Setting("count_width", "Width, d_model", 64, (16, 64))


def _how_many(stage: Stage, _: Choice) -> None:
    d_model = stage.side.buttons(COUNT_WIDTH)
    by_seed = scores_by_seed(d_model)
    stage.chart(head_count_figure(stage.palette, by_seed, scores_by_width(), d_model))

    means = by_seed.mean(axis="columns")
    spread = (by_seed.max(axis="columns") - by_seed.min(axis="columns")).max()
    stage.takeaway(
        f"At d_model {d_model}, the best mean is **{means.max():.1f}**, with a head count of "
        f"**{means.idxmax()}**. One head scores {means.iloc[0]:.1f} and {means.index[-1]} heads "
        f"{means.iloc[-1]:.1f}. Seeds of one setting differ by up to {spread:.1f}, so a smaller "
        "gap may be chance."
    )
    stage.numbers = lambda: Numbers({"by_seed": by_seed, "by_width": scores_by_width()})
    stage.method(
        r"d_k = d_{model} \,/\, \text{heads}",
        "More heads are not always better: they share one width, so each gets narrower. Every "
        "model has sinusoidal positions and the shelf's recipe. Vaswani et al. 2017, table 3, "
        "found the same shape in a far larger translation model: BLEU 24.9, 25.5, 25.8, 25.8 and "
        "25.4 with 1, 4, 8, 16 and 32 heads.",
    )


SCENE = Scene(
    "how-many",
    "How many?",
    "Are more heads better?",
    _how_many,
    [scores_by_seed],
    shows="The score by head count, over seeds",
    place=3,
    settings=[COUNT_WIDTH],
    source="Its scores are recorded, by `python cli.py record`.",
)
