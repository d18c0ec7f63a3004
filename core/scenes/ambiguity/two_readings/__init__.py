"""The two likeliest readings of a sentence, in words and as trees."""

from collections.abc import Callable, Sequence

import pandas as pd

from ....experiments.calibration import EDGES, bin_of
from ....experiments.paraphrase import paraphrase, phrase_of
from ....experiments.readings import LONGEST_EXACT, Readings, log_sum_over_trees, two_readings
from ....plot.parts import percent
from ....plot.words import shorten
from ....sources.analyses import is_recorded
from ....stage import (
    Choice,
    FileBox,
    Models,
    Numbers,
    Part,
    Scene,
    Stage,
    options,
    picks,
    settings,
    snippets,
)
from ....stage.doubt import (
    arcs_of,
    arcs_table,
    gallery_entry,
    offer_gallery,
    pick_readings,
    spoken,
)
from ....stage.examples import FLAGSHIP
from ....stage.markdown import literal
from ....stage.measured import caveat, measured
from ....stage.reading import word_labels
from .figure import (
    DrawnReading,
    calibration_figure,
    readings_figure,
)

READINGS_VIEW = options("readings_view", "Show", {"trees": "readings", "trust": "trust"})

FAINTEST_READING = 0.02
_TRUSTY = 0.08  # the mean gap between how sure it is and how often it is right
_EVEN, _NO_CONTEST = 0.1, 0.15  # a gap between the readings' odds; the lesser one's odds


def _two_readings(stage: Stage, choice: Choice) -> None:
    offer_gallery(stage)
    model = choice.model
    words = model.words(choice.text)
    readings = pick_readings(stage, model, words)
    if readings.odds[-1] < FAINTEST_READING:
        readings = readings.first_only()
    phrase = spoken(words, phrase_of(readings.word, readings.trees))
    if (" ".join(words), words[readings.word]) != (FLAGSHIP, "telescope"):
        stage.ask("What does {} go with?", phrase)

    calibration = {}
    if stage.side.buttons(READINGS_VIEW) == "trust":
        calibration = _show_trust(stage, choice, readings.odds[0])
    else:
        drawn = [
            DrawnReading(tree, odds, f"“{phrase}” {_in_words(words, tree, readings.word, str)}")
            for tree, odds in zip(readings.trees, readings.odds, strict=True)
        ]
        stage.chart(
            readings_figure(stage.palette, word_labels(model, choice.text), readings.word, drawn),
            clicks=picks(settings.WORD),
        )
        answer, evidence = _answer(words, readings, phrase)
        stage.takeaway(answer, evidence + _gallery_caption(words, readings))
    stage.numbers = lambda: Numbers(
        {
            "arcs": arcs_table(words, arcs_of(model, words, frozenset())),
            "readings": readings.odds,
            "tree probabilities": readings.probabilities,
            "doubt": pd.Series(readings.doubt, words),
        }
        | {f"calibration of {kind}": bins for kind, bins in calibration.items()},
        snippets.parse(choice),
    )
    stage.method(
        r"P(\text{tree}) = \frac{\prod_w p(\text{link of } w)}"
        r"{\sum_{\text{trees}} \prod_w p(\text{link of } w)}",
        "Click a word to ask about it, or pick from the gallery, which is model-written. Each "
        "word points at the word that it attaches to. As in Universal Dependencies, a phrase "
        "hangs by its noun and not by its preposition. A reading's odds add up all the trees "
        "that have its link, and the likeliest of those is drawn. Two readings need not add up "
        f"to 100%, and one under {FAINTEST_READING:.0%} is not drawn. The wording is made from "
        "the tree by a few rules.\n\nThe models that ship were taught even odds for many "
        "ambiguous sentences, but saw none of the gallery's. "
        "The curve under *trust* is recorded on the "
        "treebank's dev split, on which their odds were also calibrated. Its whole trees are of "
        f"up to {LONGEST_EXACT} words. In a longer text, the second reading changes the word that "
        "is most in doubt." + caveat(choice),
    )


def _in_words(
    words: Sequence[str], tree: Sequence[int], word: int, quoted: Callable[[str], str]
) -> str:
    """`quoted` is given the sentence's own words."""
    said = paraphrase(words, tree, word)
    own = " ".join(map(shorten, (*said.lead, said.head)))
    if [each.lower() for each in words].count(said.head.lower()) > 1:
        own += f" (word {tree[word] + 1})"
    return f"{said.link} {quoted(own)}" if own else said.link


def _answer(words: Sequence[str], readings: Readings, phrase: str) -> tuple[str, str]:
    if len(words) == 1:
        return "One word has one reading, so there is nothing to decide.", "Type a longer sentence."
    first, *second = (_in_words(words, tree, readings.word, literal) for tree in readings.trees)
    odds = [percent(each) for each in readings.odds]
    kind = "phrase" if " " in phrase else "word"
    if not second:
        return "The model sees only one reading.", f"The {kind} {first} (**{odds[0]}**)."
    if readings.odds[1] < _NO_CONTEST:
        verdict = "The model is fairly sure." if readings.odds[0] > 0.7 else "The model is unsure."
    elif abs(readings.odds[0] - readings.odds[1]) < _EVEN:
        verdict = "It could be either: both readings are grammatical, and the model is torn."
    else:
        verdict = "It could be either: the model weighs both readings, and leans one way."
    return verdict, f"The {kind} {first} (**{odds[0]}**), or {second[0]} (**{odds[1]}**)."


def _gallery_caption(words: Sequence[str], readings: Readings) -> str:
    entry = gallery_entry(words)
    if not entry or entry.fork.word != readings.word:
        return ""
    named = {entry.fork.far: entry.far_reading, entry.fork.near: entry.near_reading}
    if missed := [reading for head, reading in named.items() if head not in readings.heads]:
        count = "one" if len(missed) == 1 else "both"
        return f" A reader sees two, and **the model misses {count}**: {', or '.join(missed)}."
    return " That is: {}, or {}.".format(*(named[head] for head in readings.heads))


def _show_trust(stage: Stage, choice: Choice, odds: float) -> dict[str, pd.DataFrame]:
    if not is_recorded(choice.model):
        stage.side.add(FileBox.TREEBANK)
    calibration = {k: pd.DataFrame(bins) for k, bins in measured(choice, "calibration").items()}
    stage.ask("Can its odds be trusted?")
    stage.chart(calibration_figure(stage.palette, calibration))
    bins, index = calibration["words"], bin_of(odds)
    low, high = (0, *EDGES, 1)[index : index + 2]
    right = bins[bins["bin"] == index]["right"]
    so_sure = f"{low:.0%} to {high:.0%} sure of a link"
    record = (
        f"it was never {so_sure}"
        if right.empty
        else f"when it was {so_sure}, it was right **{percent(right.iloc[0])}** of the time"
    )
    gap = (bins["said"] - bins["right"]).abs().mean()
    stage.takeaway(
        "Mostly: it is right about as often as it says."
        if gap < _TRUSTY
        else "Only roughly: how sure it says it is can be well off.",
        f"On other sentences, {record}.",
    )
    return calibration


SCENE = Scene(
    "two-readings",
    "Two readings",
    "Who has the telescope?",
    _two_readings,
    [two_readings, log_sum_over_trees],
    shows="The likeliest readings as trees over the sentence, each with its odds",
    place=1,
    part=Part.ANSWER,
    settings=[READINGS_VIEW],
    models=Models.PARSING,
)
