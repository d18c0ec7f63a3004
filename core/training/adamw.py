"""AdamW, through torch's own fused update.

`torch.optim.AdamW` imports torch's compiler when it is first made, which holds up a live race for
two seconds and takes 80 MB.
"""

from collections.abc import Sequence

import torch
from torch import nn
from torch.optim.adam import adam


class AdamW:
    def __init__(self, parameters: Sequence[nn.Parameter], weight_decay: float) -> None:
        self.weight_decay = weight_decay
        # For each parameter: the mean gradient, the mean squared gradient, and a count of steps.
        self.states = [
            (p, torch.zeros_like(p), torch.zeros_like(p), p.new_zeros(())) for p in parameters
        ]

    @torch.no_grad()
    def step(self, learning_rate: float) -> None:
        reached = [(p, p.grad, *state) for p, *state in self.states if p.grad is not None]
        if not reached:
            return
        parameters, gradients, means, squares, steps = map(list, zip(*reached, strict=True))
        adam(
            parameters,
            gradients,
            means,
            squares,
            [],
            steps,
            fused=True,
            decoupled_weight_decay=True,
            amsgrad=False,
            beta1=0.9,
            beta2=0.98,
            lr=learning_rate,
            weight_decay=self.weight_decay,
            eps=1e-8,
            maximize=False,
        )
