"""What does attention cost as a text grows?"""

import time
from collections.abc import Callable
from functools import cache, partial

import pandas as pd
import torch

from ..model.attention import scaled_dot_product_attention

LENGTHS, D_K = (32, 64, 128, 256, 512, 1024), 64
_REPEATS = 3


@cache
def attention_cost(is_cached: bool) -> pd.DataFrame:
    """Of one head, by length. With a cache, a new token asks only its own query."""
    rows = {}
    for length in LENGTHS:
        words = torch.randn(length, D_K, generator=torch.Generator().manual_seed(0))
        write = partial(
            scaled_dot_product_attention, words[-1:] if is_cached else words, words, words
        )
        weights = write().weights
        kept = 2 * words.nbytes if is_cached else 0  # the keys and the values
        rows[length] = weights.numel(), (weights.nbytes + kept) / 1e6, _milliseconds(write)
    return pd.DataFrame.from_dict(rows, "index", columns=["scores", "megabytes", "milliseconds"])


def _milliseconds(run: Callable[[], object]) -> float:
    def once() -> float:
        began = time.perf_counter()
        run()
        return 1000 * (time.perf_counter() - began)

    return min(once() for _ in range(_REPEATS))
