"""Every intermediate of one forward pass, each under one name."""

from dataclasses import dataclass

from torch import Tensor


@dataclass(frozen=True)
class Attention:
    scores: Tensor  # (..., query, key)
    scaled_scores: Tensor  # (..., query, key), before any mask
    weights: Tensor  # (..., query, key)
    output: Tensor  # (..., query, d_v)


@dataclass(frozen=True)
class HeadsAttention(Attention):
    """All heads of a layer, with what went in and what W_O made of them."""

    queries: Tensor  # (batch, head, token, d_k)
    keys: Tensor  # (batch, head, token, d_k)
    values: Tensor  # (batch, head, token, d_k)
    projected: Tensor  # (batch, token, d_model)


@dataclass(frozen=True)
class Norm:
    input: Tensor  # (batch, token, d_model)
    normalized: Tensor  # mean 0 and variance 1 for each token
    output: Tensor  # after gain and bias


@dataclass(frozen=True)
class FeedForwardSteps:
    hidden: Tensor  # (batch, token, d_ff), after the ReLU
    output: Tensor  # (batch, token, d_model)


@dataclass(frozen=True)
class LayerTrace:
    input: Tensor  # (batch, token, d_model)
    attention: HeadsAttention
    attention_norm: Norm
    feed_forward: FeedForwardSteps
    feed_forward_norm: Norm
    output: Tensor  # (batch, token, d_model)


@dataclass(frozen=True)
class Trace:
    embeddings: Tensor  # (batch, token, d_model)
    positions: Tensor  # (token, d_model)
    layers: tuple[LayerTrace, ...]
    output: Tensor  # (batch, token, d_model)
    tokens: tuple[str, ...] = ()  # the text's own spelling; empty when the input was ids
