"""The Transformer encoder of Vaswani et al. 2017: post-LN layers over words plus positions."""

from collections.abc import Sequence

import torch
from torch import Generator, Tensor, nn

from .attention import MultiHeadAttention
from .config import NO_INTERVENTION, Config, Intervention
from .dropout import NO_DROPOUT, Dropout
from .embedding import Embedding
from .linear import Linear
from .norm import LayerNorm
from .positions import Positions
from .trace import FeedForwardSteps, LayerTrace, Trace


class FeedForward(nn.Module):
    """ReLU(x W_1 + b_1) W_2 + b_2, for each token alone."""

    def __init__(self, config: Config, generator: Generator) -> None:
        super().__init__()
        self.w_1 = Linear(config.d_model, config.feed_forward_width, generator)
        self.w_2 = Linear(config.feed_forward_width, config.d_model, generator)

    def forward(self, words: Tensor) -> FeedForwardSteps:
        hidden = self.w_1(words).relu()
        return FeedForwardSteps(hidden, output=self.w_2(hidden))


class EncoderLayer(nn.Module):
    """x = LayerNorm(x + Attention(x)), then x = LayerNorm(x + FeedForward(x))."""

    def __init__(self, config: Config, generator: Generator) -> None:
        super().__init__()
        self.attention = MultiHeadAttention(config, generator)
        self.attention_norm = LayerNorm(config.d_model)
        self.feed_forward = FeedForward(config, generator)
        self.feed_forward_norm = LayerNorm(config.d_model)

    def forward(
        self,
        words: Tensor,  # (batch, token, d_model)
        mask: Tensor | None = None,
        muted: Sequence[int] = (),
        dropout: Dropout = NO_DROPOUT,
    ) -> LayerTrace:
        attention = self.attention(words, mask, muted)
        attention_norm = self.attention_norm(words + dropout(attention.projected))
        mixed = attention_norm.output
        feed_forward = self.feed_forward(mixed)
        feed_forward_norm = self.feed_forward_norm(mixed + dropout(feed_forward.output))
        return LayerTrace(words, attention, attention_norm, feed_forward, feed_forward_norm)


class Encoder(nn.Module):
    def __init__(self, config: Config, word_table: nn.Parameter, generator: Generator) -> None:
        super().__init__()
        self.config = config
        self.embedding = Embedding(word_table, config.d_model, generator)
        self.positions = Positions(config, generator)
        self.layers = nn.ModuleList(EncoderLayer(config, generator) for _ in range(config.layers))

    def forward(
        self,
        ids: Tensor,  # (batch, token, feature)
        is_word: Tensor,  # (batch, token); False for the padding after a sentence
        intervention: Intervention = NO_INTERVENTION,
        dropout: Dropout = NO_DROPOUT,
    ) -> Trace:
        embeddings = self.embedding(ids, dropout)  # (batch, token, d_model)
        positions = self.positions(ids.shape[1])  # (token, d_model)
        mask = attention_mask(is_word, intervention.causal)
        words = embeddings + positions
        layers: list[LayerTrace] = []
        for index, layer in enumerate(self.layers):
            layers.append(layer(words, mask, intervention.muted_in(index), dropout))
            words = layers[-1].output
        return Trace(embeddings, positions, tuple(layers))


def attention_mask(is_word: Tensor, causal: bool) -> Tensor | None:
    """True where a query may look at a key, or None if all may look everywhere."""
    mask = is_word[:, None, None, :]  # (batch, 1, 1, key)
    if causal:
        index = torch.arange(is_word.shape[1], device=is_word.device)
        mask = mask & (index[None, :] <= index[:, None])  # (batch, 1, query, key)
    return None if mask.all() else mask
