"""One encoder layer: attention, then feed-forward, each with a residual and a LayerNorm."""

from collections.abc import Sequence

import torch
from torch import Generator, Tensor, nn

from .attention import MultiHeadAttention
from .config import Config
from .dropout import NO_DROPOUT, Dropout
from .feed_forward import FeedForward
from .norm import LayerNorm, norm_if
from .trace import FeedForwardSteps, LayerTrace


class EncoderLayer(nn.Module):
    """Post-LN: x = LayerNorm(x + Step(x)). Pre-LN: x = x + Step(LayerNorm(x))."""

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
        pre, post = switches.layer_norm == "pre", switches.layer_norm == "post"

        def add(stream: Tensor, step: Tensor) -> Tensor:
            return stream + dropout(step) if switches.residuals else dropout(step)

        before = norm_if(pre, self.attention_norm, words)
        attention = self.attention(before.output, mask, muted, switches)
        after = norm_if(post, self.attention_norm, add(words, attention.projected))
        attention_norm, mixed = before if pre else after, after.output

        before = norm_if(pre, self.feed_forward_norm, mixed)
        if self.feed_forward is not None and switches.feed_forward:
            feed_forward = self.feed_forward(before.output)
            summed = add(mixed, feed_forward.output)
        else:
            feed_forward, summed = FeedForwardSteps(mixed[..., :0], torch.zeros_like(mixed)), mixed
        after = norm_if(post, self.feed_forward_norm, summed)
        feed_forward_norm = before if pre else after
        return LayerTrace(
            words, attention, attention_norm, feed_forward, feed_forward_norm, after.output
        )
