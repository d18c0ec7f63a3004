"""The Transformer encoder of Vaswani et al. 2017: a stack of layers over words plus positions."""

import torch
from torch import Generator, Tensor, nn

from .config import NO_INTERVENTION, Config, Intervention
from .dropout import NO_DROPOUT, Dropout
from .embedding import Embedding
from .layer import EncoderLayer
from .norm import LayerNorm, norm_if
from .positions import Positions
from .trace import LayerTrace, Trace


class Encoder(nn.Module):
    def __init__(self, config: Config, word_table: nn.Parameter, generator: Generator) -> None:
        super().__init__()
        self.config = config
        self.embedding = Embedding(word_table, config.d_model, generator)
        self.positions = Positions(config, generator)
        self.layers = nn.ModuleList(EncoderLayer(config, generator) for _ in range(config.layers))
        # Pre-LN never normalises the stream itself, so it needs one more norm at the top.
        self.final_norm = LayerNorm(config.d_model) if config.layer_norm == "pre" else None

    def forward(
        self,
        ids: Tensor,  # (batch, token, feature)
        is_word: Tensor,  # (batch, token); False for the padding after a sentence
        intervention: Intervention = NO_INTERVENTION,
        dropout: Dropout = NO_DROPOUT,
    ) -> Trace:
        switches = intervention.applied_to(self.config)
        embeddings = self.embedding(ids, dropout)  # (batch, token, d_model)
        positions = self.positions(ids.shape[1])  # (token, d_model)
        if switches.positions == "none":
            positions = torch.zeros_like(positions)
        mask = attention_mask(is_word, switches.causal)
        words = embeddings + positions
        layers: list[LayerTrace] = []
        for index, layer in enumerate(self.layers):
            layers.append(layer(words, mask, intervention.muted_in(index), dropout, switches))
            words = layers[-1].output
        output = norm_if(switches.layer_norm == "pre", self.final_norm, words).output
        return Trace(embeddings, positions, tuple(layers), output)


def attention_mask(is_word: Tensor, causal: bool) -> Tensor | None:
    """True where a query may look at a key, or None if all may look everywhere."""
    mask = is_word[:, None, None, :]  # (batch, 1, 1, key)
    if causal:
        index = torch.arange(is_word.shape[1], device=is_word.device)
        mask = mask & (index[None, :] <= index[:, None])  # (batch, 1, query, key)
    return None if mask.all() else mask
