"""Attention Lab's engine. The names in `__all__` are public; everything else is private."""

from importlib import import_module
from typing import TYPE_CHECKING

from . import scenes
from .errors import InputError
from .model.attention import scaled_dot_product_attention
from .model.config import Config, Intervention
from .model.positions import sinusoidal_encoding
from .sources.load import load
from .sources.shelf import shelf
from .sources.untrained import untrained
from .training.toy_run import train_toy

if TYPE_CHECKING:
    from .lessons.exercises import exercises
    from .notebook import show, show_attention

__all__ = [
    "Config",
    "InputError",
    "Intervention",
    "exercises",
    "load",
    "scaled_dot_product_attention",
    "scenes",
    "shelf",
    "show",
    "show_attention",
    "sinusoidal_encoding",
    "train_toy",
    "untrained",
]


_LATE = {"exercises": ".lessons.exercises", "show": ".notebook", "show_attention": ".notebook"}


def __getattr__(name: str) -> object:
    """These import the drawing kit, which a program that only runs models need not wait for."""
    if name in _LATE:
        return getattr(import_module(_LATE[name], __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
