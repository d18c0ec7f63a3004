"""What the shelf holds and how it is trained."""

from dataclasses import dataclass, field

from ..model.config import TABLE_POSITIONS, Config
from .recipe import Recipe

SEEDS = (0, 1, 2)
# The default's width and head count come first, so that a partial shelf is already of use.
KNOB_CONFIGS = tuple(
    Config(d_model=d_model, heads=heads, positions=positions)
    for heads in (4, 1, 8, 2)
    for d_model in (64, 128, 16, 32)
    for positions in TABLE_POSITIONS
)
_VARIANTS = (
    Config(residuals=False),
    Config(layer_norm="none"),
    Config(layer_norm="pre"),
    Config(divisor="1"),
    Config(divisor="d_k"),
    Config(feed_forward=False),
    Config(causal=True),
    Config(positions="rotary"),
)
_MODELS = (
    *((config, SEEDS[0]) for config in KNOB_CONFIGS + _VARIANTS),
    *((config, seed) for config in (Config(), Config(positions="learned")) for seed in SEEDS[1:]),
)


@dataclass(frozen=True, kw_only=True)
class ShelfPlan:
    models: tuple[tuple[Config, int], ...] = _MODELS  # each with its seed
    recipe: Recipe = field(default_factory=Recipe)
    min_word_count: int = 3
    buckets: int = 4096
    # The word table is learned by a model that is not on the shelf, so it favours none that is.
    word_table_config: Config = field(default_factory=lambda: Config(d_model=96, heads=6))
    word_table_recipe: Recipe = field(
        default_factory=lambda: Recipe(epochs=16, dropout=0.12, word_dropout=0.25)
    )
