"""A shift of position is a rotation: of the sinusoids, or of q and k themselves."""

import pandas as pd
import torch

from ..model.positions import position_angles, rotate_by_position, sinusoidal_encoding
from ..tables import as_tensor, matrix_table
from .position_codes import BASE


def shift_matrix(offset: int, d_model: int) -> pd.DataFrame:
    """M, with PE(pos + offset) = M PE(pos) for every pos: one 2 by 2 rotation for each pair."""
    angles = position_angles(offset + 1, d_model, BASE)[offset]
    cos, sin = angles.cos(), angles.sin()
    blocks = torch.stack([cos, sin, -sin, cos], dim=-1).view(-1, 2, 2)
    return matrix_table(torch.block_diag(*blocks))  # type: ignore[no-untyped-call]


def shift_error(matrix: pd.DataFrame, offset: int, length: int) -> float:
    """The largest miss of M PE(pos), over the first `length` positions."""
    table = sinusoidal_encoding(length + offset, len(matrix)).double()
    return float((table[:length] @ as_tensor(matrix).T - table[offset:]).abs().max())


def scores_by_position(length: int, width: int, seed: int) -> dict[str, pd.DataFrame]:
    """One random q and k, scored at every (query position, key position)."""
    generator = torch.Generator().manual_seed(seed)
    query, key = torch.randn(2, 1, width, generator=generator).double().expand(2, length, width)
    table = sinusoidal_encoding(length, width)
    scores = {
        "added": (query + table) @ (key + table).T,
        "rotated": rotate_by_position(query) @ rotate_by_position(key).T,
    }
    return {name: matrix_table(matrix / width**0.5) for name, matrix in scores.items()}
