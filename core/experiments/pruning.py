"""How many heads can go before the score does?"""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

import numpy as np

from ..model.config import Config, Intervention
from ..parsing.treebank import Sentence
from ..sources.model import Model
from ..sources.scoring import score

Head = tuple[int, int]  # (layer, head), counted from 0
RANDOM_ORDERS = 3
_CURVE_STEPS = 6


def every_head(config: Config) -> list[Head]:
    return list(product(range(config.layers), range(config.heads)))


def score_without(model: Model, treebank: Sequence[Sentence], muted: Iterable[Head]) -> float:
    """The share of words whose likeliest head is right, in percent."""
    return score(model, treebank, Intervention(muted_heads=frozenset(muted)), as_tree=False).uas


def pruning(model: Model, dev: Sequence[Sentence], test: Sequence[Sentence]) -> dict[str, Any]:
    """Ranks the heads by muting each alone on dev, then mutes more and more of them on test."""
    heads = every_head(model.config)
    alone = [score_without(model, dev, [head]) for head in heads]
    order = np.argsort(-np.array(alone), kind="stable")  # the least missed first
    counts = sorted({round(step * len(heads) / _CURVE_STEPS) for step in range(_CURVE_STEPS + 1)})
    none, everything = score_without(model, test, []), score_without(model, test, heads)

    def curve(ranked: np.ndarray) -> list[float]:
        between = (score_without(model, test, (heads[i] for i in ranked[:n])) for n in counts[1:-1])
        return [none, *between, everything]

    shuffles = (
        np.random.default_rng(seed).permutation(len(heads)) for seed in range(RANDOM_ORDERS)
    )
    return {
        "dev_words": sum(map(len, dev)),
        "test_words": sum(map(len, test)),
        "dev_whole": score_without(model, dev, []),
        "dev_alone": alone,
        "order": order.tolist(),
        "counts": counts,
        "ranked": curve(order),
        "random": [curve(shuffled) for shuffled in shuffles],
    }
