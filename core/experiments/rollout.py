"""Is a weight importance? Two other readings of the same trace."""

import pandas as pd
import torch
from torch import Tensor

from ..model.trace import Trace
from ..tables import all_weights, matrix_table
from ..text.pieces import TokenView


def weights_by_value_norm(weights: Tensor, values: Tensor) -> Tensor:
    """Each key's share of the lengths that a query adds up, after Kobayashi et al. 2020."""
    lengths: Tensor = weights * values.norm(dim=-1)[..., None, :]  # (..., query, key)
    return lengths / lengths.sum(dim=-1, keepdim=True)


def top_keys_changed(trace: Trace) -> float:
    """The share of rows, over all heads, whose top key changes once the values' lengths count."""
    weights = all_weights(trace)
    values = torch.stack([layer.attention.values[0] for layer in trace.layers])
    changed = weights.argmax(dim=-1) != weights_by_value_norm(weights, values).argmax(dim=-1)
    return float(changed.float().mean())


def rollout(weights: Tensor) -> Tensor:
    """From (layer, head, query, key) to each input word's share (Abnar and Zuidema 2020)."""
    shares = identity = torch.eye(weights.shape[-1])
    for layer in weights:
        shares = (0.5 * layer.mean(dim=0) + 0.5 * identity) @ shares  # I: the residual
    return shares


def three_readings(
    trace: Trace, view: TokenView, layer: int, head: int, depth: int
) -> dict[str, pd.DataFrame]:
    attention = trace.layers[layer].attention
    weights = attention.weights[0, head]
    readings = {
        "weights": weights,
        "value_norm": weights_by_value_norm(weights, attention.values[0, head]),
        "rollout": rollout(all_weights(trace)[:depth]),
    }
    return {name: matrix_table(view.of(shares)) for name, shares in readings.items()}
