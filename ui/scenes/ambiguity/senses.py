"""One word in two senses, layer by layer."""

from charts.parts import number
from charts.senses import senses_figure
from core.experiments.senses import similarity_by_layer, vectors_by_layer
from ui import controls, settings, snippets, state
from ui.download import download_button
from ui.models import Choice
from ui.offered import OFFERED, SHELF, SMALLEST_PRETRAINED
from ui.scene import Scene
from ui.stage import Numbers, Stage

_CLEAR_GAP = 0.02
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

    cosines = (
        f"After the last layer, A's word has cosine {number(same.iloc[-1])} with C's, in the same "
        f"sense, and {number(other.iloc[-1])} with B's."
    )
    if choice.source == SHELF:
        verdict = "The small models are too small to tell senses apart reliably: get MiniLM."
        stage.bar.add(download_button, OFFERED[SMALLEST_PRETRAINED], "MiniLM")
    elif same.iloc[-1] > other.iloc[-1] + _CLEAR_GAP:
        verdict = "Layer by layer: context draws the word towards its own sense."
    else:
        verdict = "Not here: the word ends no clearly nearer to its own sense than to the other."
    stage.takeaway(f"**{verdict}** {cosines}")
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
        "such triple proves little, so try several. The small models only learned to link "
        "words, so this scene uses MiniLM once that is fetched. A word at another position "
        "differs at the input too.",
    )


TWO_SENSES = Scene(
    "two-senses",
    "One word, two senses",
    "When does a word get its meaning?",
    _two_senses,
    [vectors_by_layer, similarity_by_layer],
    models="large",
    uses_text=False,
)
