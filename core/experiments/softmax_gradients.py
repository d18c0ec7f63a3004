"""How much gradient gets back through a softmax?"""

from collections.abc import Sequence

import pandas as pd
import torch
from torch import Tensor

from .saturation import random_scores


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


def weight_and_slope(leads: Sequence[float]) -> pd.DataFrame:
    """For one of two words, by how far its score leads the other's."""
    scores = torch.tensor([[lead, 0.0] for lead in leads], dtype=torch.float64)
    weights = scores.softmax(dim=-1)
    slopes = softmax_jacobian(weights)[:, 0, 0]
    return pd.DataFrame({"weight": weights[:, 0].numpy(), "slope": slopes.numpy()}, list(leads))
