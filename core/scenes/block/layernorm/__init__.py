"""What LayerNorm does to a real model's tokens."""

import pandas as pd

from ....experiments.norm_stages import stage_histograms, stage_moments
from ....model.norm import layer_norm
from ....plot.parts import number
from ....stage import Choice, Numbers, Scene, Setting, Stage, settings, snippets
from ....stage.word_choice import pick_run
from .figure import norm_stages_figure

NORM = Setting("norm", "LayerNorm after", "attention", ("attention", "feed-forward"))


def _layer_norm(stage: Stage, choice: Choice) -> None:
    reading = choice.read()
    after = stage.bar.buttons(NORM)
    tokens = pick_run(stage, len(reading.labels))
    layer = reading.trace.layers[choice.layer - 1]
    norm = layer.attention_norm if after == "attention" else layer.feed_forward_norm
    moments = stage_moments(norm, tokens)
    stage.chart(
        norm_stages_figure(stage.palette, moments, stage_histograms(norm, tokens), reading.labels)
    )

    before, middle, end = (rows for _, rows in moments.groupby("stage", sort=False))
    if (norm.output == norm.normalized).all():
        ending = "Untrained, the gain is 1 and the bias 0, so the last stage changes nothing."
    else:
        ending = (
            f"The learned gain and bias then give mean {_span(end['mean'])} and variance "
            f"**{_span(end['variance'])}**."
        )
    stage.takeaway(
        f"In layer {choice.layer}, these words arrive with variance "
        f"**{_span(before['variance'])}**. Normalised, each has mean {_span(middle['mean'])} and "
        f"variance **{_span(middle['variance'])}**. {ending}"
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
        "under it spans one standard deviation either side of the mean. The input is the residual "
        "sum: what entered the sub-layer plus what it returned. Mean 0 and variance 1 are "
        "guaranteed at the middle stage only; the next sub-layer receives the last stage.",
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
    place=1,
    settings=[NORM, settings.FIRST_WORD],
    uses_layer=True,
)
