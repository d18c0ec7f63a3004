"""When does a softmax put all its weight on one key?"""

from collections.abc import Sequence
from functools import lru_cache

import pandas as pd
import torch
from torch import Tensor

from ..model.config import DIVISOR_POWERS

D_KS = (1, 2, 4, 8, 16, 32, 64, 128, 256, 512)
ROWS, KEYS = 2_000, 8
EXAMPLES = {"4-5": (4, 5), "1-10": (1, 10), "6-4": (6, 4), "3-2": (3, 2)}


def softmax_terms(scores: Sequence[float]) -> pd.DataFrame:
    """A row for each score. The entropy terms add up to the entropy, in nats."""
    weights = torch.tensor(scores, dtype=torch.float64).softmax(dim=-1)
    return pd.DataFrame(
        {
            "score": scores,
            "weight": weights.numpy(),
            "slope": (weights * (1 - weights)).numpy(),  # of a weight, by its own score
            "entropy": torch.special.entr(weights).numpy(),
        }
    )


@lru_cache(maxsize=8)
def random_scores(seed: int) -> dict[int, Tensor]:
    """For each d_k, (row, key) dot products of standard normal vectors."""
    generator = torch.Generator().manual_seed(seed)
    scores, total = {}, torch.zeros(ROWS, KEYS)
    for done, d_k in zip((0, *D_KS), D_KS, strict=False):  # each d_k adds dimensions to the last
        query = torch.randn(ROWS, 1, d_k - done, generator=generator)
        keys = torch.randn(ROWS, KEYS, d_k - done, generator=generator)
        scores[d_k] = total = total + (query * keys).sum(dim=-1)
    return scores


@lru_cache(maxsize=8)
def saturation(seed: int) -> pd.DataFrame:
    """The mean top weight and entropy of a row, for each divisor and d_k."""
    rows = []
    for divisor, power in DIVISOR_POWERS.items():
        for d_k, scores in random_scores(seed).items():
            weights = (scores / d_k**power).softmax(dim=-1)
            top, entropy = weights.amax(dim=-1), torch.special.entr(weights).sum(dim=-1)
            rows.append((divisor, d_k, float(top.mean()), float(entropy.mean())))
    return pd.DataFrame(rows, columns=["divisor", "d_k", "top_weight", "entropy"])
