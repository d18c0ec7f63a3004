"""From a query and a key to one weight."""

from ....experiments.one_weight import rival_keys, vector_terms
from ....model.attention import scaled_dot_product_attention
from ....plot.parts import number
from ....stage import Choice, Numbers, Scene, Stage, picks, settings, snippets
from ....stage.word_choice import pick_query, pick_word
from .figure import one_weight_figure


def _why_this_weight(stage: Stage, choice: Choice) -> None:
    reading = choice.read()
    query = pick_query(stage, reading)
    key = pick_word(stage, reading, settings.KEY, fallback=reading.top_key(query))
    attention = reading.trace.layers[choice.layer - 1].attention
    terms = vector_terms(attention, choice.head - 1, query - 1, key - 1)
    rivals = rival_keys(attention, choice.head - 1, query - 1)
    stage.chart(
        one_weight_figure(stage.palette, terms, rivals, reading.labels, query - 1, key - 1),
        clicks=picks(settings.KEY),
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


SCENE = Scene(
    "why-this-weight",
    "Why this weight?",
    "Where does one weight come from?",
    _why_this_weight,
    [scaled_dot_product_attention, vector_terms],
    shows="q, k, their products, the score, the scaled score and the softmax",
    place=3,
    settings=[settings.KEY, settings.QUERY],
    uses_layer=True,
    uses_head=True,
)
