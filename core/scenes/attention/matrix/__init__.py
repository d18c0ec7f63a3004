"""One head's weights."""

from ....model.attention import scaled_dot_product_attention
from ....model.config import Intervention
from ....stage import Change, Choice, Numbers, Scene, Stage, picks, settings, snippets
from ....stage.word_choice import pick_query
from .figure import matrix_figure

_WEIGHTS_FORMULA = (
    r"\text{weights} = \mathrm{softmax}\left(\frac{@Q{Q}\,@K{K}^\top}{\sqrt{d_k}}\right)"
)


def _matrix(stage: Stage, choice: Choice) -> None:
    causal = stage.bar.buttons(settings.MASK) == "causal"
    reading = choice.read(Intervention(causal=causal))
    query = pick_query(stage, reading)
    key = reading.top_key(query)
    shares = None if reading.hidden_share is None else reading.hidden_share.tolist()
    stage.chart(
        matrix_figure(stage.palette, reading.drawn, reading.labels, query - 1, key - 1, shares),
        clicks=picks(settings.QUERY),
        on_cell=lambda row, column: Change({settings.QUERY: row}),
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


SCENE = Scene(
    "matrix",
    "Matrix",
    "What does each word look at?",
    _matrix,
    [scaled_dot_product_attention],
    shows="One head's weights, and one query's row as lines and bars",
    place=1,
    settings=[settings.QUERY, settings.MASK],
    uses_layer=True,
    uses_head=True,
    merges_pieces=True,
)
