"""The pretrained models that a viewer may pick. Only whoever starts the app can add to them."""

import os
from contextlib import suppress

import core
from core.sources import bert_files, hub
from core.sources.top_parsers import short_name

SHELF = "shelf"
_BUILT_IN = ("sentence-transformers/all-MiniLM-L6-v2", "google-bert/bert-base-uncased")


def _by_url_name(names: list[str]) -> dict[str, str]:
    """A URL holds only the last part of a name, so it never shows a path."""
    offered: dict[str, str] = {}
    for name in dict.fromkeys(filter(None, map(str.strip, names))):
        key = short_name(name).lower() or "model"
        offered[f"{key}-{len(offered) + 1}" if key in (*offered, SHELF) else key] = name
    return offered


OFFERED = _by_url_name([*_BUILT_IN, *os.environ.get("ATTENTION_LAB_OFFER", "").split(",")])


def config_of(key: str) -> core.Config | None:
    """Without loading the weights. None until the model is on this machine and can be read."""
    with suppress(core.InputError):
        return bert_files.read_config(hub.folder_of(OFFERED[key]), key)
    return None
