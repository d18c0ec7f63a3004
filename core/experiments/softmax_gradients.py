"""How much gradient gets back through a softmax?"""

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from .saturation import random_scores

SMALLEST_NORM = 1e-6  # the first bin also holds all that is smaller
_NORM_EDGES = np.geomspace(SMALLEST_NORM, 1, 49)
_GAP_EDGES = np.linspace(0, 8, 17)


def softmax_jacobian(weights: Tensor) -> Tensor:
    """d weight_i / d score_j = p_i (1 - p_i) on the diagonal, and -p_i p_j off it."""
    return torch.diag_embed(weights) - weights[..., :, None] * weights[..., None, :]


def row_gradients(d_k: int, scaled: bool, seed: int) -> pd.DataFrame:
    """For each random row: the Jacobian's norm, the winner's slope and the winner's lead."""
    scores = random_scores(seed)[d_k].double() / (d_k**0.5 if scaled else 1)
    weights = scores.softmax(dim=-1)
    top, best_two = weights.amax(dim=-1), scores.topk(2).values
    return pd.DataFrame(
        {
            "norm": torch.linalg.matrix_norm(softmax_jacobian(weights)).numpy(),
            "slope": (top * (1 - top)).numpy(),
            "gap": (best_two[:, 0] - best_two[:, 1]).numpy(),
        }
    )


def norm_histogram(rows: pd.DataFrame) -> pd.DataFrame:
    counts, _ = np.histogram(rows["norm"].to_numpy().clip(SMALLEST_NORM), _NORM_EDGES)
    return pd.DataFrame(
        {"low": _NORM_EDGES[:-1], "high": _NORM_EDGES[1:], "share": counts / len(rows)}
    )


def by_gap(rows: pd.DataFrame) -> pd.DataFrame:
    """The means of the rows whose winner leads by about as much."""
    bins = np.digitize(rows["gap"], _GAP_EDGES)
    return rows.groupby(bins).mean().drop(index=len(_GAP_EDGES), errors="ignore")
