"""A pinned head beside the current one."""

from dataclasses import replace

from ....errors import InputError
from ....experiments.head_focus import top_weight, weight_moved
from ....sources.hub import NotDownloadedError
from ....stage import (
    Button,
    Change,
    Choice,
    Numbers,
    Part,
    Scene,
    Setting,
    Stage,
    settings,
    snippets,
)
from ....stage.offered import SHELF
from ....stage.reading import Reading
from ....stage.word_choice import cell_picks, chosen_token
from .figure import compare_figure

PINNED = Setting("pinned", "Pinned", "no", ("no", "yes"))


def _compare(stage: Stage, b: Choice) -> None:
    reading_b = b.read()
    query = chosen_token(stage, reading_b)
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
        ("A, pinned" if is_pinned else "A, for reference", a, reading_a),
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
            query=query - 1,
        ),
        on_cell=cell_picks(stage),
    )
    stage.takeaway(*_difference(a, reading_a, b, reading_b))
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
    name = (
        f"{choice.heads} heads, {choice.d_model} wide, {choice.positions}"
        if choice.has_knobs
        else choice.name
    )
    return f"{side}: {name}\n{weights}, layer {choice.layer}, head {choice.head}"


def _difference(a: Choice, reading_a: Reading, b: Choice, reading_b: Reading) -> tuple[str, str]:
    kinds = {
        "The other model": a.name != b.name,
        "Training": a.name == b.name and a.model.provenance != b.model.provenance,
        "The wording": reading_a.tokens != reading_b.tokens,
        "The choice of head": (a.layer, a.head) != (b.layer, b.head),
        "The mask": a.mask != b.mask,
    }
    if not (differing := [kind for kind in kinds if kinds[kind]]):
        return (
            "Nothing yet: A and B are the same.",
            "Turn a knob or change a word, and B will follow.",
        )
    cause = differing[0] if len(differing) == 1 else "Changing several things"
    caution = (
        " The head numbers of two models do not correspond." if kinds["The other model"] else ""
    )
    if len(reading_a.tokens) != len(reading_b.tokens):
        return (
            "These sentences differ in length, so compare their patterns by eye.",
            f"A word's largest weight averages **{top_weight(reading_a.weights):.2f}** in A and "
            f"**{top_weight(reading_b.weights):.2f}** in B.{caution}",
        )
    moved = weight_moved(reading_a.weights, reading_b.weights)
    how = "hardly moves" if moved < 0.1 else "moves some of" if moved < 0.5 else "moves most of"
    return (
        f"{cause} {how} this head's attention.",
        f"**{moved:.0%}** of it lies elsewhere in B than in A.{caution} To compare others, pin B, "
        "then change one thing.",
    )


SCENE = Scene(
    "compare",
    "Compare",
    "What changes when one thing does?",
    _compare,
    [top_weight, weight_moved],
    shows="A pinned head beside the current one",
    place=5,
    part=Part.ATTENTION,
    uses_mask=True,
    settings=[PINNED, *settings.SIDE_A.values()],
    uses_layer=True,
    uses_head=True,
    merges_pieces=True,
    attention_suffices=True,
)
