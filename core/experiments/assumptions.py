"""Var(q.k) = d_k needs independent entries of mean 0 and variance 1. What if they are not?"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from ..model.attention import scaled_dot_product_attention

D_KS = (1, 2, 3, 4, 16, 64, 512)
SAMPLES = 2_000
AXIS = (-10, 30)  # of the histograms of scaled scores
_EDGES = np.arange(AXIS[0] - 0.25, AXIS[1] + 0.5, 0.5)


@dataclass(frozen=True)
class Entries:
    from_normal: Callable[[Tensor], Tensor]
    moments: tuple[float, float, float]  # E[x], E[x^2] and E[x^4]
    repeated: bool = False  # every entry of a vector copies its first
    value_scale: float = 1


ENTRIES = {
    "normal": Entries(lambda z: z, (0, 1, 3)),
    "uniform": Entries(lambda z: math.sqrt(3) * torch.erf(z / math.sqrt(2)), (0, 1, 1.8)),
    "coin": Entries(lambda z: torch.ones_like(z).copysign(z), (0, 1, 1)),
    "wide": Entries(lambda z: 2 * z, (0, 4, 48)),
    "shifted": Entries(lambda z: z + 1, (1, 2, 10)),
    "repeated": Entries(lambda z: z, (0, 1, 3), repeated=True),
    "constant": Entries(torch.ones_like, (1, 1, 1)),
    "large-values": Entries(lambda z: z, (0, 1, 3), value_scale=100),
}


def expected_moments(entries: Entries, correlation: float, d_k: int) -> tuple[float, float]:
    """The mean and variance of q.k when k_i is q_i with this chance, or else a new draw."""
    first, second, fourth = entries.moments
    mean = correlation * second + (1 - correlation) * first**2
    variance = correlation * fourth + (1 - correlation) * second**2 - mean**2
    return d_k * mean, (d_k**2 if entries.repeated else d_k) * variance


def sample_scores(kind: str, correlation: float, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The moments of q.k for each d_k, and histograms of the scaled score, a column for each."""
    entries = ENTRIES[kind]
    normal, chance = _draws(seed)
    queries, others = entries.from_normal(normal)
    keys = queries.where(chance < correlation, others)
    if entries.repeated:
        queries, keys = (vectors[..., :1].expand_as(vectors) for vectors in (queries, keys))
    values = entries.value_scale * others[..., :1]
    rows, histograms = {}, {}
    for d_k in D_KS:
        steps = scaled_dot_product_attention(queries[..., :d_k], keys[..., :d_k], values)
        scores = steps.scores.double()
        measured = (float(scores.mean()), float(scores.var()), float(steps.output.std()))
        rows[d_k] = (*measured, *expected_moments(entries, correlation, d_k))
        histograms[d_k] = np.histogram(steps.scaled_scores.numpy(), _EDGES)[0] / SAMPLES
    columns = ["mean", "variance", "output_spread", "expected_mean", "expected_variance"]
    moments = pd.DataFrame(list(rows.values()), index=list(rows), columns=columns)
    return moments, pd.DataFrame(histograms, index=(_EDGES[:-1] + _EDGES[1:]) / 2)


@lru_cache(maxsize=2)
def _draws(seed: int) -> tuple[Tensor, Tensor]:
    """One set of draws serves every setting, so two settings differ by the setting alone."""
    generator, shape = torch.Generator().manual_seed(seed), (SAMPLES, 1, D_KS[-1])
    return torch.randn(2, *shape, generator=generator), torch.rand(shape, generator=generator)
