"""The score with each part switched off, and trained without it."""

import core
from charts.part_scores import parts_figure
from charts.words import shorten
from core.experiments.parts import PARTS, likeliest_heads, part_scores
from core.sources.shelf import DEFAULT_MODEL, scores_over_seeds
from ui import settings, state
from ui.models import Choice
from ui.scene import Scene
from ui.stage import Numbers, Stage
from ui.word_choice import pick_run


def _take_a_part_out(stage: Stage, choice: Choice) -> None:
    part = stage.side.listed(settings.PART)
    words = core.load(DEFAULT_MODEL).words(choice.text)
    run = pick_run(stage, len(words))
    scores, whole = part_scores(), scores_over_seeds(core.Config())
    heads = likeliest_heads(words, PARTS[part]).iloc[run.start : run.stop]
    labels = [shorten(word) for word in words]
    stage.chart(
        parts_figure(stage.palette, scores, whole, settings.PART.names, part, heads, labels),
        on_click=lambda mark: state.put(settings.PART, mark["target"]),
    )

    off, without = scores["switched_off"][part], scores["trained_without"][part]
    if without < min(whole):
        verdict = (
            f"{min(whole) - without:.1f} below the worst of {len(whole)} seeds of the whole model"
        )
    else:
        verdict = f"no worse than the whole model's {len(whole)} seeds"
    stage.takeaway(
        f"**{settings.PART.shown(part)}**: switched off in a model trained with it, the score is "
        f"**{off:.1f}**. Trained without it from the start, it is **{without:.1f}**, {verdict}."
    )
    pre_norm = scores_over_seeds(core.Config(layer_norm="pre"))[0]
    stage.numbers = lambda: Numbers(
        {"scores": scores, "heads": (heads + 1).set_axis(words[run.start : run.stop])},
        "from core.experiments.parts import part_scores\nscores = part_scores()",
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


TAKE_A_PART_OUT = Scene(
    "take-a-part-out",
    "Take a part out",
    "Which parts does it need?",
    _take_a_part_out,
    [core.Intervention.applied_to, likeliest_heads],
    source=f"This scene always uses {DEFAULT_MODEL} and its variants.",
)
