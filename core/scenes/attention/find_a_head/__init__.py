"""A search through all heads for one that links two words."""

from dataclasses import replace

import numpy as np
import pandas as pd
from torch import Tensor

from ....errors import InputError
from ....experiments.head_search import link_strength, swing
from ....model.config import MAX_TOKENS
from ....sources import hub
from ....stage import Button, Change, Choice, Fetch, Numbers, Part, Scene, Setting, Stage, settings
from ....stage.offered import BERT, OFFERED
from ....stage.reading import Reading
from ....stage.word_choice import as_shown, chosen_key, numbered, pick_query
from ....tables import all_weights
from .figure import Row, search_figure

OTHER = Setting("other", "A second sentence, one word changed", "")
RIVAL = Setting(
    "rival", "There, it should look at", 0, range(MAX_TOKENS + 1), note="A token's position"
)
_TIRED = "The animal didn't cross the street because it was too tired"
_IT, _ANIMAL, _STREET = 9, 2, 7  # among its words
_STRONG, _CLEAR = 0.3, 0.05  # a weight that counts as a link, and a lead that counts as one


def _find_a_head(stage: Stage, choice: Choice) -> None:
    other = stage.side.text_box(OTHER).strip()
    stage.side.add(Button("Example: what is “it”?", "preset", _preset()))
    reading = choice.read()
    query = pick_query(stage, reading)
    key = chosen_key(stage, reading, query) if stage[settings.KEY] else _far_word(reading, query)
    stage.bar.menu(settings.KEY, numbered(reading.labels), key, as_shown(stage))
    if other:
        marks, title, rows = _swings(stage, choice, reading, other, query, key)
    else:
        weights = _weights(reading)
        marks = link_strength(weights, query - 1, key - 1)
        title = f"Weight on “{reading.labels[key - 1]}”, in each head"
        rows = [(reading, weights[:, :, query - 1], [key])]
    layer, head = (int(index) for index in np.unravel_index(int(marks.argmax()), marks.shape))
    colours = stage.palette.blue, stage.palette.orange
    drawn = [
        Row(
            each.labels,
            row[layer, head].numpy(),
            dict(zip((k - 1 for k in keys), colours, strict=False)),
        )
        for each, row, keys in rows
    ]
    table, picked = (
        pd.DataFrame(marks.numpy()),
        {**as_shown(stage), settings.QUERY: query, settings.KEY: key},
    )
    stage.chart(
        search_figure(stage.palette, table, title, (layer, head), drawn, reading.labels[query - 1]),
        on_cell=lambda row, column: Change(
            {**picked, settings.LAYER: row, settings.HEAD: column}, scene="matrix"
        ),
    )

    best, word = f"layer {layer + 1}, head {head + 1}", reading.quote(query)
    found = f"The best of {marks.numel()} heads, picked after looking, is {best}"
    if not other:
        is_found = marks.max() >= _STRONG
        answer = "Yes: some head links them." if is_found else "No: no head links them strongly."
        evidence = f"{found}. There {word} gives **{marks.max():.2f}** to {reading.quote(key)}."
    elif marks.max() >= _CLEAR:
        rival = rows[1][0].quote(rows[1][2][1])
        answer = (
            f"Yes: in one head, {word} swings from {reading.quote(key)} to {rival} when the word "
            "changes."
        )
        evidence = f"{found}. Among so many, one may do so by chance."
    else:
        answer, evidence = (
            "No: no head of this model swings clearly from the one word to the other.",
            f"{found}.",
        )
        if choice.has_knobs and not hub.is_at_hand(OFFERED[BERT]):
            stage.side.add(Fetch(OFFERED[BERT], "BERT, a larger model"))
    stage.takeaway(answer, evidence)
    stage.numbers = lambda: Numbers({"marks": table})
    stage.method(
        r"\text{swing} = \min(A_{\text{key}} - A_{\text{rival}},\ B_{\text{rival}} - "
        r"B_{\text{key}})",
        f"With one sentence, each head is ranked by one weight, and {_STRONG} or more counts as a "
        "link. With two, it is ranked by its swing: the key must lead in the first sentence and "
        f"the rival in the second, each by {_CLEAR} or more. Click a head to open it.\n\nA search "
        "through many heads finds some pattern even in noise, so try the winner on other "
        "sentences.",
    )


def _weights(reading: Reading) -> Tensor:
    return reading.view.of(all_weights(reading.trace))


def _far_word(reading: Reading, query: int) -> int:
    """The longest other word, which is seldom a neighbour that some head follows anyway."""
    tokens = reading.view.tokens
    others = [
        i
        for i, t in enumerate(tokens, 1)
        if t.word is not None and t.word != tokens[query - 1].word
    ]
    return max(others, key=lambda index: len(tokens[index - 1].text), default=query)


def _swings(
    stage: Stage, choice: Choice, first: Reading, other: str, query: int, key: int
) -> tuple[Tensor, str, list[tuple[Reading, Tensor, list[int]]]]:
    if len(choice.model.words(other)) != len(choice.model.words(choice.text)):
        raise InputError(
            "The second sentence must have as many words as the first. Change it, or empty its box."
        )
    second = replace(choice, text=other).read()
    rival = stage[RIVAL] if 0 < stage[RIVAL] <= len(first.labels) else _far_word(first, key)
    stage.side.menu(RIVAL, numbered(first.labels), rival)
    rows = []
    for reading in (first, second):
        asker, *keys = (
            reading.view.place_of(index, first.view) or 1 for index in (query, key, rival)
        )
        rows.append((reading, _weights(reading)[:, :, asker - 1], keys))
    pairs = (row[..., [index - 1 for index in keys]] for _, row, keys in rows)
    return swing(*pairs), "How far each head swings", rows


def _preset() -> Change:
    """With BERT if that is here. Words are shown whole, so that the positions hold in any model."""
    model = {settings.MODEL: BERT} if hub.is_at_hand(OFFERED[BERT]) else {}
    text = {settings.TEXT: _TIRED, OTHER: _TIRED.replace("tired", "wide")}
    view = {settings.TOKENS: "words", settings.SPECIAL: "hidden", settings.MASK: "none"}
    places = {settings.QUERY: _IT, settings.KEY: _ANIMAL, RIVAL: _STREET}
    return Change({**model, **text, **view, **places})


SCENE = Scene(
    "find-a-head",
    "Find a head",
    "Does any head link these two?",
    _find_a_head,
    [link_strength, swing],
    shows="Every head ranked by how it links two words, and the best one's row",
    place=4,
    part=Part.ATTENTION,
    settings=[OTHER, RIVAL],
    uses_mask=True,
    merges_pieces=True,
    attention_suffices=True,
)
