"""A pinned head beside the current one."""

from dataclasses import replace

from ....errors import InputError
from ....experiments.head_focus import top_weight, weight_moved
from ....sources.hub import NotDownloadedError
from ....stage import Button, Change, Choice, Numbers, Scene, Setting, Stage, settings, snippets
from ....stage.offered import SHELF
from ....stage.reading import Reading
from .figure import compare_figure

PINNED = Setting("pinned", "Pinned", "no", ("no", "yes"))


def _compare(stage: Stage, b: Choice) -> None:
    reading_b = b.read()
    is_pinned = stage[PINNED] == "yes"
    side_a = settings.SIDE_A.values()
    pin = Change({**dict(zip(side_a, b.values, strict=True)), PINNED: "yes"})
    unpin = Change({setting: setting.default for setting in (*side_a, PINNED)})
    stage.bar.add(
        Button("Pin B as A", "pin", pin), Button("Unpin", "unpin", unpin, disabled=not is_pinned)
    )
    twin = replace(b, weights="untrained" if b.weights == "trained" else "trained")
    if not b.has_knobs:
        twin = replace(b, source=SHELF, weights="trained", layer=1, head=1)
    a = Choice.of(stage.values, stage.host, settings.SIDE_A) if is_pinned else twin
    try:
        reading_a = a.read()
    except NotDownloadedError:
        raise
    except InputError as error:  # only an edited link can pin a bad text
        raise InputError(f"The text pinned as A cannot be read, so unpin it. {error}") from error
    sides = (
        ("A, pinned" if is_pinned else "A, until you pin", a, reading_a),
        ("B, now", b, reading_b),
    )
    stage.chart(
        compare_figure(
            stage.palette,
            *(
                (
                    reading.drawn,
                    reading.labels,
                    _heading(side, choice),
                )
                for side, choice, reading in sides
            ),
            query=0,
        )
    )
    stage.takeaway(_difference(a, reading_a, b, reading_b))
    stage.numbers = lambda: Numbers(
        {"b": reading_b.table, "a": reading_a.table},
        f"{snippets.head(a, 'a')}\n{snippets.head(b, 'b')}",
    )
    stage.method(
        r"\text{weight that lies elsewhere} = "
        r"\frac{1}{n}\sum_{@Q{\text{query}}}\ \frac{1}{2}\sum_{@K{\text{key}}} \lvert A - B \rvert",
        "Pin the current sentence, model and head as A, then change anything: B follows the "
        "controls, on the same colour scale. Until you pin, A is B with the trained/untrained "
        f"switch flipped, or a shelf model if B is not one.\n\nA is **{a.name}**, "
        f"{a.model.provenance}.",
    )


def _heading(side: str, choice: Choice) -> str:
    weights = "trained" if choice.is_trained else f"untrained (seed {choice.seed})"
    return f"{side}: {choice.name}\n{weights}, layer {choice.layer}, head {choice.head}"


def _difference(a: Choice, reading_a: Reading, b: Choice, reading_b: Reading) -> str:
    same_model = (a.name, a.model.provenance) == (b.name, b.model.provenance)
    same_words = reading_a.tokens == reading_b.tokens
    if same_model and same_words and (a.layer, a.head) == (b.layer, b.head):
        return "A and B are the same. Turn a knob or change the sentence, and B will follow."
    text = (
        f"A word's largest weight averages **{top_weight(reading_a.weights):.2f}** in A and "
        f"**{top_weight(reading_b.weights):.2f}** in B"
    )
    if same_words:
        moved = weight_moved(reading_a.weights, reading_b.weights)
        text += f"; {moved:.0%} of the weight lies elsewhere"
    caution = " These are two separate models, so their head numbers do not correspond."
    return f"{text}." + caution * (not same_model)


SCENE = Scene(
    "compare",
    "Compare",
    "What changes when one thing does?",
    _compare,
    [top_weight, weight_moved],
    shows="A pinned head beside the current one",
    place=4,
    settings=[PINNED, *settings.SIDE_A.values()],
    uses_layer=True,
    uses_head=True,
    merges_pieces=True,
)
