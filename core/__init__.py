"""Attention Lab's engine. The names in `__all__` are public; everything else is private."""

from .errors import InputError
from .model.attention import scaled_dot_product_attention
from .model.config import Config, Intervention
from .model.positions import sinusoidal_encoding
from .sources.load import load
from .sources.shelf import shelf
from .sources.untrained import untrained
from .training.toy_run import train_toy

__all__ = [
    "Config",
    "InputError",
    "Intervention",
    "load",
    "scaled_dot_product_attention",
    "shelf",
    "sinusoidal_encoding",
    "train_toy",
    "untrained",
]
