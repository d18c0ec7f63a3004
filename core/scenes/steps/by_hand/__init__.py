"""Attention one step at a time, on numbers that the lecturer can edit."""

from dataclasses import dataclass, replace

import pandas as pd

from ....experiments.by_hand import EXAMPLES, Example, attend, project
from ....model.attention import scaled_dot_product_attention
from ....plot.grid import largest
from ....stage import (
    Button,
    Change,
    Choice,
    Numbers,
    Scene,
    Setting,
    Stage,
    arithmetic,
    grid,
    options,
    snippets,
)
from ....stage.markdown import literal
from .figure import Term, equation_figure

X = grid("x")
W_Q = grid("w_q")
W_K = grid("w_k")
W_V = grid("w_v")
STEP = Setting(
    "step",
    "Step",
    1,
    range(1, 9),
    names=dict(enumerate(("inputs", "Q", "K", "V", "scores", "scale", "softmax", "sum"), 1)),
)
REVEALED = Setting(
    "revealed", "Revealed", 0, range(9), note="Up to this step; 0 leaves it to the example"
)
ROW = Setting("row", "Row", 2, range(1, 7))
COLUMN = Setting("column", "Column", 3, range(1, 7))
WORKED = options(
    "worked",
    "Example",
    {"the-cat-sat": "The cat sat", "flying-arrows": "flying arrows", "money-bank": "money bank"},
    resets=(REVEALED, ROW, COLUMN, X, W_Q, W_K, W_V),
)
DIVISOR = options("divisor", "Divide by", {"sqrt": "√dₖ", "1": "1", "d_k": "dₖ"})
EDITED = options("edited", "Matrix", {"x": "X", "w_q": "W_Q", "w_k": "W_K", "w_v": "W_V"})

_SIZES = range(1, 7)
_INPUTS = {"x": "X", "w_q": "W_Q", "w_k": "W_K", "w_v": "W_V"}
_RESULTS = ("X", "Q", "K", "V", "scores", "scaled", "weights", "output")  # of each step
_ROLE_NAMES = {"Q": "query", "K": "key", "V": "value"}
_LAST_STEP = len(_RESULTS)
_CELLS = [(i, j) for i in _SIZES for j in _SIZES]
_CELL_CLICKS = {f"result {i} {j}": Change({ROW: i, COLUMN: j}) for i, j in _CELLS}


@dataclass(frozen=True)
class _Working:
    """How one cell of a step's result comes about."""

    terms: list[Term]
    sentence: str
    arithmetic: str


def _by_hand(stage: Stage, _: Choice) -> None:
    example = EXAMPLES[stage.side.listed(WORKED)]
    divide_by = stage.side.buttons(DIVISOR)
    step = stage.bar.buttons(STEP, labelled=False)
    is_hidden = _reveal_button(stage, example, step)
    tables = _edited_inputs(stage, example)

    d_k = tables["W_Q"].shape[1]
    divisor = {"sqrt": None, "1": 1, "d_k": d_k}[divide_by]
    queries, keys, values = (project(tables["X"], tables[f"W_{role}"]) for role in "QKV")
    tables |= attend(queries, keys, values, divisor=divisor)
    if step == 1:
        _show_inputs(stage, tables)
    else:
        written = rf"\sqrt{{{d_k}}}" if divisor is None else str(divisor)
        working = _working(stage, tables, _RESULTS[step - 1], written, is_hidden)
        stage.chart(equation_figure(stage.palette, working.terms), _CELL_CLICKS)
        size = arithmetic.size_for(working.arithmetic)
        stage.takeaway(f"{working.sentence}  \n${size} {stage.coloured(working.arithmetic)}$")
    stage.numbers = lambda: Numbers(
        {"output": tables["output"], **tables},
        "".join(f"{name} = {snippets.tensor(tables[name])}\n" for name in _INPUTS.values())
        + "Q, K, V = X @ W_Q, X @ W_K, X @ W_V\n"
        "scores = Q @ K.T\n"
        f"scaled = scores / {divisor or f'{d_k} ** 0.5'}\n"
        "weights = scaled.softmax(-1)\n"
        "output = weights @ V",
    )
    stage.method(
        r"@Q{Q} = X @Q{W_Q} \quad @K{K} = X @K{W_K} \quad @V{V} = X @V{W_V} \qquad \text{output} = "
        r"\mathrm{softmax}\left(\frac{@Q{Q}\,@K{K}^\top}{\sqrt{d_k}}\right) @V{V}",
        "Click a cell of the result to see its arithmetic. Numbers are rounded for the screen "
        "only. Hide covers this step and the later ones until you reveal them. A column added to "
        "X adds a row to each W, and one added to W_Q adds one to W_K; an edited W takes zeros "
        "there.\n\nIn *flying arrows*, an exercise, Q, K and V each take two columns of X. The "
        "vectors of *money bank* are constructed so that *bank* scores 10 and 32.",
    )


def _reveal_button(stage: Stage, example: Example, step: int) -> bool:
    revealed = stage[REVEALED] or (1 if example.is_exercise else _LAST_STEP)
    is_hidden = step > revealed
    label, last = ("Reveal", step) if is_hidden else ("Hide", step - 1)
    change = Change({REVEALED: last})
    stage.bar.add(Button(label, "reveal", change, primary=is_hidden, disabled=step == 1))
    return is_hidden


def _edited_inputs(stage: Stage, example: Example) -> dict[str, pd.DataFrame]:
    x = stage.sheet("X", X, example.embeddings, _SIZES, _SIZES, has_words=True)
    width = len(x.cells()[0]) - 1
    start_q, start_k, start_v = example.projections(width)
    w_q = stage.sheet("W_Q", W_Q, start_q, columns=_SIZES, follows_start=True)
    start_k = start_k.reindex(columns=range(len(w_q.cells()[0])), fill_value=0)
    w_k = stage.sheet("W_K", W_K, start_k, follows_start=True)
    w_v = stage.sheet("W_V", W_V, start_v, columns=_SIZES, follows_start=True)
    sheets = {sheet.name: sheet for sheet in (x, w_q, w_k, w_v)}
    stage.side.add(sheets[_INPUTS[stage.side.buttons(EDITED)]])
    return {name: sheet.numbers() for name, sheet in sheets.items()}


def _show_inputs(stage: Stage, tables: dict[str, pd.DataFrame]) -> None:
    terms = [
        Term(name, tables[name], stage.palette.roles.get(name[-1]), " " * (name != "X"), target=key)
        for key, name in _INPUTS.items()
    ]
    clicks = {f"{key} {i} {j}": Change({EDITED: key}) for key in _INPUTS for i, j in _CELLS}
    stage.chart(equation_figure(stage.palette, terms), clicks)
    words, width = tables["X"].shape
    stage.takeaway(
        f"X is {words} × {width}: a row for each word. The three matrices turn each row into a "
        f"query, a key and a value, with dₖ = **{tables['Q'].shape[1]}**. Edit any number in the "
        "sidebar."
    )


def _working(
    stage: Stage, tables: dict[str, pd.DataFrame], name: str, divisor: str, is_hidden: bool
) -> _Working:
    palette, table = stage.palette, tables[name]
    i = min(stage[ROW], table.shape[0]) - 1
    j = min(stage[COLUMN], table.shape[1]) - 1
    answer = None if is_hidden else float(table.to_numpy()[i, j])
    word = literal(table.index[i])
    colour = palette.roles.get(name)
    result = Term(name, table, colour, "=", i, j, is_hidden=is_hidden, target="result")

    def product(left: Term, right: Term, sentence: str) -> _Working:
        roles = [f"@{t.name.strip('W_ᵀ')}" if t.colour else "" for t in (left, right)]
        row, column = left.table.iloc[i].tolist(), right.table.iloc[:, j].tolist()
        terms = [replace(left, row=i), replace(right, sign="×", column=j), result]
        return _Working(terms, sentence, arithmetic.dot_product(row, column, roles, answer))

    if name in _ROLE_NAMES:
        return product(
            Term("X", tables["X"]),
            Term(f"W_{name}", tables[f"W_{name}"], colour),
            f"Entry {j + 1} of the {_ROLE_NAMES[name]} of {word} is its row of X times column "
            f"{j + 1}:",
        )
    if name == "output":
        return product(
            Term("weights", tables["weights"], is_weights=True),
            Term("V", tables["V"], palette.value),
            f"Entry {j + 1} of the output of {word} is its weights times column {j + 1} of the "
            "values:",
        )
    key = literal(table.columns[j])
    if name == "scores":
        return product(
            Term("Q", tables["Q"], palette.query),
            Term("Kᵀ", tables["K"].T, palette.key),
            f"The query of {word} times the key of {key} is their score:",
        )
    if name == "scaled":
        scores = Term("scores", tables["scores"], row=i, column=j, limit=largest(tables["scores"]))
        sign = "÷ " + divisor.replace(r"\sqrt{", "√").rstrip("}") + " ="
        return _Working(
            [scores, replace(result, sign=sign, limit=scores.limit)],
            f"The score of the query {word} and the key {key}, divided as every score is:",
            arithmetic.division(scores.table.to_numpy()[i, j], divisor, answer),
        )
    return _Working(
        [
            Term("scaled", tables["scaled"], row=i),
            replace(result, sign="softmax\n→", is_weights=True),
        ],
        f"The weight that {word} gives to {key} is one power of e over the sum of its row's:",
        arithmetic.softmax(tables["scaled"].iloc[i].tolist(), j, answer),
    )


SCENE = Scene(
    "by-hand",
    "By hand",
    "How is it computed?",
    _by_hand,
    [project, scaled_dot_product_attention],
    shows="One head in eight steps, with the chosen cell's arithmetic",
    place=1,
    settings=[X, W_Q, W_K, W_V, STEP, REVEALED, ROW, COLUMN, WORKED, DIVISOR, EDITED],
    source="Its numbers are hand-set, and you can edit them.",
)
