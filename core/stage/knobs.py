"""The controls that choose a model, and a layer and head within it."""

from collections.abc import Iterator
from contextlib import suppress

from ..errors import InputError
from . import settings
from .choice import Choice
from .controls import Control, Controls, Look, Pick, Row
from .needs import Models, Needs
from .offered import SHELF
from .setting import Setting, Values


def model_knobs(needs: Needs, choice: Choice, values: Values) -> list[Control]:
    knobs = Controls(values)
    if needs.models is not Models.SHELF:
        names = {k: v for k, v in choice.sources.items() if k != SHELF or not needs.refuses_shelf}
        knobs.add(Pick(settings.MODEL, choice.source, names, Look.MENU, labelled=False))
    if choice.has_knobs:
        knobs.buttons(settings.HEADS)
        knobs.buttons(settings.D_MODEL)
        knobs.buttons(settings.POSITIONS)
        if needs.models is not Models.TRAINED and knobs.buttons(settings.WEIGHTS) == "untrained":
            knobs.whole_number(settings.SEED)
    with suppress(InputError):  # the model is not here, as the scene will say
        if not choice.has_knobs:
            knobs.add(Row(list(_fixed_shape(choice))))
            if needs.merges_pieces and choice.model.tokenizer.splits_words:
                knobs.buttons(settings.TOKENS)
                knobs.buttons(settings.SPECIAL)
        if needs.uses_layer:
            knobs.add(_one_of(settings.LAYER, choice.layer, choice.config.layers))
        if needs.uses_head:
            knobs.add(_one_of(settings.HEAD, choice.head, choice.config.heads))
    return knobs.all


def _one_of(setting: Setting[int], value: int, count: int) -> Pick:
    return Pick(setting, value, {n: str(n) for n in range(1, count + 1)}, Look.BUTTONS)


def _fixed_shape(choice: Choice) -> Iterator[Pick]:
    config = choice.config
    shape = {"Heads": config.heads, "d_model": config.d_model, "Positions": config.positions}
    for label, value in shape.items():
        setting = Setting(f"fixed_{label}", label, value)
        yield Pick(setting, value, {value: str(value)}, Look.BUTTONS, disabled=True)
