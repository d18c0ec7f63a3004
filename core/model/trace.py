"""Every intermediate of one forward pass, each under one name."""

import reprlib
from dataclasses import dataclass

from torch import Tensor


class _Shapes:
    """Prints each tensor as its shape, where its numbers would fill many screens."""

    def __repr__(self) -> str:
        parts = (f"{name}={_brief(value)}" for name, value in vars(self).items())
        return f"{type(self).__name__}({', '.join(parts)})"


def _brief(value: object) -> str:
    if isinstance(value, Tensor):
        return f"<{' × '.join(map(str, value.shape))}>"
    if isinstance(value, tuple) and value and isinstance(value[0], _Shapes):
        return f"<{len(value)} of {type(value[0]).__name__}>"
    return f"<{type(value).__name__}>" if isinstance(value, _Shapes) else reprlib.repr(value)


@dataclass(frozen=True, repr=False)
class Attention(_Shapes):
    scores: Tensor  # (..., query, key)
    scaled_scores: Tensor  # (..., query, key), before any mask
    weights: Tensor  # (..., query, key)
    output: Tensor  # (..., query, d_v)


@dataclass(frozen=True, repr=False)
class Heads(Attention):
    """All heads of a layer, with what went in."""

    queries: Tensor  # (batch, head, token, d_k)
    keys: Tensor  # (batch, head, token, d_k)
    values: Tensor  # (batch, head, token, d_k)


@dataclass(frozen=True, repr=False)
class HeadsAttention(Heads):
    """And what W_O made of them."""

    projected: Tensor  # (batch, token, d_model)

    @property
    def result(self) -> Tensor:
        return self.projected


@dataclass(frozen=True, repr=False)
class Norm(_Shapes):
    input: Tensor  # (batch, token, d_model)
    normalized: Tensor  # mean 0 and variance 1 for each token
    output: Tensor  # after gain and bias


@dataclass(frozen=True, repr=False)
class FeedForwardSteps(_Shapes):
    hidden: Tensor  # (batch, token, d_ff), after the ReLU
    output: Tensor  # (batch, token, d_model)

    @property
    def result(self) -> Tensor:
        return self.output


@dataclass(frozen=True, repr=False)
class LayerTrace(_Shapes):
    input: Tensor  # (batch, token, d_model)
    attention: HeadsAttention
    attention_norm: Norm
    feed_forward: FeedForwardSteps
    feed_forward_norm: Norm
    output: Tensor  # (batch, token, d_model)


@dataclass(frozen=True, repr=False)
class Trace(_Shapes):
    embeddings: Tensor  # (batch, token, d_model)
    positions: Tensor  # (token, d_model)
    layers: tuple[LayerTrace, ...]
    output: Tensor  # (batch, token, d_model)
    tokens: tuple[str, ...] = ()  # the text's own spelling; empty when the input was ids
    decoder: "DecoderTrace | None" = None  # of a translation model that was given a target


@dataclass(frozen=True, repr=False)
class LibraryLayer(_Shapes):
    """A layer that transformers ran, which shows us its attention and no more."""

    input: Tensor
    attention: Heads
    output: Tensor
    cross_attention: Heads | None = None  # in a decoder: its queries against the encoder's keys


@dataclass(frozen=True, repr=False)
class DecoderTrace(_Shapes):
    layers: tuple[LibraryLayer, ...]
    output: Tensor
    tokens: tuple[str, ...]  # what it reads: a start token, then the target
