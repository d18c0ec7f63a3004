"""The knobs that choose a model, and a layer and head within it."""

import streamlit as st

from . import controls, settings, state
from .models import Choice, model_names
from .offered import SHELF, config_of, has_pieces
from .scene import Scene


def model_knobs(scene: Scene, choice: Choice) -> None:
    if scene.models != "shelf":
        names = model_names(choice.source)
        if scene.leaves_out_shelf:
            del names[SHELF]
        controls.menu(settings.MODEL, names, choice.source, label_visibility="collapsed")
    if choice.is_fixed:
        _fixed_knobs(choice)
        if scene.merges_pieces and has_pieces(choice.source):
            controls.buttons(settings.TOKENS, width="stretch")
            controls.buttons(settings.SPECIAL, width="stretch")
    else:
        _shelf_knobs(scene)
    if shape := state.layers_and_heads():
        layers, heads = shape
        if scene.uses_layer:
            controls.buttons(settings.LAYER, range(1, layers + 1), width="stretch")
        if scene.uses_head:
            controls.buttons(settings.HEAD, range(1, heads + 1), width="stretch")


def _shelf_knobs(scene: Scene) -> None:
    controls.buttons(settings.HEADS, width="stretch")
    controls.buttons(settings.D_MODEL, width="stretch")
    controls.buttons(settings.POSITIONS, width="stretch")
    if scene.models != "trained":
        controls.buttons(settings.WEIGHTS, width="stretch")
        if state.get(settings.WEIGHTS) == "untrained":
            controls.whole_number(settings.SEED)


def _fixed_knobs(choice: Choice) -> None:
    if config := config_of(choice.source):
        fixed = {"Heads": config.heads, "d_model": config.d_model, "Positions": config.positions}
        with st.container(horizontal=True, gap="small"):
            for label, value in fixed.items():
                st.segmented_control(label, [value], default=value, disabled=True)
