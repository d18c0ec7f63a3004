"""The same words in reverse order, with and without positions."""

from dataclasses import replace

from ....experiments.shuffle import reverse
from ....model.config import Intervention
from ....stage import Choice, Numbers, Part, Scene, Stage, options
from ....stage.reading import word_labels
from .figure import shuffle_figure

SHUFFLED = options("shuffled", "Reverse", {"typed": "the sentence", "dog": "dog bites man"})

_ROUNDING = 1e-3  # far above single precision's error, and far below any real change


def _shuffle(stage: Stage, choice: Choice) -> None:
    if stage.bar.buttons(SHUFFLED) == "dog":
        choice = replace(choice, text="dog bites man")
    if not choice.has_knobs:
        kind, without, with_them = choice.config.positions, choice.model, choice.model
    else:
        kind = "sinusoidal" if choice.positions == "none" else choice.positions
        without, with_them = (replace(choice, positions=name).model for name in ("none", kind))
    words = with_them.words(choice.text)
    blind, aware = (
        reverse(without, words, Intervention(positions=False)),
        reverse(with_them, words),
    )
    sides = (
        (title, result.forwards, result.backwards, result.moved)
        for title, result in (
            ("No positions", blind),
            ("This model" if kind == "none" else f"{kind.title()} positions", aware),
        )
    )
    stage.chart(shuffle_figure(stage.palette, word_labels(with_them, choice.text), *sides))

    if blind.moved.max() >= _ROUNDING:
        answer = (
            "To this model it does, even without positions, because its mask shows what came "
            "earlier."
        )
    elif aware.moved.max() < _ROUNDING:
        answer = "Without positions it cannot, and here nothing tells the two orders apart."
    else:
        answer = (
            "Only through positions. Without them, attention cannot tell a sentence from its "
            "reverse."
        )
    stage.takeaway(
        answer,
        f"Reversed, a word's output moves by **{blind.moved.mean():.2f}** on average without "
        f"positions, and by **{aware.moved.mean():.2f}** with them.",
    )
    stage.numbers = lambda: Numbers(
        {
            "moved": aware.moved.set_axis(words),
            "moved without positions": blind.moved.set_axis(words),
        }
    )
    stage.method(
        r"\mathrm{Encoder}(P X) = P \; \mathrm{Encoder}(X) \quad \text{for any reordering } P",
        "Each row is one word's output vector, from the sentence and from its reverse. "
        "*Moved* is the distance between the two. Attention treats its keys as a set, so "
        "without positions *dog bites man* and *man bites dog* give each word the same vector, up "
        "to rounding. Both models have the chosen width, head count and kind of weights. A "
        "pretrained model, or your own, has its positions switched off instead.",
    )


SCENE = Scene(
    "shuffle",
    "Shuffle",
    "Does attention notice word order?",
    _shuffle,
    [reverse],
    shows="A sentence and its reverse, with and without positions",
    place=1,
    part=Part.POSITIONS,
    settings=[SHUFFLED],
)
