"""How sharply does a head look, and how far do two heads differ?"""

import numpy as np
import pandas as pd
from torch import Tensor


def top_weight(weights: Tensor) -> Tensor:
    """The mean over queries of each row's largest weight: 1/n for an even spread, at most 1."""
    return weights.amax(dim=-1).mean(dim=-1)


def head_focus(weights: Tensor) -> pd.DataFrame:
    """One row for each head of (layer, head, query, key) weights, with its matrix."""
    layer, head = np.indices(weights.shape[:2]).reshape(2, -1) + 1
    each = weights.flatten(0, 1)
    return pd.DataFrame(
        {
            "layer": layer,
            "head": head,
            "top_weight": top_weight(each).numpy(),
            "matrix": list(each.numpy()),
        }
    )


def weight_moved(first: Tensor, second: Tensor) -> float:
    """The share of a row's weight that must move to turn one matrix into the other, on average."""
    return float((first - second).abs().sum(dim=-1).mean() / 2)
