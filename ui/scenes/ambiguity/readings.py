"""The two best trees of a sentence, with their odds."""

import pandas as pd

from charts.parts import chance
from charts.readings import readings_figure
from core.experiments.calibration import EDGES, bin_of
from core.experiments.readings import LONGEST_EXACT, log_sum_over_trees, two_readings
from core.sources.analyses import is_recorded
from ui import settings, snippets, state
from ui.doubt import arcs_of, arcs_table, offer_gallery, pick_readings, quote_head
from ui.measured import can_measure, caveat, measured, upload_box
from ui.models import Choice
from ui.reading import quote, word_labels
from ui.scene import Scene
from ui.stage import Numbers, Stage


def _two_readings(stage: Stage, choice: Choice) -> None:
    offer_gallery(stage, choice.text)
    model = choice.model
    words = model.words(choice.text)
    readings = pick_readings(stage, model, words)
    if not is_recorded(model):
        stage.side.add(upload_box)
    record = measured(choice, "calibration") if can_measure(choice) else {}
    calibration = {kind: pd.DataFrame(bins) for kind, bins in record.items()}
    trees = list(zip(readings.trees, readings.probabilities, strict=True))
    labels = word_labels(model, choice.text)
    stage.chart(
        readings_figure(stage.palette, labels, readings.word, trees, readings.doubt, calibration),
        on_click=lambda mark: state.put(settings.WORD, int(mark["target"])),
    )

    if len(words) == 1:
        stage.takeaway(f"{quote(words, 1)} alone has 1 tree, so there is nothing to decide.")
    else:
        first, second = (quote_head(words, readings.word, head) for head in readings.heads)
        sure = 1 - readings.doubt[readings.word]
        stage.takeaway(
            f"{quote(words, readings.word + 1)} hangs on {first} in the best tree, and on "
            f"{second} in the next that differs there. The parser gives the first head "
            f"**{chance(sure)}**. " + _track_record(calibration.get("words"), sure)
        )
    stage.numbers = lambda: Numbers(
        {
            "arcs": arcs_table(words, arcs_of(model, words, frozenset())),
            "tree probabilities": readings.probabilities,
            "doubt": pd.Series(readings.doubt, words),
        }
        | {f"calibration of {kind}": bins for kind, bins in calibration.items()},
        snippets.parse(choice),
    )
    stage.method(
        r"P(\text{tree}) = \frac{\prod_w p(\text{head of } w)}"
        r"{\sum_{\text{trees}} \prod_w p(\text{head of } w)}",
        "Click a word to ask about it, or pick from the gallery, which is model-written. Arcs "
        "follow Universal Dependencies, where a phrase hangs by its noun and not by its "
        "preposition. A head's probability adds up all the trees that have it. The two trees need "
        "not share all the probability: there are many others.\n\nThe curves are recorded on the "
        f"treebank's dev split, and those for trees on sentences of up to {LONGEST_EXACT} words. "
        "A curve below the dashed line is overconfident. Sentences written to be ambiguous are "
        "harder than the treebank's, so trust it less there. In a longer text, the second tree "
        "changes the word that is most in doubt." + caveat(choice),
    )


def _track_record(bins: pd.DataFrame | None, probability: float) -> str:
    if bins is None:
        return "Upload a CoNLL-U file to see how far that can be trusted."
    index = bin_of(probability)
    low, high = (0, *EDGES, 1)[index : index + 2]
    right = bins[bins["bin"] == index]["right"]
    if right.empty:
        return f"On dev it never said {low} to {high}."
    wrong = 1 - right.iloc[0]
    return f"On dev, when it said {low} to {high}, it was wrong **{wrong:.1%}** of the time."


TWO_READINGS = Scene(
    "two-readings",
    "Two readings",
    "Who has the telescope?",
    _two_readings,
    [two_readings, log_sum_over_trees],
    models="trained",
)
