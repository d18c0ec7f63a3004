"""What does attention do to a word's vector? Constructed, in two dimensions."""

import math
from collections.abc import Sequence

import pandas as pd
import torch

from ..tables import as_tensor
from .by_hand import attend, project

WORD = "bank"
EMBEDDINGS = pd.DataFrame([[2, 2], [3, -1], [-1, 3]], index=[WORD, "money", "river"])
PROJECTIONS = {
    "Q": pd.DataFrame([[-0.5, 0.25], [0, 0.75]]),
    "K": pd.DataFrame([[-1, -0.25], [0, 0.25]]),
    "V": pd.DataFrame([[0.6, 0.7], [-0.5, 0.9]]),
}
FAR_SCORES = (10.0, 32.0)
_ROOT_D_K = math.sqrt(2)


def arrows(embeddings: pd.DataFrame) -> pd.DataFrame:
    """The word's embedding, query, key and value."""
    roles = {role: project(embeddings, w).loc[WORD] for role, w in PROJECTIONS.items()}
    return pd.DataFrame({"X": embeddings.loc[WORD], **roles}).T


def mix(embeddings: pd.DataFrame, neighbour: str, scores: Sequence[float] | None) -> pd.DataFrame:
    """The two terms of the word's output. `scores` replace those that the vectors give."""
    pair = embeddings.loc[[neighbour, WORD]]
    steps = attend(*(project(pair, w) for w in PROJECTIONS.values()))
    used = torch.tensor(scores or steps["scores"].iloc[-1].tolist(), dtype=torch.float64)
    weights = (used / _ROOT_D_K).softmax(dim=-1)
    values = as_tensor(steps["V"])
    terms = weights[:, None] * values  # they add up to the output
    columns = ["score", "weight", "value_x", "value_y", "term_x", "term_y"]
    table = torch.column_stack([used, weights, values, terms])
    return pd.DataFrame(table.numpy(), index=pair.index, columns=columns)


def gaps_for(weight: float) -> tuple[float, float]:
    """How far the larger of two scores must lead to get this weight: scaled, and raw."""
    scaled = math.log(weight / (1 - weight))
    return scaled, scaled * _ROOT_D_K
