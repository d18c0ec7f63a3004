"""Var(cX) = c^2 Var(X), and the c that undoes a sum of d_k terms."""

from collections.abc import Sequence

import pandas as pd
import torch

SAMPLES = 10_000


def scaled_variances(numbers: Sequence[float], factors: Sequence[float]) -> pd.DataFrame:
    """For each c, the mean and population variance of c times the numbers, measured."""
    c = torch.tensor(factors, dtype=torch.float64)
    scaled = c[:, None] * torch.tensor(numbers, dtype=torch.float64)
    moments = {"mean": scaled.mean(dim=-1), "variance": scaled.var(dim=-1, correction=0)}
    return pd.DataFrame(
        {name: column.numpy() for name, column in moments.items()}, index=[*factors]
    )


def derivation(d_k: int, seed: int) -> pd.DataFrame:
    """One product, the sum of d_k of them, and that sum times c: in theory and as measured."""
    queries, keys = torch.randn(2, SAMPLES, d_k, generator=torch.Generator().manual_seed(seed))
    products, c = queries * keys, d_k**-0.5
    rows = {
        "term": (1, 1.0, products[:, 0]),
        "sum": (d_k, 1.0, products.sum(dim=-1)),
        "scaled": (d_k, c, c * products.sum(dim=-1)),
    }
    return pd.DataFrame(
        [(n, factor, factor**2 * n, float(drawn.var())) for n, factor, drawn in rows.values()],
        index=list(rows),
        columns=["terms", "c", "theory", "measured"],
    )
