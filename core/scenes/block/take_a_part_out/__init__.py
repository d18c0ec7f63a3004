"""The score with each part switched off, and trained without it."""

from ....experiments.parts import PARTS, likeliest_heads, part_scores
from ....model.config import Config, Intervention
from ....plot.words import shorten
from ....sources.load import load
from ....sources.shelf import DEFAULT_MODEL, scores_over_seeds
from ....stage import Choice, Numbers, Scene, Stage, options, picks, settings
from ....stage.word_choice import pick_run
from .figure import parts_figure

PART = options(
    "part",
    "Part",
    {
        "residuals": "Residuals",
        "positions": "Positions",
        "looking-ahead": "Looking ahead",
        "feed-forward": "Feed-forward",
        "layernorm": "LayerNorm",
        "scaling": "Scaling",
        "square-root": "The square root",
    },
)


_SMALL_LOSS = 5  # points


def _take_a_part_out(stage: Stage, choice: Choice) -> None:
    part = stage.side.listed(PART)
    words = load(DEFAULT_MODEL).words(choice.text)
    run = pick_run(stage, len(words))
    scores, whole = part_scores(), scores_over_seeds(Config())
    heads = likeliest_heads(words, PARTS[part]).iloc[run.start : run.stop]
    labels = [shorten(word) for word in words]
    stage.chart(
        parts_figure(stage.palette, scores, whole, PART.names, part, heads, labels),
        clicks=picks(PART),
    )

    off, without = scores["switched_off"][part], scores["trained_without"][part]
    if without < min(whole) - _SMALL_LOSS:
        answer = "It needs this one: even a model that is trained without it does much worse."
    elif off < min(whole) - _SMALL_LOSS:
        answer = (
            "It relies on this one, but a model that is trained without it manages nearly as well."
        )
    else:
        answer = "It hardly needs this one, in a model so small."
    stage.takeaway(
        answer,
        f"The whole model finds {whole[0]:.1f}% of links. With *{PART.shown(part).lower()}* "
        f"switched off it finds **{off:.1f}%**, and trained without, **{without:.1f}%**.",
    )
    pre_norm = scores_over_seeds(Config(layer_norm="pre"))[0]
    stage.numbers = lambda: Numbers(
        {"scores": scores, "heads": (heads + 1).set_axis(words[run.start : run.stop])}
    )
    stage.method(
        r"\text{switched off now} \quad \ne \quad \text{trained without}",
        "Switching a part off shows what this model relies on. Training without it shows what the "
        "task needs, and in three small layers that can be very little; deeper models may need "
        "more. Without *scaling* the scores are divided by 1, and without *the square root* by "
        "$d_k$. Without *looking ahead* the mask is causal. With pre-LN in place of post-LN, the "
        f"score is {pre_norm:.1f}.\n\nA switched-off bar is the mean of {len(whole)} seeds, with "
        "a line from the worst to the best. A trained-without bar is one seed. Scores come from "
        "`python cli.py record` and `build-shelf`. Filled words differ from the whole model's "
        "answer, which may itself be wrong.",
    )


SCENE = Scene(
    "take-a-part-out",
    "Take a part out",
    "Which parts does it need?",
    _take_a_part_out,
    [Intervention.applied_to, likeliest_heads],
    shows="Each part switched off, and trained without",
    place=6,
    is_more=True,
    uses_text=True,
    settings=[PART, settings.FIRST_WORD],
    source="This scene always uses the default small model and its variants.",
)
