"""Word vectors: a few rows of one table, summed and projected to d_model."""

import torch
from torch import Generator, Tensor, nn

from .dropout import Dropout
from .linear import Linear

WORD_TABLE_WIDTH = 96
WORD_TABLE_START_SPREAD = 0.3


def random_word_table(rows: int, generator: Generator) -> nn.Parameter:
    start = torch.randn(rows, WORD_TABLE_WIDTH, generator=generator)
    return nn.Parameter(WORD_TABLE_START_SPREAD * start)


class Embedding(nn.Module):
    def __init__(self, table: nn.Parameter, d_model: int, generator: Generator) -> None:
        super().__init__()
        self.table = table  # (row, width); the shelf's models all share one
        self.projection = Linear(table.shape[1], d_model, generator)

    def forward(self, ids: Tensor, dropout: Dropout) -> Tensor:
        """`ids` is (batch, token, feature): each token's word, two endings and shape."""
        summed = nn.functional.embedding_bag(ids.flatten(0, 1), self.table, mode="sum")
        embeddings: Tensor = self.projection(dropout(summed.view(*ids.shape[:2], -1)))
        return embeddings  # (batch, token, d_model)
