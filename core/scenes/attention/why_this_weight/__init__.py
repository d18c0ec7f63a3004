"""From a query and a key to one weight."""

import math

from ....experiments.one_weight import rival_keys, vector_terms
from ....model.attention import scaled_dot_product_attention
from ....plot.parts import number
from ....stage import Choice, Numbers, Part, Scene, Stage, arithmetic, settings, snippets
from ....stage.word_choice import pick_key, pick_query, token_picks
from .figure import one_weight_figure


def _why_this_weight(stage: Stage, choice: Choice) -> None:
    reading = choice.read()
    query = pick_query(stage, reading)
    key = pick_key(stage, reading, query)
    attention = reading.trace.layers[choice.layer - 1].attention
    terms = vector_terms(attention, choice.head - 1, query - 1, key - 1)
    rivals = rival_keys(attention, choice.head - 1, query - 1)
    seen = rivals.copy()
    seen[reading.drawn.iloc[query - 1].isna()] = math.nan
    stage.chart(
        one_weight_figure(stage.palette, terms, seen, reading.labels, query - 1, key - 1),
        clicks=token_picks(stage, settings.KEY, len(reading.labels)),
    )

    score, scaled, weight = rivals.iloc[key - 1]
    if seen["score"].isna().iloc[key - 1]:
        answer = "This key comes later in the sentence, so the mask hides it, whatever its score."
    elif key == reading.top_key(query):
        answer = "From how well a query matches a key. This key matches best, so it gets the most."
    else:
        answer = (
            "From how well a query matches a key. Another key matches better, so this one gets "
            "less."
        )
    is_merged = (stage[settings.TOKENS], stage[settings.SPECIAL]) != (choice.tokens, choice.special)
    divisor, root = choice.config.score_divisor, rf"\sqrt{{{len(terms)}}}"
    spelled = root if math.isclose(divisor, len(terms) ** 0.5) else f"{divisor:g}"
    steps = (
        rf"@Q{{q}} \cdot @K{{k}} \div {spelled} \approx "
        rf"{arithmetic.division(score, divisor, spelled, scaled)}"
    )
    if choice.config.positions == "relative":  # as in T5, which divides by nothing
        (product, bias), gives = arithmetic.worked([score, scaled - score], sum, scaled)
        steps = (
            rf"@Q{{q}} \cdot @K{{k}} + \text{{a bias for their distance}} \approx {product} + "
            rf"({bias}){gives}"
        )
    stage.takeaway(
        answer,
        f"Query {reading.quote(query)} times key {reading.quote(key)} gives the score "
        f"{number(score)}, which becomes the weight **{weight:.2f}**"
        + (
            ", counting every piece and special token."
            if is_merged and choice.model.tokenizer.splits_words
            else "."
        ),
        rf"{steps} \quad \xrightarrow{{\text{{softmax}}}} \quad \mathbf{{{weight:.2f}}}",
    )
    stage.numbers = lambda: Numbers(
        {"rivals": rivals.set_axis(reading.tokens), "terms": terms},
        f"{snippets.trace(choice)}\n"
        f"attention = trace.layers[{choice.layer - 1}].attention\n"
        f"q = attention.queries[0, {choice.head - 1}, {query - 1}]\n"
        f"keys = attention.keys[0, {choice.head - 1}]\n"
        f"terms = torch.stack([q, keys[{key - 1}], q * keys[{key - 1}]], -1)\n"
        f"scaled = attention.scaled_scores[0, {choice.head - 1}, {query - 1}]\n"
        f"weights = attention.weights[0, {choice.head - 1}, {query - 1}]  # the softmax, after "
        "any mask\nrivals = torch.stack([keys @ q, scaled, weights], -1)",
    )
    stage.method(
        r"s_j = \frac{@Q{q} \cdot @K{k_j}}{\sqrt{d_k}}"
        r"\qquad \text{weight}_j = \frac{e^{s_j}}{\sum_m e^{s_m}}",
        "Orange is positive and blue is negative. A weight depends on the rivals as much as on "
        "its own score: adding one number to every score changes nothing. Click a column to "
        "follow another key.",
    )


SCENE = Scene(
    "why-this-weight",
    "Why this weight?",
    "Where does one weight come from?",
    _why_this_weight,
    [scaled_dot_product_attention, vector_terms],
    shows="q, k, their products, the score, the scaled score and the softmax",
    place=3,
    part=Part.ATTENTION,
    uses_mask=True,
    uses_layer=True,
    uses_head=True,
    attention_suffices=True,
)
