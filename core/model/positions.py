"""Positional encodings: the only way that word order reaches the encoder."""

import math

import torch
from torch import Generator, Tensor, nn

from ..errors import InputError
from .config import Config

# The root mean square of a sinusoid's entries, so that both kinds start equally loud.
LEARNED_START_SPREAD = math.sqrt(0.5)


def sinusoidal_encoding(length: int, d_model: int, base: float = 10_000) -> Tensor:
    """PE(pos, 2i) = sin(pos / base^(2i / d_model)), and PE(pos, 2i + 1) is the cosine."""
    if length < 0 or d_model < 1 or not base > 0:
        raise InputError("Sinusoids need a length of 0 or more, and a positive d_model and base.")
    position = torch.arange(length, dtype=torch.float64)[:, None]
    two_i = torch.arange(0, d_model, 2, dtype=torch.float64)
    angles = position / base ** (two_i / d_model)  # (position, i)
    interleaved = torch.stack([angles.sin(), angles.cos()], dim=-1).flatten(-2)
    return interleaved[:, :d_model].float()  # (position, d_model)


class Positions(nn.Module):
    """A (max_length, d_model) table: zeros, sinusoids, or parameters."""

    table: Tensor

    def __init__(self, config: Config, generator: Generator) -> None:
        super().__init__()
        shape = (config.max_length, config.d_model)
        # Drawn for every kind, so that one seed starts all other weights alike in all three.
        start = LEARNED_START_SPREAD * torch.randn(shape, generator=generator)
        if config.positions == "learned":
            self.table = nn.Parameter(start)
        elif config.positions == "sinusoidal":
            self.register_buffer("table", sinusoidal_encoding(*shape), persistent=False)
        else:
            self.register_buffer("table", torch.zeros(shape), persistent=False)

    def forward(self, length: int) -> Tensor:
        return self.table[:length].clone()  # a copy: a trace must not alias a shared model
