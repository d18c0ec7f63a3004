"""The training loop. It yields after every step, so its caller can watch it or stop it."""

from collections.abc import Iterator
from typing import Any, Protocol

import torch
from torch import Generator, Tensor, nn

from .muon import Muon
from .recipe import Recipe


class Task(Protocol):
    @property
    def network(self) -> nn.Module: ...

    @property
    def steps_per_epoch(self) -> int: ...

    def losses(self, generator: Generator) -> Iterator[Tensor]:
        """One epoch: each batch's loss, computed when it is asked for."""


def train(task: Task, recipe: Recipe, generator: Generator) -> Iterator[float]:
    """Trains `task.network` in place and yields each step's loss."""
    matrices, tables, others = _sort_parameters(task.network)
    muon = Muon(matrices, recipe.matrix_weight_decay)
    # No decay on tables: a row that training never reaches keeps its start.
    groups: list[dict[str, Any]] = [{"params": tables, "weight_decay": 0.0}, {"params": others}]
    adam = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    peaks = (recipe.table_learning_rate, recipe.learning_rate)
    steps = recipe.epochs * task.steps_per_epoch
    losses = (loss for _ in range(recipe.epochs) for loss in task.losses(generator))
    for step, loss in enumerate(losses):
        share = recipe.share_of_peak((step + 0.5) / steps)
        for group, peak in zip(adam.param_groups, peaks, strict=True):
            group["lr"] = share * peak
        task.network.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(task.network.parameters(), recipe.clip_norm, foreach=True)
        adam.step()
        muon.step(share * recipe.matrix_learning_rate)
        yield loss.item()


def _sort_parameters(network: nn.Module) -> tuple[list[nn.Parameter], ...]:
    """Hidden matrices, for Muon; look-up tables and everything else, for AdamW."""
    matrices, tables, others = [], [], []
    for name, parameter in network.named_parameters():
        if not parameter.requires_grad:
            continue
        is_hidden = "layers." in name or "arc_scorer." in name
        if name.endswith(".table"):
            tables.append(parameter)
        elif is_hidden and parameter.dim() == 2 and min(parameter.shape) > 1:
            matrices.append(parameter)
        else:
            others.append(parameter)
    return matrices, tables, others
