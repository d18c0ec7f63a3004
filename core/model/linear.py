"""A linear map that draws its start from a given generator, never from torch's global one."""

import torch
from torch import Generator, Tensor, nn


class Linear(nn.Module):
    """x W^T + b"""

    def __init__(self, inputs: int, outputs: int, generator: Generator) -> None:
        super().__init__()
        bound = inputs**-0.5
        start = torch.empty(outputs, inputs).uniform_(-bound, bound, generator=generator)
        self.weight = nn.Parameter(start)
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, vectors: Tensor) -> Tensor:
        return nn.functional.linear(vectors, self.weight, self.bias)
