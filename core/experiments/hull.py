"""What can the feed-forward network do that attention cannot? In two dimensions.

No scene draws this, but programs that Share has handed out import it.
"""

import pandas as pd
import torch
from torch import Tensor

from ..model.attention import scaled_dot_product_attention
from ..model.config import Config
from ..model.feed_forward import FeedForward

VALUES = torch.tensor([[0.0, 1.5], [-1.5, -1.0], [1.5, -1.0]])  # constructed
HIDDEN = 16
_THREADS, _POINTS = 6, 17


def mesh(relu: bool, seed: int) -> pd.DataFrame:
    """Threads of queries: where attention puts each, and where x + FFN(x) takes it from there."""
    across = torch.linspace(0.001, 0.999, _THREADS)[:, None].expand(-1, _POINTS)
    along = torch.linspace(0.001, 0.999, _POINTS)
    wanted = torch.stack([across, (1 - across) * along, (1 - across) * (1 - along)], dim=-1)
    queries = torch.cat([wanted.roll(turn, dims=-1) for turn in range(3)]).log().flatten(0, 1)
    mixed = scaled_dot_product_attention(queries, torch.eye(3), VALUES, divisor=1).output
    network = _random_network(seed)
    moved = mixed + (network(mixed).output if relu else network.w_2(network.w_1(mixed)))
    table = pd.DataFrame(torch.cat([mixed, moved], 1).numpy(), columns=["x", "y", "x2", "y2"])
    return table.assign(
        thread=table.index // _POINTS,
        inside=inside_hull(mixed).numpy(),
        inside2=inside_hull(moved).numpy(),
    )


def inside_hull(points: Tensor) -> Tensor:
    """Whether each point is a mix of the values with no negative weight."""
    corners, padded = (torch.nn.functional.pad(p, (0, 1), value=1) for p in (VALUES, points))
    weights: Tensor = torch.linalg.solve(corners, padded, left=False)
    return (weights >= -1e-6).all(dim=-1)


def _random_network(seed: int) -> FeedForward:
    generator = torch.Generator().manual_seed(seed)
    network = FeedForward(Config(d_model=2, heads=1, d_ff=HIDDEN), generator).requires_grad_(False)
    # Wider than the encoder's own start, and with biases, so that the bends show.
    network.w_1.weight.normal_(generator=generator)
    network.w_1.bias.normal_(std=0.5, generator=generator)
    network.w_2.weight.normal_(std=0.7 * HIDDEN**-0.5, generator=generator)
    return network
