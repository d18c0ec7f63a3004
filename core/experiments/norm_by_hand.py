"""LayerNorm on a few numbers: which formula, and along which axis?"""

import pandas as pd
import torch
from torch import Tensor

from ..model.norm import EPS, layer_norm
from ..tables import as_tensor, matrix_table

_MATES = [[4, 0, 5, 1], [2, 6, 1, 3]]
_ROWS = ["token", "mate 1", "mate 2"]
EXAMPLES = {
    "plain": pd.DataFrame([[1, 2, 3, 4], *_MATES], index=_ROWS),
    "small-spread": pd.DataFrame([[0.001, 0.002, 0.003, 0.004], *_MATES], index=_ROWS),
}
MATE_FACTOR = -10


def three_formulas(batch: pd.DataFrame) -> pd.DataFrame:
    """The first row, centred, then normalised as torch does it and in two common wrong ways."""
    x = as_tensor(batch)[0]
    centered = x - x.mean()
    squares = (centered**2).sum()
    rows = {
        "x": x,
        "centered": centered,
        "layer_norm": _normalized(x),
        "eps_outside": centered / ((squares / len(x)).sqrt() + EPS),
        "unbiased": centered / (squares / max(1, len(x) - 1) + EPS).sqrt(),
    }
    return matrix_table(torch.stack(list(rows.values())), rows)


def both_axes(batch: pd.DataFrame, mate_factor: float = 1) -> dict[str, pd.DataFrame]:
    """LayerNorm works along a row, and BatchNorm down a column. The mates are rows 2 and on."""
    x = as_tensor(batch)
    x[1:] *= mate_factor
    results = {"batch": x, "layer_norm": _normalized(x), "batch_norm": _normalized(x.T).T}
    return {name: matrix_table(result, batch.index) for name, result in results.items()}


def _normalized(vectors: Tensor) -> Tensor:
    return layer_norm(vectors, gain=torch.ones(1), bias=torch.zeros(1)).normalized
