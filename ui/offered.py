"""The models that a viewer may pick. Only whoever starts the app can add a path or a download."""

import os
from contextlib import suppress

import core
from core.sources import bert_files, hub, saved
from core.sources.model import Model
from core.sources.top_parsers import short_name

from .own_models import SLOTS, own_models

SHELF, SMALLEST_PRETRAINED = "shelf", "all-minilm-l6-v2"
_BUILT_IN = ("sentence-transformers/all-MiniLM-L6-v2", "google-bert/bert-base-uncased")


def _by_url_name(names: list[str]) -> dict[str, str]:
    """A URL holds only the last part of a name, so it never shows a path."""
    offered: dict[str, str] = {}
    for name in dict.fromkeys(filter(None, map(str.strip, names))):
        key = short_name(name).lower() or "model"
        offered[f"{key}-{len(offered) + 1}" if key in (*offered, SHELF, *SLOTS) else key] = name
    return offered


OFFERED = _by_url_name([*_BUILT_IN, *os.environ.get("ATTENTION_LAB_OFFER", "").split(",")])


def has_pieces(source: str) -> bool:
    """Whether it is a BERT, which splits words."""
    return source in OFFERED and not saved.is_saved(OFFERED[source])


def fixed_model(source: str) -> Model:
    return core.load(OFFERED[source]) if source in OFFERED else own_models().get(source)


def config_of(source: str) -> core.Config | None:
    """Without loading a BERT's weights. None until the model is here and can be read."""
    with suppress(core.InputError):
        if has_pieces(source):
            return bert_files.read_config(hub.folder_of(OFFERED[source]), source)
        return fixed_model(source).config
    return None
