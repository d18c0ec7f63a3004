"""What does LayerNorm do to each token, stage by stage?"""

import math

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from ..model.trace import Norm

STAGES = ("input", "normalized", "output")
_BINS = 48


def stage_moments(norm: Norm, tokens: range) -> pd.DataFrame:
    """One row for each stage and token: the mean and biased variance of its features."""
    features = _features(norm, tokens)
    stage, token = np.indices(features.shape[:2]).reshape(2, -1)
    return pd.DataFrame(
        {
            "stage": np.array(STAGES)[stage],
            "index": np.array(tokens)[token] + 1,
            "mean": features.mean(dim=-1).flatten().numpy(),
            "variance": features.var(dim=-1, correction=0).flatten().numpy(),
        }
    )


def stage_histograms(norm: Norm, tokens: range) -> pd.DataFrame:
    """Each token's features, binned on one axis. The end bins take BERT's few huge values."""
    features = _features(norm, tokens)
    limit = max(1, math.ceil(features.abs().flatten(1).quantile(0.995, dim=1).max()))
    centres = torch.linspace(-limit, limit, _BINS + 1)
    bins = ((features + limit) / (2 * limit) * _BINS).round().long().clamp(0, _BINS)
    counts = torch.nn.functional.one_hot(bins, len(centres)).sum(dim=-2)  # (stage, token, bin)
    stage, token, bin_ = np.indices(counts.shape).reshape(3, -1)
    return pd.DataFrame(
        {
            "stage": np.array(STAGES)[stage],
            "index": np.array(tokens)[token] + 1,
            "value": centres.numpy()[bin_],
            "count": counts.flatten().numpy(),
        }
    )


def _features(norm: Norm, tokens: range) -> Tensor:
    """(stage, token, d_model)"""
    return torch.cat([norm.input, norm.normalized, norm.output])[:, tokens.start : tokens.stop]
