"""One encoder layer: attention, then feed-forward, each with a residual and a LayerNorm."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

import torch
from torch import Generator, Tensor, nn

from .attention import MultiHeadAttention
from .config import Config
from .dropout import NO_DROPOUT, Dropout
from .feed_forward import FeedForward
from .norm import LayerNorm, norm_if
from .trace import FeedForwardSteps, HeadsAttention, LayerTrace, Norm

Steps = TypeVar("Steps", HeadsAttention, FeedForwardSteps)


class EncoderLayer(nn.Module):
    def __init__(self, config: Config, generator: Generator) -> None:
        super().__init__()
        self.config = config
        has_norms = config.layer_norm != "none"
        self.attention = MultiHeadAttention(config, generator)
        self.attention_norm = LayerNorm(config.d_model, config.norm_eps) if has_norms else None
        # Drawn even if unused, so that one seed starts all other weights alike in both kinds.
        feed_forward = FeedForward(config, generator)
        self.feed_forward = feed_forward if config.feed_forward else None
        self.feed_forward_norm = LayerNorm(config.d_model, config.norm_eps) if has_norms else None

    def forward(
        self,
        words: Tensor,  # (batch, token, d_model)
        mask: Tensor | None = None,
        muted: Sequence[int] = (),
        dropout: Dropout = NO_DROPOUT,
        switches: Config | None = None,  # the config, as an intervention leaves it
    ) -> LayerTrace:
        switches = switches or self.config
        attend = partial(self.attention, mask=mask, muted=muted, switches=switches)
        x, attention, norm_1 = add_and_norm(words, attend, self.attention_norm, switches, dropout)
        feed: Callable[[Tensor], FeedForwardSteps] | None = self.feed_forward
        if feed is None or not switches.feed_forward:  # the step then lets its input through
            feed, switches, dropout = _nothing, replace(switches, residuals=True), NO_DROPOUT
        x, feed_forward, norm_2 = add_and_norm(x, feed, self.feed_forward_norm, switches, dropout)
        return LayerTrace(words, attention, norm_1, feed_forward, norm_2, output=x)


def add_and_norm(
    x: Tensor,
    sublayer: Callable[[Tensor], Steps],
    norm: LayerNorm | None,
    switches: Config,
    dropout: Dropout,
) -> tuple[Tensor, Steps, Norm]:
    """LayerNorm(x + Sublayer(x)), or for pre-LN, x + Sublayer(LayerNorm(x))."""
    residual = x if switches.residuals else 0
    if switches.layer_norm == "pre":
        normed = norm_if(True, norm, x)
        steps = sublayer(normed.output)
        return residual + dropout(steps.result), steps, normed
    steps = sublayer(x)
    normed = norm_if(switches.layer_norm == "post", norm, residual + dropout(steps.result))
    return normed.output, steps, normed


def _nothing(x: Tensor) -> FeedForwardSteps:
    return FeedForwardSteps(x[..., :0], torch.zeros_like(x))
