"""Attention as arrows in a plane."""

import pandas as pd

from ....experiments.geometry import (
    EMBEDDINGS,
    FAR_SCORES,
    PROJECTIONS,
    WORD,
    arrows,
    gaps_for,
    mix,
)
from ....plot.parts import compact
from ....stage import Choice, Numbers, Scene, Setting, Stage, grid, options, snippets
from .figure import geometry_figure

NEIGHBOUR = Setting("neighbour", "Beside", "money", ("money", "river"))
LEAD = options("lead", "Scores", {"own": "from the arrows", "far": "10 and 32"})
VECTORS = grid("vectors")

_OFTEN_QUOTED = 0.8


def _geometry(stage: Stage, _: Choice) -> None:
    neighbour = stage.bar.buttons(NEIGHBOUR)
    scores = FAR_SCORES if stage.bar.buttons(LEAD) == "far" else None
    sheet = stage.sheet("the embeddings", VECTORS, EMBEDDINGS)
    stage.side.add(sheet)
    embeddings = sheet.numbers()
    mixes = {name: mix(embeddings, name, scores) for name in embeddings.index[1:]}
    stage.chart(geometry_figure(stage.palette, arrows(embeddings), mixes, neighbour))

    (other_score, own_score), (other, own) = (
        map(compact, mixes[neighbour][column]) for column in ("score", "weight")
    )
    said = (
        f"The scores {other_score} and {own_score} give *{neighbour}* the weight **{other}** "
        f"and *{WORD}* **{own}**"
    )
    if scores:
        scaled_gap, raw_gap = gaps_for(_OFTEN_QUOTED)
        stage.takeaway(
            f"{said}, so *{WORD}* does not move. For {1 - _OFTEN_QUOTED:.1f} and {_OFTEN_QUOTED}, "
            f"the scores may differ by only {raw_gap:.2f}, which is {scaled_gap:.2f} after "
            "scaling."
        )
    else:
        stage.takeaway(
            f"{said}. The output lies on the line between the two **values**: it mixes them, not "
            "the embeddings."
        )
    matrices = r" \quad ".join(
        rf"@{role}{{W_{role}}} = \begin{{pmatrix}} {a:g} & {b:g} \\ {c:g} & {d:g} \end{{pmatrix}}"
        for role, matrix in PROJECTIONS.items()
        for a, b, c, d in [matrix.to_numpy().ravel()]
    )
    stage.numbers = lambda: Numbers(
        {"terms": mixes[neighbour], "arrows": arrows(embeddings)},
        f"X = {snippets.tensor(embeddings.loc[[neighbour, WORD]])}  # {neighbour}, {WORD}\n"
        + "".join(f"{role} = X @ {snippets.tensor(w)}\n" for role, w in PROJECTIONS.items())
        + f"scores = {snippets.tensor(pd.Series(scores)) if scores else 'K @ Q[1]'}\n"
        "weights = (scores / 2**0.5).softmax(-1)\n"
        "terms = torch.column_stack([scores, weights, V, weights[:, None] * V])",
    )
    stage.method(
        matrices,
        f"The sentence has two words, *{WORD}* and its neighbour. Each embedding times these "
        "matrices gives a query, a key and a value. The weights are positive and sum to 1, so the "
        "output is a convex mix of the values. *10 and 32* puts those scores in place of the ones "
        "that the arrows give; both are still divided by √2.",
    )


SCENE = Scene(
    "geometry",
    "Geometry",
    "Where does a word move?",
    _geometry,
    [arrows, mix],
    shows="Query, key and value as arrows in a plane",
    place=3,
    settings=[NEIGHBOUR, LEAD, VECTORS],
    source="Its vectors are constructed by hand, not learned.",
)
