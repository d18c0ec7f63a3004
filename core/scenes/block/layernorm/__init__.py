"""What LayerNorm does to a real model's tokens."""

import pandas as pd

from ....experiments.norm_stages import stage_histograms, stage_moments
from ....model.norm import layer_norm
from ....plot.parts import number
from ....stage import Choice, Numbers, Part, Scene, Stage, settings, snippets
from ....stage.word_choice import pick_run
from .figure import norm_stages_figure


def _layer_norm(stage: Stage, choice: Choice) -> None:
    reading = choice.read()
    after = stage.bar.buttons(settings.NORM)
    tokens = pick_run(stage, len(reading.labels))
    layer = reading.trace.layers[choice.layer - 1]
    norm = layer.attention_norm if after == "attention" else layer.feed_forward_norm
    moments = stage_moments(norm, tokens)
    stage.chart(
        norm_stages_figure(stage.palette, moments, stage_histograms(norm, tokens), reading.labels)
    )

    before, middle, _ = (rows["variance"] for _, rows in moments.groupby("stage", sort=False))
    if (norm.input == norm.normalized).all():
        answer = "Nothing, here: this model has no such step."
    elif (norm.output == norm.normalized).all():
        answer = (
            "It brings every word to mean zero and variance one. Untrained, the rescaling then "
            "changes nothing."
        )
    else:
        answer = (
            "It brings every word to mean zero and variance one, then rescales it in a way that "
            "it has learned."
        )
    stage.takeaway(
        answer,
        f"These words arrive with variance **{_span(before)}**, and normalised each has "
        f"**{number(middle.mean())}**.",
        r"y = \text{gain} \cdot \boxed{(x - \text{mean}) \,/\, \sqrt{\text{variance} + "
        r"\epsilon}} + \text{bias}",
    )
    stage.numbers = lambda: Numbers(
        {
            name: moments.pivot_table(name, "stage", "index", sort=False).set_axis(
                reading.tokens[tokens.start : tokens.stop], axis="columns"
            )
            for name in ("variance", "mean")
        },
        f"{snippets.trace(choice)}\n"
        f"norm = trace.layers[{choice.layer - 1}].{after.replace('-', '_')}_norm\n"
        "stages = torch.cat([norm.input, norm.normalized, norm.output])"
        f"[:, {tokens.start}:{tokens.stop}]\n"
        "mean, variance = stages.mean(-1), stages.var(-1, correction=0)",
    )
    stage.method(
        r"\hat{x} = \frac{x - \text{mean}(x)}{\sqrt{\text{var}(x) + \epsilon}}"
        r"\qquad y = \text{gain} \odot \hat{x} + \text{bias}",
        f"Each row is a histogram of one token's {choice.config.d_model} features, and the line "
        "under it spans one standard deviation either side of the mean. A few huge values go "
        "into the end bins. The input is the residual sum: what entered the sub-layer plus what "
        "it returned. Mean 0 and variance 1 are guaranteed at the middle stage only; the next "
        "sub-layer receives the last stage.",
    )


def _span(values: pd.Series) -> str:
    lowest, highest = number(values.min()), number(values.max())
    return lowest if lowest == highest else f"{lowest} to {highest}"


SCENE = Scene(
    "layernorm",
    "LayerNorm",
    "What does LayerNorm do?",
    _layer_norm,
    [layer_norm],
    shows="Each token's features before, inside and after the norm",
    place=2,
    part=Part.ADD_AND_NORM,
    settings=[settings.NORM, settings.FIRST_WORD],
    uses_layer=True,
)
