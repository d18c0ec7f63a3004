"""Each word's row of numbers, and the words whose rows are most alike."""

import torch

from ....experiments.neighbours import SHORTLIST, nearest_words
from ....model.embedding import WordEmbedding
from ....plot.parts import number
from ....stage import Choice, Models, Numbers, Part, Scene, Stage, settings
from ....stage.caching import weakly_cached
from ....stage.markdown import literal
from ....stage.word_choice import pick_query, token_picks
from ....tables import matrix_table
from .figure import vectors_figure

_NEIGHBOURS = 6
_nearest_words = weakly_cached(nearest_words)


def _words_into_vectors(stage: Stage, choice: Choice) -> None:
    reading = choice.read()
    word, embeddings = pick_query(stage, reading), reading.trace.embeddings[0]
    rows, cosines = _nearest_words(choice.model, reading.tokens[word - 1], _NEIGHBOURS)
    stage.chart(
        vectors_figure(
            stage.palette, matrix_table(embeddings), reading.labels, word - 1, rows, cosines
        ),
        clicks=token_picks(stage, settings.QUERY, len(reading.labels)),
    )
    answer = "Each word looks up a row of numbers, its vector"
    if len(cosines) < 2:
        stage.takeaway(
            f"{answer}. This one is not in the table, so it has no row of its own.",
            "Pick another word.",
        )
    else:
        alike = torch.cosine_similarity(embeddings, embeddings[word - 1 : word])
        others = alike[alike < 0.999]
        stage.takeaway(
            f"{answer}, and words that are used alike have rows that are alike.",
            f"The nearest to {reading.quote(word)} is {literal(cosines.index[1])}, with cosine "
            f"**{number(cosines.iloc[1])}**."
            + (
                f" The sentence's other words average {number(float(others.mean()))}."
                if len(others)
                else ""
            ),
        )
    stage.numbers = lambda: Numbers(
        {"embeddings": matrix_table(embeddings, reading.tokens)}
        | ({"nearest": cosines} if len(cosines) else {})
    )
    stage.method(
        r"\cos(x, y) = \frac{x \cdot y}{\lVert x \rVert \, \lVert y \rVert}",
        "Orange is positive and blue is negative. No one number means anything by itself: only "
        f"whole rows can be compared. The {SHORTLIST} nearest rows of the model's table are ranked "
        "by the vectors that the first layer gets.\n\nThe small models share one table, made from "
        "MiniLM's. Each adds rows for the word's ending and shape, and maps the sum to its own "
        "width. A pretrained model looks up pieces of words.",
    )


SCENE = Scene(
    "words-into-vectors",
    "Words into vectors",
    "How does a word become numbers?",
    _words_into_vectors,
    [WordEmbedding.forward, nearest_words],
    shows="Each word's row of numbers, and the rows nearest to one word's",
    place=2,
    part=Part.WORDS,
    models=Models.TRAINED,
    attention_suffices=True,
)
