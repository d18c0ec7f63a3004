"""The whole layer as a diagram."""

from dataclasses import replace

import pandas as pd
import streamlit as st

import core
from charts.layer_map import map_figure
from core.experiments.layer_flow import layer_flow
from core.experiments.layer_sizes import PAPER, part_sizes
from core.model.config import NO_INTERVENTION
from core.model.layer import EncoderLayer, add_and_norm
from core.sources.model import Model
from core.sources.shelf import scores_over_seeds
from ui import settings, snippets, state
from ui.models import Choice, traced, untrained
from ui.scene import Scene
from ui.stage import Numbers, Stage


def _the_map(stage: Stage, choice: Choice) -> None:
    place = stage.bar.buttons(settings.NORM_PLACE, label_visibility="collapsed")
    as_stream = stage.bar.buttons(settings.DRAWING) == "stream"
    config = PAPER if stage.side.buttons(settings.SIZE) == "paper" else choice.config
    model = _model_for(replace(config, layer_norm=place), choice)
    if model is not choice.model:
        weights = "trained" if model.provenance.trained_on else "untrained"
        stage.bar.add(st.caption, f"Shown: {model.config.name}, {weights}", width="content")
    index = min(choice.layer, model.config.layers) - 1
    layer = traced(model, choice.text, NO_INTERVENTION).layers[index]
    flow, sizes, box = (
        layer_flow(layer, place == "pre"),
        part_sizes(model.config),
        state.get(settings.BOX),
    )
    stage.chart(
        map_figure(stage.palette, flow, settings.BOX.names, sizes, box, as_stream),
        on_click=lambda mark: state.put(settings.BOX, mark["target"]),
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


def _job(box: str, words: int, config: core.Config) -> str:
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


def _model_for(config: core.Config, choice: Choice) -> Model:
    if config == choice.config:
        return choice.model
    if choice.is_trained and scores_over_seeds(config) and not choice.is_fixed:
        return core.load(config.name)
    return untrained(replace(config, layers=1) if choice.is_fixed else config, choice.seed)


THE_MAP = Scene(
    "map",
    "The map",
    "What is in a layer?",
    _the_map,
    [EncoderLayer.forward, add_and_norm],
    uses_layer=True,
)
