"""What does the feed-forward network do to one word?"""

import pandas as pd
import torch

from ..errors import InputError
from ..model.feed_forward import FeedForward
from ..model.trace import Trace
from ..sources.model import Model
from ..tables import matrix_table


@torch.no_grad()
def feed_forward_steps(
    model: Model, trace: Trace, layer: int, bends: bool
) -> dict[str, pd.DataFrame]:
    """Each step's rows, one for each token. Unless it `bends`, the ReLU is left out."""
    network, steps = model.encoder.layers[layer].feed_forward, trace.layers[layer]
    if not isinstance(network, FeedForward):
        raise InputError("This model has no feed-forward network.")
    norm = steps.feed_forward_norm if model.config.layer_norm == "pre" else steps.attention_norm
    words = norm.output[0]
    widened = network.w_1(words)
    hidden = network.activation(widened) if bends else widened
    rows = {"input": words, "widened": widened, "hidden": hidden, "output": network.w_2(hidden)}
    return {name: matrix_table(matrix) for name, matrix in rows.items()}
