"""Attention one step at a time, on numbers that the lecturer can edit."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
import streamlit as st

import core
from charts.equation import Term, equation_figure
from charts.grid import largest
from charts.style import Palette
from core.experiments.by_hand import EXAMPLES, Example, attend, project
from ui import arithmetic, settings, snippets, state
from ui.editor import Sheet
from ui.markdown import literal
from ui.models import Choice
from ui.scene import Scene
from ui.stage import Numbers, Stage

_SIZES = range(1, 7)
_INPUTS = {"x": "X", "w_q": "W_Q", "w_k": "W_K", "w_v": "W_V"}
_RESULTS = ("X", "Q", "K", "V", "scores", "scaled", "weights", "output")  # of each step
_ROLE_NAMES = {"Q": "query", "K": "key", "V": "value"}
_LAST_STEP = len(_RESULTS)


@dataclass(frozen=True)
class _Working:
    """How one cell of a step's result comes about."""

    terms: list[Term]
    sentence: str
    arithmetic: str


def _by_hand(stage: Stage, _: Choice) -> None:
    example = EXAMPLES[stage.side.listed(settings.WORKED)]
    divide_by = stage.side.buttons(settings.DIVISOR)
    step = stage.bar.buttons(settings.STEP, label_visibility="collapsed")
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
        working = _working(stage.palette, tables, _RESULTS[step - 1], written, is_hidden)
        stage.chart(equation_figure(stage.palette, working.terms), on_click=_choose_cell)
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
    revealed = state.get(settings.REVEALED) or (1 if example.is_exercise else _LAST_STEP)
    is_hidden = step > revealed
    stage.bar.add(
        st.button,
        "Reveal" if is_hidden else "Hide",
        key="reveal",
        type="primary" if is_hidden else "secondary",
        disabled=step == 1,
        on_click=state.put,
        args=(settings.REVEALED, step if is_hidden else step - 1),
    )
    return is_hidden


def _edited_inputs(stage: Stage, example: Example) -> dict[str, pd.DataFrame]:
    x = Sheet("X", settings.X, example.embeddings, _SIZES, _SIZES, has_words=True)
    width = len(x.cells()[0]) - 1
    start_q, start_k, start_v = example.projections(width)
    w_q = Sheet("W_Q", settings.W_Q, start_q, columns=_SIZES, follows_start=True)
    start_k = start_k.reindex(columns=range(len(w_q.cells()[0])), fill_value=0)
    w_k = Sheet("W_K", settings.W_K, start_k, follows_start=True)
    w_v = Sheet("W_V", settings.W_V, start_v, columns=_SIZES, follows_start=True)
    sheets = {sheet.name: sheet for sheet in (x, w_q, w_k, w_v)}
    stage.side.add(sheets[_INPUTS[stage.side.buttons(settings.EDITED)]].show)
    return {name: sheet.numbers() for name, sheet in sheets.items()}


def _show_inputs(stage: Stage, tables: dict[str, pd.DataFrame]) -> None:
    terms = [
        Term(name, tables[name], stage.palette.roles.get(name[-1]), " " * (name != "X"), target=key)
        for key, name in _INPUTS.items()
    ]
    stage.chart(
        equation_figure(stage.palette, terms),
        on_click=lambda mark: state.put(settings.EDITED, mark["target"].split()[0]),
    )
    words, width = tables["X"].shape
    stage.takeaway(
        f"X is {words} × {width}: a row for each word. The three matrices turn each row into a "
        f"query, a key and a value, with dₖ = **{tables['Q'].shape[1]}**. Edit any number in the "
        "sidebar."
    )


def _choose_cell(mark: dict[str, Any]) -> None:
    _, row, column = mark["target"].split()
    state.put(settings.ROW, int(row))
    state.put(settings.COLUMN, int(column))


def _working(
    palette: Palette, tables: dict[str, pd.DataFrame], name: str, divisor: str, is_hidden: bool
) -> _Working:
    table = tables[name]
    i = min(state.get(settings.ROW), table.shape[0]) - 1
    j = min(state.get(settings.COLUMN), table.shape[1]) - 1
    answer = None if is_hidden else float(table.to_numpy()[i, j])
    word = literal(table.index[i])
    colour = palette.roles.get(name)
    result = Term(name, table, colour, "=", i, j, is_hidden=is_hidden, target="cell")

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


BY_HAND = Scene(
    "by-hand",
    "By hand",
    "How is it computed?",
    _by_hand,
    [project, core.scaled_dot_product_attention],
    source="Its numbers are hand-set, and you can edit them.",
)
