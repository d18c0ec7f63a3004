"""A stack of layers with and without its residual connections."""

from dataclasses import replace

from ....experiments.residuals import row_spread, through_the_stack, untrained_stack
from ....model.config import Intervention
from ....plot.parts import compact
from ....stage import Choice, Numbers, Part, Scene, Stage, options
from .figure import residuals_figure

STACK = options("stack", "Layers", {"12": "12", "24": "24", "model": "this model's"})
STACK_NORM = options("stack_norm", "LayerNorm", {"off": "off", "on": "on"})


MEASURE = options(
    "measure",
    "Follow",
    {
        "gradient": "the learning signal",
        "similarity": "the input",
        "row_spread": "how words differ",
    },
)
_MUCH_LESS = {"gradient": 100, "similarity": 2, "row_spread": 10}  # times
_WORDS = {
    "gradient": (
        "the gradient",
        "The shortcut lets the learning signal reach the first layer. Without it, almost none "
        "arrives.",
        "The shortcut gives the learning signal a way down, though here it arrives without one "
        "too.",
    ),
    "similarity": (
        "the output's cosine with the input",
        "The shortcut carries the input to the top. Without it, the input is forgotten.",
        "The shortcut should carry the input to the top, but here it makes little difference.",
    ),
    "row_spread": (
        "the spread between words",
        "The shortcut keeps the words apart. Without it, they all collapse into one vector.",
        "The shortcut should keep the words apart, but here they stay apart without it.",
    ),
}


def _in_words(value: float) -> str:
    for name, size in (("trillion", 1e12), ("billion", 1e9), ("million", 1e6), ("thousand", 1e3)):
        if abs(value) < 1 / size:
            return f"under a {name}th"
        if abs(value) > size:
            return f"over a {name}"
    return compact(value, 0)


def _residuals(stage: Stage, choice: Choice) -> None:
    # A random stack as wide as a pretrained model would be very large.
    stack = stage.bar.buttons(STACK) if choice.has_knobs else "model"
    has_norms = stage.side.buttons(STACK_NORM) == "on"
    words = choice.read().trace.layers[0].input
    if stack == "model":
        layers = choice.model.encoder.layers
        weights = "trained" if choice.is_trained else "untrained"
    else:
        config = replace(choice.config, layers=int(stack), positions="none")
        layers, weights = untrained_stack(config, choice.seed), "untrained"
    kept, removed = (
        through_the_stack(layers, words, off.applied_to(choice.config), choice.seed)
        for off in (Intervention(residuals=on, layer_norm=has_norms) for on in (True, False))
    )
    measure = stage.side.listed(MEASURE)
    stage.chart(residuals_figure(stage.palette, kept[measure], removed[measure], measure))
    with_them, without = (
        table[measure].iloc[0 if measure == "gradient" else -1] for table in (kept, removed)
    )
    is_lost = abs(without) < abs(with_them) / _MUCH_LESS[measure]
    subject, claim, otherwise = _WORDS[measure]
    stage.takeaway(
        claim if is_lost else otherwise,
        f"Through a stack of {len(layers)} {weights} layers, with LayerNorm "
        f"{'on' if has_norms else 'off'}, {subject} is **{_in_words(with_them)}** with it, and "
        f"**{_in_words(without)}** without.",
        r"x \;\gets\; \boxed{x +{}}\, \mathrm{Step}(x)",
    )
    stage.numbers = lambda: Numbers({"kept": kept, "removed": removed})
    stage.method(
        r"x \gets x + \mathrm{Step}(x) \qquad \frac{\partial x_{l+1}}{\partial x_l} = "
        r"I + \frac{\partial\, \mathrm{Step}}{\partial x_l}",
        "A gradient of norm 1 enters at the top in a random direction. Attention averages the "
        "rows, so without residuals they collapse onto one vector (Dong et al. 2021): their "
        "distance from their mean, relative to their size, goes to 0. Near 1e-7 only rounding is "
        "left, and values beyond an axis are drawn at its end.\n\nLayerNorm restores the size of "
        "the vectors at each step, so with it on the gradient can survive without residuals. The "
        f"deep stacks are random, from seed {choice.seed}, and read this model's embeddings. This "
        "model's own layers have their residuals switched off for the one pass.",
    )


SCENE = Scene(
    "residuals",
    "Residuals",
    "Why add the input back?",
    _residuals,
    [through_the_stack, row_spread],
    shows="Gradient, similarity and collapse by depth",
    place=3,
    part=Part.ADD_AND_NORM,
    settings=[MEASURE, STACK, STACK_NORM],
)
