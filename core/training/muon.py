"""Muon (Jordan et al. 2024): momentum, with each matrix's update made nearly orthogonal.

`torch.optim.Muon` works in bfloat16, which many CPUs only emulate; this one stays in float32.
"""

from collections import defaultdict
from collections.abc import Iterable

import torch
from torch import Tensor, nn

_MOMENTUM = 0.95
_NEWTON_SCHULZ_STEPS = 5
_A, _B, _C = 3.4445, -4.7750, 2.0315


def orthogonalize(matrices: Tensor) -> Tensor:
    """Pushes the singular values of each of (count, rows, columns) towards 1."""
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonalize(matrices.mT).mT
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(_NEWTON_SCHULZ_STEPS):
        gram = matrices @ matrices.mT
        polynomial = torch.baddbmm(gram, gram, gram, beta=_B, alpha=_C)
        matrices = torch.baddbmm(matrices, polynomial, matrices, beta=_A)
    return matrices


class Muon:
    def __init__(self, matrices: Iterable[nn.Parameter], weight_decay: float) -> None:
        self.weight_decay = weight_decay
        self.by_shape: dict[torch.Size, list[nn.Parameter]] = defaultdict(list)
        for matrix in matrices:
            self.by_shape[matrix.shape].append(matrix)
        self.momentum = {
            shape: group[0].new_zeros(len(group), *shape) for shape, group in self.by_shape.items()
        }

    @torch.no_grad()
    def step(self, learning_rate: float) -> None:
        for shape, group in self.by_shape.items():
            gradients = torch.stack([matrix.grad for matrix in group if matrix.grad is not None])
            momentum = self.momentum[shape].lerp_(gradients, 1 - _MOMENTUM)
            updates = orthogonalize(gradients.lerp(momentum, _MOMENTUM))
            size = learning_rate * max(1, shape[0] / shape[1]) ** 0.5
            for matrix, update in zip(group, updates, strict=True):
                matrix.mul_(1 - learning_rate * self.weight_decay).sub_(update, alpha=size)
