"""The most probable tree, given each word's log-probabilities over its heads."""

import math

import networkx as nx
import numpy as np
from numpy.typing import NDArray

_ROOT = -1
_FIRST_TRY_REGRET = 4.0


def best_tree(log_probabilities: NDArray[np.floating]) -> list[int]:
    """Each word's head, counted from 0. Exactly one word, the root, points at itself."""
    # An arc's regret is how far it falls short of the word's favourite.
    regret = log_probabilities.max(axis=1, keepdims=True) - log_probabilities.astype(np.float64)
    heads: list[int] = regret.argmin(axis=1).tolist()
    if _is_tree(heads):
        return heads
    # The search is slow on a full graph, so try the likely arcs first. No arc of a better tree
    # can have more regret than the whole tree found, which makes the result exact.
    heads = _spanning_tree(regret, _FIRST_TRY_REGRET)
    total = regret[range(len(heads)), heads].sum() if _is_tree(heads) else math.inf
    return heads if total <= _FIRST_TRY_REGRET else _spanning_tree(regret, total)


def _is_tree(heads: list[int]) -> bool:
    ancestors = np.array(heads)
    for _ in range(len(heads).bit_length()):
        ancestors = ancestors[ancestors]
    top = ancestors[0]
    return bool((ancestors == top).all() and heads[top] == top)


def _spanning_tree(regret: NDArray[np.floating], most_regret: float) -> list[int]:
    words = range(len(regret))
    # Each arc costs less than it earns, so all words attach; a root earns least, so few are roots.
    reward = float(regret[np.isfinite(regret)].sum()) + 1
    graph: nx.DiGraph[int] = nx.DiGraph()
    for word in words:
        graph.add_edge(_ROOT, word, weight=reward - regret[word, word])
    for word, head in np.argwhere((regret <= most_regret) & np.isfinite(regret)).tolist():
        if word != head:
            graph.add_edge(head, word, weight=2 * reward - regret[word, head])
    head_of = {word: head for head, word in nx.maximum_branching(graph).edges}
    return [word if head_of[word] == _ROOT else head_of[word] for word in words]
