"""One model's attention: one head, all heads, and one weight."""

from typing import Any

import streamlit as st

import core
from charts.all_heads import all_heads_figure
from charts.matrix import matrix_figure
from charts.one_weight import one_weight_figure
from charts.parts import number
from core.experiments.head_focus import head_focus, top_weight
from core.experiments.one_weight import rival_keys, vector_terms
from core.model.attention import MultiHeadAttention
from core.tables import all_weights, weights_table
from ui import settings, snippets, state
from ui.models import Choice
from ui.reading import Reading
from ui.scene import Scene
from ui.stage import Numbers, Stage
from ui.word_choice import pick_query, pick_word

_WEIGHTS_FORMULA = (
    r"\text{weights} = \mathrm{softmax}\left(\frac{@Q{Q}\,@K{K}^\top}{\sqrt{d_k}}\right)"
)


def _matrix(stage: Stage, choice: Choice) -> None:
    causal = stage.bar.buttons(settings.MASK) == "causal"
    reading = choice.read(core.Intervention(causal=causal))
    query = pick_query(stage, reading)
    key = _top_key(reading, query)
    table = weights_table(reading.tokens, reading.weights)
    table["masked"] = causal & (table["key_index"] > table["query_index"])
    shares = None if reading.hidden_share is None else reading.hidden_share.tolist()
    stage.chart(
        matrix_figure(stage.palette, table, reading.labels, query, key, shares),
        on_click=lambda mark: state.put(settings.QUERY, mark["query_index"]),
    )
    row = reading.weights[query - 1, : query if causal else None]
    if len(row) == 1:
        stage.takeaway(f"{reading.quote(query)} has only itself to look at, so its weight is 1.")
    else:
        tied = int((row >= row.max() - 1e-6).sum())
        target = "itself" if key == query else reading.quote(key)
        stage.takeaway(
            f"In layer {choice.layer}, head {choice.head}, {reading.quote(query)} gives its "
            f"largest weight, **{row.max():.2f}**, to {target}"
            + f", and the same to {tied - 1} more" * (tied > 1)
            + f". An even spread would be {1 / len(row):.2g} each."
        )
    stage.numbers = lambda: Numbers(
        {"weights": reading.table}, snippets.head(choice, intervention="causal=True" * causal)
    )
    stage.method(
        _WEIGHTS_FORMULA,
        "Each row is one word as a query, and its weights over the keys sum to 1. Click a word or "
        "a row to pin it. No head was told where to look. A large weight shows where a head reads "
        "from, not how much that matters later.\n\nThe causal mask sets the scores of later words "
        "to minus infinity before the softmax, in every layer; those cells are crossed out. This "
        "model was trained without it.",
    )


def _all_heads(stage: Stage, choice: Choice) -> None:
    def open_head(mark: dict[str, Any]) -> None:
        layer, head = map(int, mark["target"].split())
        state.put(settings.LAYER, layer)
        state.put(settings.HEAD, head)
        state.put_scene(MATRIX.name)

    reading = choice.read()
    heads = head_focus(reading.view.of(all_weights(reading.trace)))
    stage.bar.add(st.caption, "Click a head to open it", width="content")
    stage.chart(
        all_heads_figure(stage.palette, heads, reading.labels, (choice.layer, choice.head)),
        on_click=open_head,
    )
    if len(reading.labels) == 1:
        stage.takeaway("With one word, every head gives it the weight 1.")
    else:
        ranked = heads.sort_values("top_weight").to_dict("records")
        flattest, sharpest = (
            f"**{head['top_weight']:.2f}** in layer {head['layer']}, head {head['head']}"
            for head in (ranked[0], ranked[-1])
        )
        stage.takeaway(
            f"A word's largest weight averages {sharpest}, the sharpest here, and {flattest}, the "
            f"flattest. An even spread would give {1 / len(reading.labels):.2g}."
        )
    stage.numbers = lambda: Numbers(
        {"top_weight": heads.pivot_table("top_weight", "layer", "head")},
        f"{snippets.trace(choice)}\n"
        "weights = torch.stack([layer.attention.weights[0] for layer in trace.layers])"
        f"{snippets.merged(reading.view, 'weights')}\n"
        "top_weight = weights.amax(-1).mean(-1)  # (layer, head)",
    )
    stage.method(
        r"\text{head}_i = \mathrm{softmax}"
        r"\left(\frac{@Q{Q_i}\,@K{K_i}^\top}{\sqrt{d_k}}\right) @V{V_i}",
        "Every small matrix has the sentence's words as its rows (queries) and columns (keys), "
        "on one colour scale. Weight just below the diagonal goes to the previous word, and just "
        "above it to the next. A vertical stripe is a word that all the others look at.",
    )


def _why_this_weight(stage: Stage, choice: Choice) -> None:
    reading = choice.read()
    query = pick_query(stage, reading)
    key = pick_word(stage, reading, settings.KEY, fallback=_top_key(reading, query))
    attention = reading.trace.layers[choice.layer - 1].attention
    terms = vector_terms(attention, choice.head - 1, query - 1, key - 1)
    rivals = rival_keys(attention, choice.head - 1, query - 1)
    stage.chart(
        one_weight_figure(stage.palette, terms, rivals, reading.labels, query, key),
        on_click=lambda mark: state.put(settings.KEY, mark["index"]),
    )
    score, scaled, weight = rivals.iloc[key - 1]
    stage.takeaway(
        f"In layer {choice.layer}, head {choice.head}, the query of {reading.quote(query)} and the "
        f"key of {reading.quote(key)} score {number(score)}. Divided by √{len(terms)} that is "
        f"{number(scaled)}, and the softmax over the row makes it the weight **{weight:.2f}**."
    )
    stage.numbers = lambda: Numbers(
        {"rivals": rivals.set_axis(reading.tokens), "terms": terms},
        f"{snippets.trace(choice)}\n"
        f"attention = trace.layers[{choice.layer - 1}].attention\n"
        f"q = attention.queries[0, {choice.head - 1}, {query - 1}]\n"
        f"keys = attention.keys[0, {choice.head - 1}]\n"
        f"terms = torch.stack([q, keys[{key - 1}], q * keys[{key - 1}]], -1)\n"
        f"scaled = keys @ q / {choice.config.score_divisor!r}\n"
        "rivals = torch.stack([keys @ q, scaled, scaled.softmax(-1)], -1)",
    )
    stage.method(
        r"s_j = \frac{@Q{q} \cdot @K{k_j}}{\sqrt{d_k}}"
        r"\qquad \text{weight}_j = \frac{e^{s_j}}{\sum_m e^{s_m}}",
        "Orange is positive and blue is negative; the figure to the right of a strip is the value "
        "of its strongest colour. A weight depends on the rivals as much as on its own score: "
        "adding one number to every score changes nothing. Click a column to follow another key.",
    )


def _top_key(reading: Reading, query: int) -> int:
    return int(reading.weights[query - 1].argmax()) + 1


MATRIX = Scene(
    "matrix",
    "Matrix",
    "What does each word look at?",
    _matrix,
    [core.scaled_dot_product_attention],
    uses_layer=True,
    uses_head=True,
    merges_pieces=True,
)
ALL_HEADS = Scene(
    "all-heads",
    "All heads",
    "Do the heads look at different things?",
    _all_heads,
    [MultiHeadAttention.forward, top_weight],
    uses_layer=True,
    uses_head=True,
    merges_pieces=True,
)
WHY_THIS_WEIGHT = Scene(
    "why-this-weight",
    "Why this weight?",
    "Where does one weight come from?",
    _why_this_weight,
    [core.scaled_dot_product_attention, vector_terms],
    uses_layer=True,
    uses_head=True,
)
