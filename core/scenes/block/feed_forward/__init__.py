"""What the feed-forward network adds to attention."""

from ....experiments.hull import HIDDEN, VALUES, linearity, mesh
from ....model.feed_forward import FeedForward
from ....stage import Choice, Numbers, Scene, Stage, options, settings
from .figure import hull_figure

RELU = options("relu", "ReLU", {"on": "on", "off": "off"})

_FACTORS = [step / 20 for step in range(41)]


def _feed_forward(stage: Stage, _: Choice) -> None:
    relu = stage.bar.buttons(RELU) == "on"
    seed = stage.side.whole_number(settings.SAMPLE_SEED)
    points = mesh(relu, seed)
    lengths = linearity(_FACTORS)
    stage.chart(hull_figure(stage.palette, VALUES.numpy(), points, lengths))

    by_values, by_input = lengths.loc[1] / lengths.loc[0.5]
    stage.takeaway(
        f"**{points['inside'].mean():.0%}** of attention's outputs lie inside the values' "
        f"triangle, and **{points['inside2'].mean():.0%}** after the network, "
        + (
            "whose ReLU bends the lines"
            if relu
            else "which without its ReLU keeps every line straight"
        )
        + f". From factor 0.5 to 1, scaling V grows the output {by_values:.1f} times, "
        f"and scaling the input {by_input:.1f} times."
    )
    stage.numbers = lambda: Numbers({"points": points, "lengths": lengths})
    stage.method(
        r"\text{output} = \sum_j \text{weight}_j \, @V{v_j} \qquad "
        r"\mathrm{FFN}(x) = \max(0,\, x W_1 + b_1)\, W_2 + b_2",
        "The lines are the outputs of many queries. Weights are positive and sum to 1, so one "
        "head's output cannot leave the convex hull of its values. Any linear map, such as $W_O$, "
        f"can move the whole triangle, but only the ReLU bends it. The network has {HIDDEN} "
        "hidden units.\n\nAttention is often called linear. It is linear in V, with the weights "
        "held still. Scaling the input also scales the queries and keys, which moves the weights.",
    )


SCENE = Scene(
    "feed-forward",
    "Feed-forward",
    "Why a feed-forward network?",
    _feed_forward,
    [FeedForward.forward, mesh, linearity],
    shows="Attention's convex hull, and what bends it",
    place=5,
    settings=[RELU, settings.SAMPLE_SEED],
    source="Its values are constructed, and its network is untrained.",
)
