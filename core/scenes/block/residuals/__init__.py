"""A stack of layers with and without its residual connections."""

from dataclasses import replace

from ....experiments.residuals import row_spread, through_the_stack, untrained_stack
from ....model.config import Intervention
from ....plot.parts import compact
from ....stage import Choice, Numbers, Scene, Stage, options
from .figure import residuals_figure

STACK = options("stack", "Layers", {"12": "12", "24": "24", "model": "this model's"})
STACK_NORM = options("stack_norm", "LayerNorm", {"off": "off", "on": "on"})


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
    stage.chart(residuals_figure(stage.palette, kept, removed))

    def both(measure: str, depth: int) -> str:
        with_them, without = (compact(table[measure].iloc[depth], 0) for table in (kept, removed))
        return f"**{with_them}** against **{without}**"

    stage.takeaway(
        f"Through {len(layers)} {weights} layers, LayerNorm {'on' if has_norms else 'off'}, with "
        f"residuals against without: the gradient at the input is {both('gradient', 0)}, the "
        f"output's cosine with the input {both('similarity', -1)}, and the rows differ by "
        f"{both('row_spread', -1)}."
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
    place=4,
    settings=[STACK, STACK_NORM],
)
