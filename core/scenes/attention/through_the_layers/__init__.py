"""A head's weights, beside two better guesses at what matters."""

import pandas as pd

from ....experiments.rollout import (
    rollout,
    three_readings,
    top_keys_changed,
    weights_by_value_norm,
)
from ....model.config import MAX_LAYERS
from ....stage import Choice, Numbers, Scene, Setting, Stage, picks, settings, snippets
from ....stage.word_choice import pick_query
from .figure import readings_figure

ROLLOUT = Setting("rollout", "Roll out to", 0, range(MAX_LAYERS + 1), note="0 is the last layer")


def _through_the_layers(stage: Stage, choice: Choice) -> None:
    reading = choice.read()
    layers = len(reading.trace.layers)
    depth = min(stage[ROLLOUT] or layers, layers)
    names = {layer: f"layer {layer}" for layer in range(1, layers + 1)}
    stage.bar.menu(ROLLOUT, names, depth)
    query = pick_query(stage, reading)
    readings = three_readings(reading.trace, reading.view, choice.layer - 1, choice.head - 1, depth)
    captions = (
        f"weights: layer {choice.layer}, head {choice.head}",
        "× value length, as shares",
        f"rollout: all heads, to layer {depth}",
    )
    by_caption = dict(zip(captions, readings.values(), strict=True))
    stage.chart(
        readings_figure(stage.palette, by_caption, reading.labels, query),
        clicks=picks(settings.QUERY),
    )

    def top(table: pd.DataFrame) -> str:
        row = table.to_numpy()[query - 1]
        key = int(row.argmax()) + 1
        return f"{'itself' if key == query else reading.quote(key)} ({row.max():.2f})"

    by_weight, by_length, by_rollout = map(top, readings.values())
    stage.takeaway(
        f"{reading.quote(query)} draws most on {by_weight} by weight, on {by_length} once the "
        f"values' lengths count, and on {by_rollout} by rollout. Over all heads, the lengths "
        f"change the top key in **{top_keys_changed(reading.trace):.0%}** of rows."
    )
    stage.numbers = lambda: Numbers(
        {name: reading.labelled(readings[name]) for name in reversed(readings)},
        f"{snippets.head(choice)}\n"
        "rollout = identity = torch.eye(len(trace.tokens))\n"
        f"for layer in trace.layers[:{depth}]:\n"
        "    rollout = (layer.attention.weights[0].mean(0) + identity) / 2 @ rollout"
        + snippets.merged(reading.view, "rollout"),
    )
    stage.method(
        r"\text{share}_j \propto \text{weight}_j \, \lVert @V{v_j} \rVert \qquad "
        r"R_l = \left(\tfrac12 \bar A_l + \tfrac12 I\right) R_{l-1}",
        "A weight is not importance. A large weight on a short value adds little (Kobayashi et al. "
        "2020), and above layer 1 a key is already a mix of words. Rollout follows that mixing: it "
        "averages each layer's heads, counts the residual as half, and multiplies upward (Abnar "
        "and Zuidema 2020). It ignores the values and the feed-forward networks, so it is a guess "
        "too.",
    )


SCENE = Scene(
    "through-the-layers",
    "Through the layers",
    "Is a weight importance?",
    _through_the_layers,
    [weights_by_value_norm, rollout],
    shows="Weights, weights times value lengths, and rollout",
    place=5,
    settings=[ROLLOUT, settings.QUERY],
    uses_layer=True,
    uses_head=True,
    merges_pieces=True,
)
