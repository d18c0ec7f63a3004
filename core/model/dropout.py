"""Dropout as an argument of the forward pass, so that a model holds no mode and no seed."""

from dataclasses import dataclass

import torch
from torch import Generator, Tensor


@dataclass(frozen=True)
class Dropout:
    rate: float = 0.0
    generator: Generator | None = None

    def __call__(self, vectors: Tensor) -> Tensor:
        dropped_bytes = round(256 * self.rate)
        if dropped_bytes == 0:
            return vectors
        # One random byte for each entry: on a CPU this is far cheaper than one draw for each.
        count = vectors.numel()
        draws = torch.empty(count // 8 + 1, dtype=torch.int64)
        draws.random_(-(2**63), None, generator=self.generator)
        random_bytes = draws.view(torch.uint8)[:count].view(vectors.shape).to(vectors)
        kept = random_bytes.sub_(dropped_bytes - 1).clamp_(0, 1)
        return vectors * kept.mul_(256 / (256 - dropped_bytes))


NO_DROPOUT = Dropout()
