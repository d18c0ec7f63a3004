"""The score against the head count, with the spread over seeds."""

from charts.head_count import head_count_figure
from core.experiments.head_count import scores_by_seed, scores_by_width
from ui import settings
from ui.models import Choice
from ui.scene import Scene
from ui.stage import Numbers, Stage


def _how_many(stage: Stage, _: Choice) -> None:
    d_model = stage.side.buttons(settings.COUNT_WIDTH)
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
    stage.numbers = lambda: Numbers(
        {"by_seed": by_seed, "by_width": scores_by_width()},
        "from core.experiments.head_count import scores_by_seed, scores_by_width\n"
        f"by_seed, by_width = scores_by_seed({d_model}), scores_by_width()",
    )
    stage.method(
        r"d_k = d_{model} \,/\, \text{heads}",
        "More heads are not always better: they share one width, so each gets narrower. Every "
        "model has sinusoidal positions and the shelf's recipe. Vaswani et al. 2017, table 3, "
        "found the same shape in a far larger translation model: BLEU 24.9, 25.5, 25.8, 25.8 and "
        "25.4 with 1, 4, 8, 16 and 32 heads.",
    )


HOW_MANY = Scene(
    "how-many",
    "How many?",
    "Are more heads better?",
    _how_many,
    [scores_by_seed],
    source="Its scores are recorded, by `python cli.py record`.",
)
