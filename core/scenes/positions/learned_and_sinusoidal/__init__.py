"""A learned position table, beside its random start and the sinusoids."""

from dataclasses import replace

import numpy as np

from ....experiments.layer_sizes import PAPER, position_parameters
from ....experiments.position_tables import SELDOM, position_tables, rows_reached
from ....model.config import MAX_TOKENS, Config
from ....model.positions import Positions, sinusoidal_encoding
from ....plot.parts import number
from ....sources.load import load
from ....sources.shelf import scores_over_seeds
from ....stage import Choice, Models, Numbers, Scene, Setting, Stage
from .figure import VALUE_LIMIT, position_tables_figure

VIEW = Setting("view", "Show", "similarity", ("similarity", "values"))
LENGTH = Setting("length", "Positions", MAX_TOKENS, (32, 64, MAX_TOKENS))

_TITLES = {"start": "Random start", "learned": "Learned", "sinusoidal": "Sinusoidal"}


def _learned_and_sinusoidal(stage: Stage, choice: Choice) -> None:
    view = stage.bar.buttons(VIEW)
    length = stage.bar.buttons(LENGTH)
    config = choice.config
    tables = position_tables(config)
    in_use = choice.positions if choice.weights == "trained" else None
    tables["title"] = [_TITLES[kind] + " (this model)" * (kind == in_use) for kind in tables.index]
    tables["subtitle"] = [
        "untrained" if kind == "start" else f"{uas:.1f} UAS, {parameters:,} parameters"
        for kind, uas, parameters in zip(
            tables.index, tables["test_uas"], tables["parameters"], strict=True
        )
    ]
    tables["trained"] = tables.index == "learned"
    often, ever = rows_reached()
    stage.chart(position_tables_figure(stage.palette, tables, view, length, (often, ever)))

    start, learned, sinusoidal = map(number, tables["neighbours"])
    without = load(replace(config, positions="none").name).provenance.test_uas
    scores = tables["test_uas"]
    by_seed = [scores_over_seeds(Config(positions=kind)) for kind in ("learned", "sinusoidal")]
    stage.takeaway(
        f"Training took neighbours' similarity from {start} to **{learned}**; sinusoids have "
        f"{sinusoidal}. Learned positions score **{scores['learned']:.1f}** UAS, sinusoids "
        f"**{scores['sinusoidal']:.1f}**, and none"
        + " (this model)"
        * (in_use == "none")
        + f" **{without:.1f}**. "
        f"The seed alone moves a score by up to {max(map(np.ptp, by_seed)):.1f}."
    )
    learned_seeds, sinusoidal_seeds = (", ".join(map(str, each)) for each in by_seed)
    paper = replace(PAPER, positions="learned", max_length=512)
    stage.numbers = lambda: Numbers(
        {
            str(kind): table[:length, : length if view == "similarity" else None]
            for kind, table in tables[view][["learned", "start", "sinusoidal"]].items()
        },
        f"model = core.load({replace(config, positions='learned').name!r})\n"
        f"learned = model.trace('word ' * {length}).positions\n"
        f"sinusoidal = core.sinusoidal_encoding({length}, {config.d_model})"
        + (
            "\nlearned, sinusoidal = (\n"
            "    torch.cosine_similarity(table[:, None], table, -1) for table in (learned, "
            "sinusoidal)\n)"
        )
        * (view == "similarity"),
    )
    stage.method(
        r"PE_{pos,\,2i} = \sin\frac{pos}{10000^{2i/d}} \qquad"
        r" PE_{pos,\,2i+1} = \cos\frac{pos}{10000^{2i/d}} \qquad 0 \le i < d/2",
        f"The tables belong to the trained shelf models with d_model {config.d_model} and this "
        "head count, whichever weights the sidebar has. A learned table holds one vector for each "
        f"position, {config.max_length} × {config.d_model} numbers; sinusoids need none. "
        f"At {paper.max_length} × {paper.d_model}, that is {position_parameters(paper):,}. "
        "Positions count from 0, as in the formula.\n\n"
        "Similarity is the cosine between two rows, and the figure for neighbours averages the "
        f"first {often} rows. Fewer than {SELDOM} training sentences reach a later row, and none "
        f"reaches past the first {ever}. Values beyond ±{VALUE_LIMIT} take the end colours. UAS is "
        "the share of test words attached to the right word, recorded when the shelf was built. "
        f"The effect of the seed is measured at the default size: learned {learned_seeds}, and "
        f"sinusoids {sinusoidal_seeds}.",
    )


SCENE = Scene(
    "learned-and-sinusoidal",
    "Learned and sinusoidal",
    "Learn the positions, or fix them?",
    _learned_and_sinusoidal,
    [Positions.__init__, sinusoidal_encoding],
    shows="A learned table, its random start and the sinusoids",
    place=1,
    settings=[VIEW, LENGTH],
    models=Models.SHELF,
    uses_text=False,
)
