"""One word through the real feed-forward network."""

from ....experiments.one_word_forward import feed_forward_steps
from ....model.feed_forward import FeedForward
from ....stage import Change, Choice, Numbers, Part, Scene, Setting, Stage, options, settings
from ....stage.controls import Entry
from ....stage.word_choice import pick_query, token_picks
from .figure import feed_forward_figure

RELU = options("relu", "ReLU", {"on": "on", "off": "off"})
UNIT = Setting("unit", "Unit", 0, range(4097), note="0 is the one that the word fires most")


def _feed_forward(stage: Stage, choice: Choice) -> None:
    reading, bends = choice.read(), stage.bar.buttons(RELU) == "on"
    word = pick_query(stage, reading)
    steps = feed_forward_steps(choice.model, reading.trace, choice.layer - 1, bends)
    widened, bend = (
        steps["widened"].to_numpy(),
        "GELU" if choice.config.activation == "gelu" else "ReLU",
    )
    asked, width = stage[UNIT], widened.shape[1]
    unit = asked if 0 < asked <= width else int(widened[word - 1].argmax()) + 1
    stage.side.add(Entry(UNIT, unit))
    stage.chart(
        feed_forward_figure(
            stage.palette, steps, reading.labels, word - 1, unit - 1, bend if bends else ""
        ),
        clicks=token_picks(stage, settings.QUERY, len(reading.labels)),
        on_cell=lambda _, column: Change({UNIT: column}),
    )

    if bends:
        stage.takeaway(
            "Attention can only average. This step computes something new, for each word alone.",
            f"{reading.quote(word)} fires **{(widened[word - 1] > 0).sum()}** of {width:,} units. "
            f"Each is a detector: {'the chosen one' if unit == asked else 'its strongest'} fires "
            f"for **{(widened[:, unit - 1] > 0).sum()}** of these words. Click another unit.",
            rf"\mathrm{{FFN}}(x) = \boxed{{\mathrm{{{bend}}}}}(x W_1 + b_1)\, W_2 + b_2",
        )
    else:
        stage.takeaway(
            "Without the bend it would add little: widening and narrowing fold into one linear "
            "map.",
            "No unit switches off now, so none can detect anything.",
            r"(x W_1 + b_1)\, W_2 + b_2 = x\, (W_1 W_2) + b",
        )
    stage.numbers = lambda: Numbers(
        {name: rows.set_axis(reading.tokens) for name, rows in steps.items()}
    )
    stage.method(
        "",
        "Attention's weights are positive and sum to 1, so a head's output always lies between the "
        "values that it was given. The feed-forward network has no such limit. A unit fires when "
        "its number is above 0. GELU, which BERT has, is a smooth ReLU.\n\nThe result is added "
        "onto the word, and normalised. Orange is positive and blue is negative, and each row has "
        "its own scale, but for the middle two.",
    )


SCENE = Scene(
    "feed-forward",
    "Feed-forward",
    "Why a feed-forward network?",
    _feed_forward,
    [FeedForward.forward, feed_forward_steps],
    shows="One word widened, bent and narrowed, and the words that fire one unit",
    place=4,
    part=Part.FEED_FORWARD,
    settings=[RELU, UNIT],
    uses_layer=True,
)
