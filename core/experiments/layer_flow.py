"""What passes through a layer, step by step?"""

import pandas as pd

from ..model.attention import MultiHeadAttention
from ..model.trace import LayerTrace, Trace
from ..sources.model import Model
from ..tables import matrix_table


def layer_flow(layer: LayerTrace, pre_norm: bool) -> dict[str, pd.DataFrame]:
    """What each step returns, in the order in which the steps run."""
    first, second = layer.attention_norm, layer.feed_forward_norm
    attention, feed_forward = layer.attention.projected, layer.feed_forward.output
    if pre_norm:
        steps = {
            "attention_norm": first.output,
            "attention": attention,
            "attention_sum": second.input,
            "feed_forward_norm": second.output,
            "feed_forward": feed_forward,
            "feed_forward_sum": layer.output,
        }
    else:
        steps = {
            "attention": attention,
            "attention_sum": first.input,
            "attention_norm": first.output,
            "feed_forward": feed_forward,
            "feed_forward_sum": second.input,
            "feed_forward_norm": second.output,
        }
    return {name: matrix_table(step[0]) for name, step in {"input": layer.input, **steps}.items()}


def head_flow(
    model: Model, trace: Trace, layer: int
) -> tuple[dict[str, pd.DataFrame], list[dict[str, pd.DataFrame]]]:
    """The matrices that all heads share, and each head's own."""
    steps, module = trace.layers[layer].attention, model.encoder.layers[layer].attention
    assert isinstance(module, MultiHeadAttention)
    shared = {
        "input": trace.layers[layer].input[0],
        "concatenated": module.concatenate(steps.output)[0],
        "w_o": module.w_o.weight.T,
        "output": steps.projected[0],
    }
    own = {
        "Q": steps.queries,
        "K": steps.keys,
        "V": steps.values,
        "weights": steps.weights,
        "output": steps.output,
    }
    heads = [
        {name: matrix_table(matrices[0, head]) for name, matrices in own.items()}
        for head in range(model.config.heads)
    ]
    return {name: matrix_table(matrix) for name, matrix in shared.items()}, heads
