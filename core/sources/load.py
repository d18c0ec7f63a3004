"""From a name to a model."""

import os
from functools import lru_cache
from pathlib import Path
from threading import Lock

from . import hub, top_parsers
from .model import Model
from .pretrained import PretrainedModel
from .shelf import DEFAULT_MODEL, is_on_shelf, shelf_model, unknown_model

_pretrained = lru_cache(maxsize=3)(PretrainedModel)
_LOADING = Lock()  # or two viewers at once would each load a copy


def load(name: str | os.PathLike[str] = DEFAULT_MODEL) -> Model:
    """A shelf name, or a BERT model's folder or hub name. Callers share it: do not change it."""
    name = str(name)
    if is_on_shelf(name):
        return shelf_model(name)
    if len(Path(name).parts) <= 1 and not hub.is_at_hand(name):
        raise unknown_model(name, [stored["model"] for stored in top_parsers.descriptions()])
    with _LOADING:
        return _pretrained(name, hub.folder_of(name).resolve())
