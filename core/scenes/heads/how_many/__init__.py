"""The score against the head count, with the spread over seeds."""

from ....experiments.head_count import scores_by_seed, scores_by_width
from ....stage import Choice, Numbers, Part, Scene, Setting, Stage
from .figure import head_count_figure

COUNT_WIDTH = Setting("count_width", "Width", 64, (16, 64))


def _how_many(stage: Stage, _: Choice) -> None:
    d_model = stage.side.buttons(COUNT_WIDTH)
    by_seed = scores_by_seed(d_model)
    stage.chart(head_count_figure(stage.palette, by_seed, scores_by_width(), d_model))

    means = by_seed.mean(axis="columns")
    spread = (by_seed.max(axis="columns") - by_seed.min(axis="columns")).max()
    if means.max() - means.min() <= spread:
        answer = "Not here: every head count does about as well, within the luck of the seed."
    elif means.max() - means.iloc[-1] > 2 * spread:
        answer = "Only up to a point. Heads share one width, so too many are each too narrow."
    else:
        answer = "Up to a point: several heads beat one, and then the gain levels off."
    stage.takeaway(
        answer,
        f"One head finds **{means.iloc[0]:.1f}%** of links, and the best count "
        f"**{means.max():.1f}%**. Luck alone moves that by up to {spread:.1f} points.",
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
    part=Part.ATTENTION,
    is_more=True,
    settings=[COUNT_WIDTH],
    source="Its results are recorded, by `python cli.py record`.",
)
