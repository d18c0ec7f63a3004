"""Which head links two words, or changes its mind when one word changes?"""

import torch
from torch import Tensor


def link_strength(weights: Tensor, query: int, key: int) -> Tensor:
    """(layer, head), from (layer, head, query, key) weights."""
    return weights[..., query, key]


def swing(first: Tensor, second: Tensor) -> Tensor:
    """Each is (layer, head, 2): the weights on a key and on its rival, in one sentence.

    Positive where the key leads in the first sentence, and the rival in the second.
    """
    return torch.minimum(first[..., 0] - first[..., 1], second[..., 1] - second[..., 0])
