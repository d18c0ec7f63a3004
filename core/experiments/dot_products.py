"""How widely do dot products spread as d_k grows?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import torch

from ..errors import require_whole_number

AXIS_LIMIT = 50  # histograms share one axis from minus this to this, in bins of width 1

Pair = tuple[Sequence[float], Sequence[float]]


@dataclass(frozen=True)
class Spread:
    histograms: pd.DataFrame  # d_k, scaled, value, share
    variances: pd.DataFrame  # d_k, scaled, variance, theory, off_axis


def dot_product_spread(d_ks: Sequence[int], samples: int, seed: int) -> Spread:
    """q.k for independent standard normal entries, raw and divided by sqrt(d_k)."""
    require_whole_number("samples", samples, 1, 100_000)
    generator = torch.Generator().manual_seed(seed)
    centres = np.arange(-AXIS_LIMIT, AXIS_LIMIT + 1)
    edges = np.append(centres - 0.5, AXIS_LIMIT + 0.5)
    histograms, variances = [], []
    for d_k in d_ks:
        queries, keys = torch.randn(2, samples, d_k, generator=generator)
        dots = (queries * keys).sum(dim=-1).double().numpy()
        for scaled, values, theory in ((False, dots, d_k), (True, dots / math.sqrt(d_k), 1)):
            counts, _ = np.histogram(values, edges)
            series = {"d_k": d_k, "scaled": scaled}
            histograms.append(pd.DataFrame({**series, "value": centres, "share": counts / samples}))
            variance = values.var(ddof=1) if samples > 1 else 0.0
            off_axis = 1 - counts.sum() / samples
            variances.append(
                {**series, "variance": variance, "theory": theory, "off_axis": off_axis}
            )
    return Spread(pd.concat(histograms, ignore_index=True), pd.DataFrame(variances))


def dot_products_of(pairs: Sequence[Pair]) -> pd.Series:
    return pd.Series([np.dot(query, key) for query, key in pairs], dtype=float)
