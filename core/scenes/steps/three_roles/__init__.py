"""What an edit to a query, a key or a value reaches."""

import pandas as pd

from ....experiments.three_roles import after_edit, first_edit
from ....model.attention import scaled_dot_product_attention
from ....stage import Choice, Numbers, Scene, Stage, grid, options, snippets
from .figure import roles_figure

ROLE = options("role", "Edit a", {"q": "query", "k": "key", "v": "value"})
Q = grid("q")
K = grid("k")
V = grid("v")

_GRIDS = {"Q": Q, "K": K, "V": V}


def _three_roles(stage: Stage, _: Choice) -> None:
    role = stage.bar.buttons(ROLE).upper()
    sheet = stage.sheet(role, _GRIDS[role], first_edit(role))
    stage.side.add(sheet)
    tables, changed = after_edit(role, sheet.numbers())
    stage.chart(roles_figure(stage.palette, tables, changed))
    stage.takeaway(
        f"{role} differs from its start in {_reach(changed[role], 'cell')}. That changes "
        f"{_reach(changed['scores'], 'score')}, {_reach(changed['weights'], 'weight')} and "
        f"{_reach(changed['output'], 'output number')}."
    )
    stage.numbers = lambda: Numbers(
        {"output": tables["output"], **tables},
        "".join(f"{name} = {snippets.tensor(tables[name])}\n" for name in _GRIDS)
        + "steps = core.scaled_dot_product_attention(Q, K, V)\n"
        "scores, weights, output = steps.scores, steps.weights, steps.output",
    )
    stage.method(
        r"\text{output}_i = \sum_j \mathrm{softmax}_j"
        r"\left(\frac{@Q{q_i} \cdot @K{k_j}}{\sqrt{d_k}}\right) @V{v_j}",
        "A query belongs to one row, so it changes that row alone. A key belongs to one column of "
        "scores, but the softmax shares each row out again, so every weight can move. A value "
        "comes in after the weights are settled.\n\nThe scene opens with one number of *cat* "
        "raised by 2. Make your own edit in the sidebar; only the chosen matrix differs from its "
        "start.",
    )


def _reach(changed: pd.DataFrame, noun: str) -> str:
    count = int(changed.to_numpy().sum())
    if count == 0:
        return f"**no** {noun}"
    if count == changed.size:
        return f"**every** {noun}"
    rows, columns = (int(changed.to_numpy().any(axis=axis).sum()) for axis in (1, 0))
    where = "" if count == 1 else " (one row)" * (rows == 1) + " (one column)" * (columns == 1)
    return f"**{count}** {noun}{'s' * (count > 1)}{where}"


SCENE = Scene(
    "three-roles",
    "Three roles",
    "Why a query, a key and a value?",
    _three_roles,
    [after_edit, scaled_dot_product_attention],
    shows="What an edit to a query, a key or a value reaches",
    place=2,
    settings=[ROLE, Q, K, V],
    source="Its numbers are hand-set, and you can edit them.",
)
