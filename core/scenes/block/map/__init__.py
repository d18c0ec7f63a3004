"""The whole layer as a diagram."""

from dataclasses import replace

import pandas as pd

from ....experiments.layer_flow import layer_flow
from ....experiments.layer_sizes import PAPER, part_sizes
from ....model.config import NO_INTERVENTION, Config
from ....model.layer import EncoderLayer, add_and_norm
from ....sources.load import load
from ....sources.model import Model
from ....sources.shelf import scores_over_seeds
from ....stage import Choice, Numbers, Part, Scene, Stage, options, picks, settings, snippets
from ....stage.choice import traced, untrained
from .figure import map_figure

NORM_PLACE = options("norm_place", "LayerNorm", {"post": "after", "pre": "before"})
DRAWING = options("drawing", "As a", {"chain": "chain", "stream": "stream"})
BOX = options(
    "box",
    "Box",
    {
        "attention": "Attention",
        "attention_sum": "Add",
        "attention_norm": "LayerNorm",
        "feed_forward": "Feed-forward",
        "feed_forward_sum": "Add",
        "feed_forward_norm": "LayerNorm",
        "input": "Input",
    },
)


def _the_map(stage: Stage, choice: Choice) -> None:
    place = stage.side.buttons(NORM_PLACE)
    as_stream = stage.bar.buttons(DRAWING) == "stream"
    config = PAPER if stage.side.buttons(settings.SIZE) == "paper" else choice.config
    model = _model_for(replace(config, layer_norm=place), choice)
    if model is not choice.model:
        weights = "trained" if model.provenance.trained_on else "untrained"
        stage.model_line = f"Not the chosen model, but one of this shape: **{weights}**."
        stage.record = f"**{model.config.name}**, {model.provenance}"
    index = min(choice.layer, model.config.layers) - 1
    layer = traced(model, choice.text, NO_INTERVENTION).layers[index]
    flow, sizes, box = (
        layer_flow(layer, place == "pre"),
        part_sizes(model.config),
        stage[BOX],
    )
    stage.chart(
        map_figure(stage.palette, flow, BOX.names, sizes, box, as_stream),
        clicks=picks(BOX),
    )

    said = _job(box, model.config)
    if box in sizes:
        said += f" It holds **{sizes[box] / sum(sizes.values()):.1%}** of what the layer learns."
    stage.takeaway(
        "Attention mixes the words, and all the rest works on each word alone.",
        f"{said} Click another box.",
    )
    stage.numbers = lambda: Numbers(
        {"attention": flow["attention"], **flow, "parameters": pd.Series(sizes)},
        f"{snippets.trace(choice, model=model)}\n"
        f"layer = trace.layers[{index}]\n"
        "attention, feed_forward = layer.attention.projected[0], layer.feed_forward.output[0]\n"
        "attention_norm = layer.attention_norm.output[0]\n"
        "feed_forward_norm = layer.feed_forward_norm.output[0]",
    )
    stage.method(
        r"\text{post-LN: } x \gets \mathrm{LayerNorm}(x + \mathrm{Step}(x)) \qquad "
        r"\text{pre-LN: } x \gets x + \mathrm{Step}(\mathrm{LayerNorm}(x))",
        "The number in a box counts its parameters, biases included. Drawn as a stream, each step "
        "reads from one main line and adds to it. Post-LN, as in the paper, puts the norms on "
        "that line; pre-LN leaves it unbroken, and needs one more norm after the last "
        "layer.\n\nOnly the default size has a trained pre-LN model. Other sizes, and the "
        "paper's, are shown with random weights.",
    )


def _job(box: str, config: Config) -> str:
    if box == "input":
        return "The input has a row for each word, and every step keeps that shape."
    if box == "attention":
        return "Attention is where each word reads from the others."
    if box == "feed_forward":
        return (
            f"Feed-forward widens each word to {config.feed_forward_width} numbers, and narrows "
            "it again."
        )
    if box.endswith("_sum"):
        return "Add puts a step's result onto its input, and learns nothing."
    return "LayerNorm rescales each word's row."


def _model_for(config: Config, choice: Choice) -> Model:
    if config == choice.config:
        return choice.model
    if choice.is_trained and scores_over_seeds(config) and choice.has_knobs:
        return load(config.name)
    return untrained(config if choice.has_knobs else replace(config, layers=1), choice.seed)


SCENE = Scene(
    "map",
    "The map",
    "What is in a layer?",
    _the_map,
    [EncoderLayer.forward, add_and_norm],
    shows="The layer as a diagram, with shapes and parameters",
    place=1,
    part=Part.ATTENTION,
    settings=[NORM_PLACE, DRAWING, BOX, settings.SIZE],
    uses_layer=True,
)
