"""LayerNorm: each token is normalised over its own features."""

import torch
from torch import Tensor, nn

from .trace import Norm

EPS = 1e-5


def layer_norm(vectors: Tensor, gain: Tensor, bias: Tensor, eps: float = EPS) -> Norm:
    """gain * (x - mean) / sqrt(variance + eps) + bias"""
    centered = vectors - vectors.mean(dim=-1, keepdim=True)
    variance = (centered * centered).mean(dim=-1, keepdim=True)  # biased: divides by d_model
    normalized = centered * torch.rsqrt(variance + eps)
    return Norm(vectors, normalized, output=gain * normalized + bias)


class LayerNorm(nn.Module):
    def __init__(self, d_model: int, eps: float = EPS) -> None:
        super().__init__()
        self.eps = eps
        self.gain = nn.Parameter(torch.ones(d_model))
        self.bias = nn.Parameter(torch.zeros(d_model))

    def forward(self, vectors: Tensor) -> Norm:
        return layer_norm(vectors, self.gain, self.bias, self.eps)


def norm_if(wanted: bool, norm: LayerNorm | None, vectors: Tensor) -> Norm:
    """Where there is no norm, all three stages are the input."""
    return norm(vectors) if wanted and norm is not None else Norm(vectors, vectors, vectors)
