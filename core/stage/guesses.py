"""What the scenes about a model's guesses share."""

from torch import Tensor

from ..experiments.pruning import Head
from ..model.config import Intervention
from ..plot.words import shorten
from ..sources.model import Model
from .caching import weakly_cached


@weakly_cached
def next_logits(
    model: Model, text: str, muted: frozenset[Head] = frozenset(), blank: int = 0
) -> Tensor:
    """At this blank, counted from 0, or else for the next token."""
    return list(model.logits(text, Intervention(muted_heads=muted)).values())[blank].clone()


def top_tokens(model: Model, chances: Tensor, count: int) -> dict[int, str]:
    """The likeliest that have any chance, by id, each with a name that tells it from the others."""
    names, shown = model.vocabulary_table()[0], dict[int, str]()
    for token in chances[: len(names)].topk(min(count, len(names))).indices.tolist():
        name = shorten(names[token].replace("\n", "↵").replace(" ", "␣")) or "␣"
        while name in shown.values():  # the same letters, with a space before them or none
            name = f"…{name}"
        if chances[token] > 0:
            shown[token] = name
    return shown


def likeliest(model: Model, chances: Tensor, count: int) -> dict[str, float]:
    return {
        name: float(chances[token]) for token, name in top_tokens(model, chances, count).items()
    }
