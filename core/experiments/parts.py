"""What does the score lose when a part is taken out?"""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from ..model.config import Config, Intervention
from ..sources.load import load
from ..sources.recorded import recorded
from ..sources.shelf import scores_over_seeds


@dataclass(frozen=True)
class Part:
    switched_off: Intervention  # for the default model, which was trained with the part
    trained_without: Config


PARTS = {
    "residuals": Part(Intervention(residuals=False), Config(residuals=False)),
    "positions": Part(Intervention(positions=False), Config(positions="none")),
    "looking-ahead": Part(Intervention(causal=True), Config(causal=True)),
    "feed-forward": Part(Intervention(feed_forward=False), Config(feed_forward=False)),
    "layernorm": Part(Intervention(layer_norm=False), Config(layer_norm="none")),
    "scaling": Part(Intervention(divisor="1"), Config(divisor="1")),
    "square-root": Part(Intervention(divisor="d_k"), Config(divisor="d_k")),
}


def part_scores() -> pd.DataFrame:
    """Recorded test scores: switched off (mean, low and high over seeds) and trained without."""
    scores = recorded("switched_off").groupby("part")["uas"]
    table = pd.DataFrame({"switched_off": scores.mean(), "low": scores.min(), "high": scores.max()})
    without = [scores_over_seeds(part.trained_without)[0] for part in PARTS.values()]
    return table.reindex(list(PARTS)).assign(trained_without=without)


def likeliest_heads(words: Sequence[str], part: Part) -> pd.DataFrame:
    """Each word's likeliest head, counted from 0, in three parsers. The root points at itself."""
    whole = load(Config().name)
    arcs = {
        "whole": whole.arcs(words),
        "switched_off": whole.arcs(words, part.switched_off),
        "trained_without": load(part.trained_without.name).arcs(words),
    }
    return pd.DataFrame({name: scores.argmax(dim=-1).numpy() for name, scores in arcs.items()})
