"""The knobs that choose a model, and a layer and head within it."""

from . import controls, settings, state


def model_knobs(uses_layer: bool, uses_head: bool) -> None:
    controls.buttons(settings.HEADS, width="stretch")
    controls.buttons(settings.D_MODEL, width="stretch")
    controls.buttons(settings.POSITIONS, width="stretch")
    controls.buttons(settings.WEIGHTS, width="stretch")
    if state.get(settings.WEIGHTS) == "untrained":
        controls.whole_number(settings.SEED)
    if uses_layer:
        controls.buttons(settings.LAYER, width="stretch")
    if uses_head:
        controls.buttons(settings.HEAD, range(1, state.get(settings.HEADS) + 1), width="stretch")
