"""Do a real model's scaled scores have variance 1?"""

from itertools import pairwise

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from ..errors import InputError
from ..model.trace import Trace


def head_variances(trace: Trace) -> pd.DataFrame:
    """For each head, the variance of its scaled scores over all pairs of words."""
    scores = torch.stack([layer.attention.scaled_scores[0] for layer in trace.layers])
    variances = scores.flatten(-2).var(dim=-1, correction=0)  # (layer, head)
    layer, head = np.indices(variances.shape).reshape(2, -1) + 1
    return pd.DataFrame({"layer": layer, "head": head, "variance": variances.flatten().numpy()})


def from_norm_to_score(trace: Trace) -> pd.Series:
    """The variance at each step from a LayerNorm to the scores, over the layers that follow one."""

    def variance(vectors: Tensor) -> float:
        return float(vectors.var(correction=0))

    if len(trace.layers) == 1:
        raise InputError("This needs a model with two layers or more.")
    rows = [
        (
            variance(below.feed_forward_norm.normalized),
            variance(layer.input),
            variance(layer.attention.queries),
            variance(layer.attention.keys),
            float(layer.attention.scaled_scores.flatten(-2).var(dim=-1, correction=0).mean()),
        )
        for below, layer in pairwise(trace.layers)
    ]
    return pd.Series(np.mean(rows, axis=0), index=["normalized", "input", "Q", "K", "scores"])
