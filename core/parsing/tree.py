"""The most probable tree, given each word's log-probabilities over its heads.

networkx has this search too, but takes seconds where a parser is unsure, and a class would wait.
"""

import numpy as np
from numpy.typing import NDArray

_IMPOSSIBLE = -1e6  # in place of minus infinity, which cannot be subtracted from itself


def best_tree(log_probabilities: NDArray[np.floating]) -> list[int]:
    """Each word's head, counted from 0. Exactly one word, the root, points at itself."""
    arcs = log_probabilities.astype(np.float64).clip(_IMPOSSIBLE)
    likeliest: list[int] = arcs.argmax(axis=1).tolist()
    if _is_tree(likeliest):
        return likeliest
    # Node 0 is above the root. An arc from it costs more than a whole tree, so only one is taken.
    scores = np.full((len(arcs) + 1,) * 2, -np.inf)
    scores[1:, 1:] = arcs
    scores[1:, 0] = arcs.diagonal() - len(arcs) * np.ptp(arcs) - 1
    np.fill_diagonal(scores, -np.inf)
    return [int(head) - 1 if head else word for word, head in enumerate(_best_heads(scores)[1:])]


def _is_tree(heads: list[int]) -> bool:
    ancestors = _far_ancestors(np.array(heads))
    top = ancestors[0]
    return bool((ancestors == top).all() and heads[top] == top)


def _far_ancestors(heads: NDArray[np.intp]) -> NDArray[np.intp]:
    """Where following the heads ends up: at a node that points at itself, or on a cycle."""
    for _ in range(len(heads).bit_length()):
        heads = heads[heads]
    return heads


def _best_heads(scores: NDArray[np.float64]) -> NDArray[np.intp]:
    """Chu, Liu and Edmonds: take each node's best head, and shrink any cycle into one node."""
    heads: NDArray[np.intp] = scores.argmax(axis=1)
    on_cycle = [int(_far_ancestors(heads).max())]
    if on_cycle == [0]:
        return heads
    while (following := int(heads[on_cycle[-1]])) != on_cycle[0]:
        on_cycle.append(following)
    cycle, rest = np.array(on_cycle), np.delete(np.arange(len(heads)), on_cycle)

    # To hang on a node outside, one node of the cycle gives up its own arc.
    leaving = scores[np.ix_(cycle, rest)] - scores[cycle, heads[cycle], None]
    joining = scores[np.ix_(rest, cycle)]
    shrunk = np.full((len(rest) + 1,) * 2, -np.inf)
    shrunk[:-1, :-1] = scores[np.ix_(rest, rest)]
    shrunk[:-1, -1], shrunk[-1, :-1] = joining.max(axis=1), leaving.max(axis=0)
    *of_rest, of_cycle = _best_heads(shrunk)

    for place, head in enumerate(of_rest):
        heads[rest[place]] = rest[head] if head < len(rest) else cycle[joining[place].argmax()]
    heads[cycle[leaving[:, of_cycle].argmax()]] = rest[of_cycle]
    return heads
