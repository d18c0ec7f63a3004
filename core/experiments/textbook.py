"""Does one head take one reading, and a second head the other?"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from ..model.attention import scaled_dot_product_attention
from ..sources.model import Model

_PULL = 4.0  # the constructed query's score on its chosen key; the others score 0


def constructed_rows(length: int, first: int, second: int) -> pd.DataFrame:
    """The rows of three heads, built to look at the first key, at the second, and at both."""
    keys = torch.eye(length)
    queries = _PULL * torch.stack([keys[first], keys[second], keys[first] + keys[second]])
    weights = scaled_dot_product_attention(queries, keys, keys, divisor=1).weights
    return pd.DataFrame(weights.numpy())


def rows_of(model: Model, words: Sequence[str], word: int) -> Tensor:
    """(layer, head, key): where this word looks, in every head."""
    return torch.stack([weights[0, :, word] for weights in model.word_weights([words])])


def leaning_most(rows: Tensor, towards: int, away_from: int) -> tuple[int, int]:
    return _best(rows[..., towards] - rows[..., away_from])


def splitting_most(rows: Tensor, first: int, second: int) -> tuple[int, int]:
    return _best(torch.minimum(rows[..., first], rows[..., second]))


def _best(by_head: Tensor) -> tuple[int, int]:
    layer, head = np.unravel_index(int(by_head.argmax()), by_head.shape)
    return int(layer), int(head)
