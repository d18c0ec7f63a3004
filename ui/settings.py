"""The one table of settings. Widgets, validation and the URL all derive from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from core.experiments import assumptions, saturation
from core.model.config import (
    MAX_HEADS,
    MAX_LAYERS,
    MAX_TOKENS,
    POSITION_KINDS,
    TABLE_POSITIONS,
    Config,
)
from core.sources.sentences import FLAGSHIP_ALTERNATIVES, minimal_pairs
from core.sources.top_parsers import short_name
from core.training.races import RACES

from .examples import FLAGSHIP
from .offered import OFFERED, SHELF
from .own_models import SLOTS

Value = TypeVar("Value")
_DEFAULT = Config()
_LAYERS = range(1, MAX_LAYERS + 1)
_SEEDS = range(10_000)


@dataclass(frozen=True)
class Setting(Generic[Value]):
    name: str  # in the URL
    label: str
    default: Value
    allowed: Sequence[Value] | None = None  # None: any text
    always_in_url: bool = False  # the others appear once they leave their default
    names: Mapping[Value, str] = field(default_factory=dict)  # on screen, where they differ
    resets: Sequence["Setting[Any]"] = ()  # what loses its meaning when this one changes

    def parse(self, written: str) -> Any:
        """The value that a URL spells this way, or None if there is none."""
        if self.allowed is None:
            return written
        return next(
            (value for value in self.allowed if str(value) == written.strip().lower()), None
        )

    @property
    def choices(self) -> str:
        """For a message."""
        if isinstance(self.allowed, range):
            return f"a whole number from {self.allowed[0]} to {self.allowed[-1]}"
        return f"one of {', '.join(map(str, self.allowed))}" if self.allowed else "text"

    def shown(self, value: Value) -> str:
        return self.names.get(value, f"{value:,}" if isinstance(value, int) else str(value))


def _choice(
    name: str, label: str, names: Mapping[str, str], resets: Sequence[Setting[Any]] = ()
) -> Setting[str]:
    """The first is the default."""
    return Setting(name, label, next(iter(names)), tuple(names), names=names, resets=resets)


def _grid(name: str) -> Setting[str]:
    """The cells of an editor. Empty until one is edited."""
    return Setting(name, name, "")


# 0 leaves the choice to the scene: the last word, and the key that it looks at most.
QUERY = Setting("query", "Query", 0, range(MAX_TOKENS + 1))
KEY = Setting("key", "Key", 0, range(MAX_TOKENS + 1))
FIRST_WORD = Setting("first_word", "Words", 1, range(1, MAX_TOKENS + 1))

WORD = Setting("word", "Word", 0, range(MAX_TOKENS + 1))  # 0: the one most in doubt
MUTED = Setting("muted", "Muted heads", "")  # as layer.head, with commas between

# Every page
TEXT = Setting(
    "text", "Sentence", FLAGSHIP, always_in_url=True, resets=(QUERY, KEY, FIRST_WORD, WORD)
)
MODEL = _choice(
    "model",
    "Model",
    {SHELF: "Small models, trained here"}
    | {key: short_name(name) for key, name in OFFERED.items()}
    | dict.fromkeys(SLOTS, "a model that is not here"),
    resets=(QUERY, KEY, FIRST_WORD, MUTED),
)
HEADS = Setting("heads", "Heads", _DEFAULT.heads, (1, 2, 4, 8), True, resets=(MUTED,))
D_MODEL = Setting(
    "d_model", "Width, d_model", _DEFAULT.d_model, (16, 32, 64, 128), True, resets=(MUTED,)
)
POSITIONS = Setting(
    "positions", "Positional encoding", _DEFAULT.positions, TABLE_POSITIONS, True, resets=(MUTED,)
)
WEIGHTS = Setting("weights", "Weights", "trained", ("trained", "untrained"))
SEED = Setting("seed", "Seed", 0, _SEEDS)
LAYER = Setting("layer", "Layer", 1, _LAYERS, True)
HEAD = Setting("head", "Head", 1, range(1, MAX_HEADS + 1), True)
TOKENS = Setting("tokens", "Tokens", "pieces", ("pieces", "words"), resets=(QUERY, KEY))
SPECIAL = Setting("special", "Special tokens", "shown", ("shown", "hidden"), resets=(QUERY, KEY))
CODE = Setting("code", "The code", "hidden", ("hidden", "shown"))
PRESENTER = Setting("presenter", "Presenter mode", "off", ("off", "on"))

# Lessons
MOST_SLIDES = 200
LESSON = _choice(
    "lesson", "Lesson", {"lecture": "The lecture", "tour": "The tour", "yours": "Yours"}
)
SLIDE = Setting("slide", "Step", 0, range(MOST_SLIDES + 1))  # 0: the list of steps
ANSWER = Setting("answer", "Answer", "hidden", ("hidden", "shown"))
OF_THE_LESSON: tuple[Setting[Any], ...] = (PRESENTER, LESSON, SLIDE, ANSWER)  # and not of a screen

# Several pages
SAMPLE_SEED = Setting("sample_seed", "Seed", 0, _SEEDS)
MASK = Setting("mask", "Mask", "none", ("none", "causal"))
SIZE = _choice("size", "Size", {"model": "this model", "paper": "the paper's"})

# Attention
PINNED = Setting("pinned", "Pinned", "no", ("no", "yes"))
ROLLOUT = Setting("rollout", "Roll out to", 0, range(MAX_LAYERS + 1))  # 0: the last layer

# Steps
X, W_Q, W_K, W_V = _grid("x"), _grid("w_q"), _grid("w_k"), _grid("w_v")
STEP = Setting(
    "step",
    "Step",
    1,
    range(1, 9),
    names=dict(enumerate(("inputs", "Q", "K", "V", "scores", "scale", "softmax", "sum"), 1)),
)
REVEALED = Setting("revealed", "Revealed", 0, range(9))  # up to this step. 0: as the example has it
ROW, COLUMN = Setting("row", "Row", 2, range(1, 7)), Setting("column", "Column", 3, range(1, 7))
WORKED = _choice(
    "worked",
    "Example",
    {"the-cat-sat": "The cat sat", "flying-arrows": "flying arrows", "money-bank": "money bank"},
    resets=(REVEALED, ROW, COLUMN, X, W_Q, W_K, W_V),
)
DIVISOR = _choice("divisor", "Divide by", {"sqrt": "√dₖ", "1": "1", "d_k": "dₖ"})
EDITED = _choice("edited", "Matrix", {"x": "X", "w_q": "W_Q", "w_k": "W_K", "w_v": "W_V"})
ROLE = _choice("role", "Edit a", {"q": "query", "k": "key", "v": "value"})
Q, K, V = _grid("q"), _grid("k"), _grid("v")
NEIGHBOUR = Setting("neighbour", "Beside", "money", ("money", "river"))
LEAD = _choice("lead", "Scores", {"own": "from the arrows", "far": "10 and 32"})
VECTORS = _grid("vectors")
RULE = _choice("rule", "Score", {"vaswani": "Vaswani", "luong": "Luong", "bahdanau": "Bahdanau"})

# Scaling
SAMPLES = Setting("samples", "Samples", 10_000, (1, 100, 1_000, 10_000))
VARIANCE_VIEW = _choice(
    "variance_view", "Show", {"rule": "the rule", "derivation": "the derivation"}
)
NUMBERS = _grid("numbers")
FACTOR = Setting("c", "c", 2, (-3, -1, 0, 0.5, 1, 2, 3))
TERMS = Setting("terms", "dₖ", 3, (1, 2, 3, 4, 16, 64))
SCORES = _grid("scores")
SCORES_EXAMPLE = _choice(
    "scores_example",
    "Scores",
    {name: f"{a}, {b}" for name, (a, b) in saturation.EXAMPLES.items()},
    resets=(SCORES,),
)
D_K = Setting("d_k", "dₖ", 64, (1, 4, 16, 64, 512))
ENTRIES = Setting(
    "entries",
    "Entries of q and k",
    "normal",
    tuple(assumptions.ENTRIES),
    names={
        "coin": "−1 or +1",
        "wide": "normal, variance 4",
        "shifted": "normal, mean 1",
        "repeated": "one draw, repeated",
        "constant": "all 1",
        "large-values": "normal, with V × 100",
    },
)
CORRELATION = Setting("correlation", "Correlation of q and k", 1, (0, 0.25, 0.5, 0.75, 1))

# Positions
VIEW = Setting("view", "Show", "similarity", ("similarity", "values"))
LENGTH = Setting("length", "Positions", MAX_TOKENS, (32, 64, MAX_TOKENS))
SHUFFLED = _choice("shuffled", "Reverse", {"typed": "the sentence", "dog": "dog bites man"})
IDEA = _choice(
    "idea",
    "Idea",
    {
        "index": "First, the index",
        "fraction": "Divide by the length",
        "wave": "One sine and cosine",
        "waves": "Many of them",
    },
)
LONGER = Setting("longer", "Words in the longer sentence", 10, (5, 10, 20, 40))
WIDTH = Setting("width", "Width, d_model", 64, (4, 16, 64, 512))
BASE = Setting("base", "Base", 10_000, (10, 100, 10_000))
TABLE_ROWS = Setting("table_rows", "Positions", 64, (4, 16, 64, MAX_TOKENS))
SHIFT_VIEW = _choice(
    "shift_view", "Show", {"matrix": "the matrix", "similarity": "similarity", "rope": "RoPE"}
)
OFFSET = Setting("offset", "Offset, k", 2, (0, 1, 2, 3, 5, 10))
MATRIX_WIDTH = Setting("matrix_width", "Width, d_model", 4, (4, 8, 64))
TABLE_END = _choice("table_end", "Learned table", {"ends": "ends", "spare": "has spare rows"})

# The block
NORM = Setting("norm", "LayerNorm after", "attention", ("attention", "feed-forward"))
BATCH = _grid("batch")
BATCH_EXAMPLE = _choice(
    "batch_example", "Example", {"plain": "1 to 4", "small-spread": "0.001 to 0.004"}, (BATCH,)
)
NORM_VIEW = _choice("norm_view", "Show", {"formula": "the formula", "axis": "which axis"})
NORM_PLACE = _choice("norm_place", "LayerNorm", {"post": "post-LN", "pre": "pre-LN"})
DRAWING = _choice("drawing", "As a", {"chain": "chain", "stream": "stream"})
BOX = _choice(
    "box",
    "Box",
    {
        "attention": "Attention",
        "attention_sum": "Add",
        "attention_norm": "LayerNorm",
        "feed_forward": "Feed-forward",
        "feed_forward_sum": "Add",
        "feed_forward_norm": "LayerNorm",
        "input": "Input",
    },
)
STACK = _choice("stack", "Layers", {"12": "12", "24": "24", "model": "this model's"})
STACK_NORM = _choice("stack_norm", "LayerNorm", {"off": "off", "on": "on"})
RELU = _choice("relu", "ReLU", {"on": "on", "off": "off"})
PART = _choice(
    "part",
    "Part",
    {
        "residuals": "Residuals",
        "positions": "Positions",
        "looking-ahead": "Looking ahead",
        "feed-forward": "Feed-forward",
        "layernorm": "LayerNorm",
        "scaling": "Scaling",
        "square-root": "The square root",
    },
)

# Heads
HEAD_ROLE = _choice(
    "head_role",
    "Role",
    {
        "obj": "object → verb",
        "nsubj": "subject → verb",
        "det": "determiner → noun",
        "amod": "adjective → noun",
        "case": "preposition → noun",
        "aux": "auxiliary → verb",
        "obl": "phrase → verb",
        "nmod": "phrase → noun",
        "previous word": "previous word",
        "next word": "next word",
        "rare word": "rare word",
    },
)
COUNT_WIDTH = Setting("count_width", "Width, d_model", 64, (16, 64))

# Ambiguity
READINGS_VIEW = _choice("readings_view", "Show", {"trees": "readings", "trust": "trust"})
ALTERNATIVES = Setting("alternatives", "Try", ", ".join(FLAGSHIP_ALTERNATIVES))
PAIR = Setting("pair", "Pair", 0, range(len(minimal_pairs()) + 1))  # 0: no scoreboard
SENSE_WORD = Setting("sense_word", "Word", "bank")
SENSE_A = Setting("sense_a", "A", "They fished from the bank of the river")
SENSE_B = Setting("sense_b", "B, in another sense", "They borrowed from the bank for a house")
SENSE_C = Setting("sense_c", "C, in A's sense", "We swam to the bank across the stream")

# Train
AT = Setting("at", "Step", -1, range(-1, 1001))  # -1: as far as the run has got
TOY_LAYER = Setting("toy_layer", "Attention of layer", 1, range(1, 9))
TRAIN_SEED = Setting("train_seed", "Seed", 0, _SEEDS, resets=(AT,))
EFFECT = _choice("effect", "A setting that", {"shown": "shows it", "hidden": "hides it"}, (AT,))
RACE = _choice(
    "race", "Question", {name: race.question for name, race in RACES.items()}, (AT, EFFECT)
)


def _free(name: str, label: str, default: Value, *allowed: Value) -> Setting[Value]:
    return Setting(f"free_{name}", label, default, allowed, resets=(AT,))


FREE_TASK = _choice(
    "free_task",
    "Task",
    {
        "previous": "name the previous token",
        "neighbours": "name both neighbours",
        "four-neighbours": "name four neighbours",
        "mirror": "name the mirrored token",
        "largest": "name the largest token",
    },
    (AT,),
)
FREE_LAYERS = _free("layers", "Layers", 1, 1, 2, 3, 4, 6, 8)
FREE_HEADS = _free("heads", "Heads", 2, 1, 2, 4, 8)
FREE_D_MODEL = _free("d_model", "d_model", 32, 16, 32, 64)
FREE_POSITIONS = _free("positions", "Positions", "learned", *POSITION_KINDS)
FREE_DIVISOR = _free("divisor", "Divide by", "sqrt", "sqrt", "1", "d_k")
FREE_NORM = _free("norm", "LayerNorm", "post", "post", "pre", "none")
FREE_RESIDUALS = _free("residuals", "Residuals", "on", "on", "off")
FREE_FEED_FORWARD = _free("feed_forward", "Feed-forward", "on", "on", "off")
FREE_MASK = _free("mask", "Mask", "none", "none", "causal")
FREE_RATE = _free("rate", "Learning rate", 0.01, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 1)
FREE_STEPS = _free("steps", "Steps", 150, 50, 150, 300, 600, 1000)
FREE_LENGTH = _free("length", "Length", 12, 8, 12, 16, 32)
FREE_VOCABULARY = _free("vocabulary", "Vocabulary", 32, 4, 12, 32, 64)

OWN_HEADS = Setting("own_heads", "Heads", _DEFAULT.heads, HEADS.allowed)
OWN_D_MODEL = Setting("own_d_model", "d_model", _DEFAULT.d_model, D_MODEL.allowed)
OWN_POSITIONS = Setting("own_positions", "Positions", _DEFAULT.positions, POSITION_KINDS)
OWN_LAYERS = Setting("own_layers", "Layers", _DEFAULT.layers, (1, 2, 3, 4, 6))
EPOCHS = Setting("epochs", "Epochs", 6, (1, 3, 6, 14, 30))

# Compare keeps side A as a second copy of these.
COMPARED: tuple[Setting[Any], ...] = (
    TEXT,
    MODEL,
    HEADS,
    D_MODEL,
    POSITIONS,
    WEIGHTS,
    SEED,
    LAYER,
    HEAD,
    TOKENS,
    SPECIAL,
)
SIDE_B = {setting.name: setting for setting in COMPARED}
SIDE_A = {s.name: replace(s, name=f"a_{s.name}", always_in_url=False, resets=()) for s in COMPARED}

ALL: tuple[Setting[Any], ...] = (
    *(declared for declared in list(globals().values()) if isinstance(declared, Setting)),
    *SIDE_A.values(),
)
