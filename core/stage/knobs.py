"""The controls that choose a model, and a layer and head within it."""

from contextlib import suppress

from ..errors import InputError
from . import settings
from .choice import Choice
from .controls import Control, Controls, Look, Pick
from .needs import Models, Needs
from .setting import Setting, Values


def model_knobs(needs: Needs, choice: Choice, values: Values) -> list[Control]:
    knobs = Controls(values)
    if needs.models is not Models.SHELF:
        names = {k: v for k, v in choice.sources.items() if needs.takes(k)}
        knobs.add(Pick(settings.MODEL, choice.source, names, Look.MENU, labelled=False))
    if choice.has_knobs:
        knobs.buttons(settings.HEADS)
        knobs.buttons(settings.D_MODEL)
        knobs.buttons(settings.POSITIONS)
        if not needs.must_be_trained and knobs.buttons(settings.WEIGHTS) == "untrained":
            knobs.whole_number(settings.SEED)
    with suppress(InputError):  # the model is not here, as the scene will say
        if needs.merges_pieces and choice.model.tokenizer.splits_words:
            knobs.buttons(settings.TOKENS)
            knobs.buttons(settings.SPECIAL)
        if needs.uses_layer:
            knobs.add(_one_of(settings.LAYER, choice.layer, choice.config.layers, choice))
        if needs.uses_head:
            knobs.add(_one_of(settings.HEAD, choice.head, choice.config.heads, choice))
    if needs.uses_mask:
        knobs.buttons(settings.MASK)
    return knobs.all


def _one_of(setting: Setting[int], value: int, count: int, choice: Choice) -> Pick:
    """It picks the model too, since the scene may show another than the one that was asked for."""
    names, look = (
        {n: str(n) for n in range(1, count + 1)},
        Look.BUTTONS if count <= 12 else Look.MENU,
    )
    return Pick(setting, value, names, look, first={settings.MODEL: choice.source})
