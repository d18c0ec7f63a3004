"""A head's weights, beside two better guesses at what matters."""

from ....experiments.rollout import (
    rollout,
    three_readings,
    top_keys_changed,
    weights_by_value_norm,
)
from ....model.config import MAX_LIBRARY_LAYERS
from ....stage import Choice, Numbers, Part, Scene, Setting, Stage, settings, snippets
from ....stage.word_choice import pick_query, token_picks
from .figure import readings_figure

ROLLOUT = Setting("rollout", "Up to", 0, range(MAX_LIBRARY_LAYERS + 1), note="0 is the last layer")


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
        f"all heads, to layer {depth}",
    )
    by_caption = dict(zip(captions, readings.values(), strict=True))
    stage.chart(
        readings_figure(stage.palette, by_caption, reading.labels, query),
        clicks=token_picks(stage, settings.QUERY, len(reading.labels)),
    )

    tops = [int(table.to_numpy()[query - 1].argmax()) + 1 for table in readings.values()]
    by_weight, by_length, by_rollout = ("itself" if k == query else reading.quote(k) for k in tops)
    stage.takeaway(
        "Not always, though for this word three ways of measuring it agree."
        if len(set(tops)) == 1
        else "Not always. Measured in another way, another word matters most here.",
        f"{reading.quote(query)} draws most on {by_weight} by weight, on {by_length} once the "
        f"values' lengths count, and on {by_rollout} through all layers. Lengths change the winner "
        f"in **{top_keys_changed(reading.trace):.0%}** of the model's rows.",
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
    "Does a large weight mean that a word matters?",
    _through_the_layers,
    [weights_by_value_norm, rollout],
    shows="Weights, weights times value lengths, and rollout",
    place=6,
    part=Part.ATTENTION,
    is_more=True,
    uses_mask=True,
    settings=[ROLLOUT],
    uses_layer=True,
    uses_head=True,
    merges_pieces=True,
    attention_suffices=True,
)
