"""From a name to a model."""

import os
from functools import lru_cache
from pathlib import Path
from threading import Lock

from ..model.config import Config
from . import bert_files, hub, saved, top_parsers
from .model import Model
from .pretrained import PretrainedModel
from .shelf import DEFAULT_MODEL, is_on_shelf, shelf_model, unknown_model

_pretrained = lru_cache(maxsize=3)(PretrainedModel)
_LOADING = Lock()  # or two viewers at once would each load a copy


def load(name: str | os.PathLike[str] = DEFAULT_MODEL) -> Model:
    """A shelf name, a saved model, or a BERT folder or hub name. It is shared: do not change it."""
    name = os.path.expanduser(name)  # noqa: PTH111 (a Path would respell a hub name)
    if is_on_shelf(name):
        return shelf_model(name)
    if saved.is_saved(name):
        return _read_saved(Path(name), saved.written_at(Path(name)))
    if len(Path(name).parts) <= 1 and not hub.is_at_hand(name):
        raise unknown_model(name, [stored["model"] for stored in top_parsers.descriptions()])
    with _LOADING:
        return _pretrained(name, hub.folder_of(name).resolve())


def config_of(name: str) -> Config:
    """As `load(name).config`, but without reading a pretrained model's weights."""
    if is_on_shelf(name) or saved.is_saved(name):
        return load(name).config
    return bert_files.read_config(hub.folder_of(name), name)


@lru_cache(maxsize=8)
def _read_saved(path: Path, _version: tuple[int, ...]) -> Model:
    return saved.read(path)
