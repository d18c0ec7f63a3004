"""A pinned head beside the current one."""

from dataclasses import astuple, replace

import streamlit as st

import core
from charts.matrix import compare_figure
from core.experiments.head_focus import top_weight, weight_moved
from core.sources.hub import NotDownloadedError
from core.tables import weights_table
from ui import settings, snippets, state
from ui.models import Choice, chosen
from ui.offered import SHELF
from ui.reading import Reading
from ui.scene import Scene
from ui.stage import Numbers, Stage


def _compare(stage: Stage, b: Choice) -> None:
    reading_b = b.read()
    is_pinned = state.get(settings.PINNED) == "yes"
    stage.bar.add(st.button, "Pin B as A", key="pin", on_click=_pin, args=(b,))
    stage.bar.add(st.button, "Unpin", key="unpin", on_click=_unpin, disabled=not is_pinned)
    twin = replace(b, weights="untrained" if b.weights == "trained" else "trained")
    if b.is_fixed:
        twin = replace(b, source=SHELF, weights="trained", layer=1, head=1)
    a = chosen(settings.SIDE_A.values()) if is_pinned else twin
    try:
        reading_a = a.read()
    except NotDownloadedError:
        raise
    except core.InputError as error:  # only an edited link can pin a bad text
        raise core.InputError(
            f"The text pinned as A cannot be read, so unpin it. {error}"
        ) from error
    sides = (
        ("A, pinned" if is_pinned else "A, until you pin", a, reading_a),
        ("B, now", b, reading_b),
    )
    stage.chart(
        compare_figure(
            stage.palette,
            *(
                (
                    weights_table(reading.tokens, reading.weights),
                    reading.labels,
                    _heading(side, choice),
                )
                for side, choice, reading in sides
            ),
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


def _pin(choice: Choice) -> None:
    for setting, value in zip(settings.SIDE_A.values(), astuple(choice), strict=True):
        state.put(setting, value)
    state.put(settings.PINNED, "yes")


def _unpin() -> None:
    for setting in (*settings.SIDE_A.values(), settings.PINNED):
        state.put(setting, setting.default)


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


COMPARE = Scene(
    "compare",
    "Compare",
    "What changes when one thing does?",
    _compare,
    [top_weight, weight_moved],
    uses_layer=True,
    uses_head=True,
    merges_pieces=True,
)
