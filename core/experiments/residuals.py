"""What do residual connections keep alive through a stack of layers?"""

from collections.abc import Iterable
from functools import lru_cache

import pandas as pd
import torch
from torch import Tensor, nn

from ..model.config import Config
from ..model.layer import EncoderLayer


@lru_cache(maxsize=4)
def untrained_stack(config: Config, seed: int) -> nn.ModuleList:
    generator = torch.Generator().manual_seed(seed)
    layers = nn.ModuleList(EncoderLayer(config, generator) for _ in range(config.layers))
    return layers.requires_grad_(False)


def through_the_stack(
    layers: Iterable[nn.Module], words: Tensor, switches: Config, seed: int
) -> pd.DataFrame:
    """A row for the input and for each layer's output. `words` is (1, token, d_model)."""
    streams = [words.clone().requires_grad_()]
    for layer in layers:
        streams.append(layer(streams[-1], switches=switches).output)
    # A gradient of norm 1, in a random direction, arrives at the top. Given to torch as
    # `grad_outputs`, it would cost an import of half a second.
    arriving = torch.randn(words.shape, generator=torch.Generator().manual_seed(seed))
    along_it = (streams[-1] * (arriving / arriving.norm())).sum()
    gradients = torch.cat(torch.autograd.grad(along_it, streams))
    each = torch.cat(streams).detach().double()  # (depth, token, d_model)
    return pd.DataFrame(
        {
            "gradient": gradients.double().norm(dim=(1, 2)).numpy(),
            "similarity": torch.cosine_similarity(each, each[:1], -1, 1e-100).mean(dim=1).numpy(),
            "row_spread": row_spread(each).numpy(),
        }
    )


def row_spread(vectors: Tensor) -> Tensor:
    """How far the rows lie from their mean, relative to their size: 0 if all are one vector."""
    apart = torch.linalg.matrix_norm(vectors - vectors.mean(dim=-2, keepdim=True))
    spread: Tensor = apart / torch.linalg.matrix_norm(vectors).clamp(min=1e-100)
    return spread
