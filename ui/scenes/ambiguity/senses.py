"""One word in two senses, layer by layer."""

from charts.parts import number
from charts.senses import senses_figure
from core.experiments.senses import similarity_by_layer, vectors_by_layer
from ui import controls, settings, snippets, state
from ui.models import Choice
from ui.scene import Scene
from ui.stage import Numbers, Stage

_SENTENCES = {"A": settings.SENSE_A, "B": settings.SENSE_B, "C": settings.SENSE_C}


def _two_senses(stage: Stage, choice: Choice) -> None:
    stage.bar.add(controls.text_box, settings.SENSE_WORD)
    for setting in _SENTENCES.values():
        stage.side.add(controls.text_box, setting)
    texts = {name: state.get(setting) for name, setting in _SENTENCES.items()}
    word = state.get(settings.SENSE_WORD)
    vectors = vectors_by_layer(choice.model, word, texts)
    other, same = (similarity_by_layer(vectors["A"], vectors[name]) for name in "BC")
    stage.chart(senses_figure(stage.palette, texts, vectors, {"B": other, "C": same}))

    stage.takeaway(
        f"At the input, the word in A has cosine {number(other.iloc[0])} with B's and "
        f"{number(same.iloc[0])} with C's. After the last layer it has "
        f"**{number(other.iloc[-1])}** with B's and **{number(same.iloc[-1])}** with C's, so it "
        "ends "
        + ("nearer to" if same.iloc[-1] > other.iloc[-1] + 0.005 else "no nearer to")
        + " its own sense."
    )
    stage.numbers = lambda: Numbers(
        {"with_b": other, "with_c": same},
        "from core.experiments.senses import similarity_by_layer, vectors_by_layer\n"
        f"texts = {texts}\n"
        f"vectors = vectors_by_layer({snippets.load(choice)}, {word!r}, texts)\n"
        "with_b, with_c = (similarity_by_layer(vectors['A'], vectors[name]) for name in 'BC')",
    )
    stage.method(
        r"\cos(x, y) = \frac{x \cdot y}{\lVert x \rVert \, \lVert y \rVert}",
        "A word enters as one vector, whatever it means, and attention mixes its neighbours in. "
        "Any change of context moves it, so C is the control: other words, the same sense. One "
        "such triple proves little, so try several. The small models were trained on syntax "
        "alone, and have no reason to tell senses apart. A word at another position differs at "
        "the input too.",
    )


TWO_SENSES = Scene(
    "two-senses",
    "One word, two senses",
    "When does a word get its meaning?",
    _two_senses,
    [vectors_by_layer, similarity_by_layer],
    uses_text=False,
)
