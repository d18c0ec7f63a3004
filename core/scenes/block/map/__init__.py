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
from ....stage import Choice, Numbers, Scene, Stage, options, picks, settings, snippets
from ....stage.choice import traced, untrained
from .figure import map_figure

NORM_PLACE = options("norm_place", "LayerNorm", {"post": "post-LN", "pre": "pre-LN"})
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
    place = stage.bar.buttons(NORM_PLACE, labelled=False)
    as_stream = stage.bar.buttons(DRAWING) == "stream"
    config = PAPER if stage.side.buttons(settings.SIZE) == "paper" else choice.config
    model = _model_for(replace(config, layer_norm=place), choice)
    if model is not choice.model:
        weights = "trained" if model.provenance.trained_on else "untrained"
        stage.bar.note(f"Shown: {model.config.name}, {weights}")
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

    said = _job(box, len(flow[box]), model.config)
    if box in sizes:
        said += f" It holds **{sizes[box] / sum(sizes.values()):.1%}** of the layer's parameters."
    stage.takeaway(f"{said} Click another box.")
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


def _job(box: str, words: int, config: Config) -> str:
    shape = f"{words} × {config.d_model}"
    if box == "input":
        return f"The **input** is {shape}, a row for each word, and every step keeps that shape."
    if box == "attention":
        return (
            f"**Attention** is the only step that mixes words: {config.heads} × {words} × {words} "
            f"weights, then {shape} again."
        )
    if box == "feed_forward":
        return (
            f"The **feed-forward** network takes each word alone: {shape}, then {words} × "
            f"{config.feed_forward_width}, a {'GELU' if config.activation == 'gelu' else 'ReLU'}, "
            "and back."
        )
    if box.endswith("_sum"):
        return f"**Add** puts the step's {shape} result onto its input. It has no parameters."
    return f"**LayerNorm** rescales each row of {shape} alone, then applies a gain and a bias."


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
    place=3,
    settings=[NORM_PLACE, DRAWING, BOX, settings.SIZE],
    uses_layer=True,
)
