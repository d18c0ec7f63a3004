"""Other words in one place of the sentence, and how the odds swing."""

import pandas as pd
import regex

from ....experiments.attachment import judge
from ....experiments.word_swap import Swaps, swap_odds
from ....plot.parts import percent
from ....plot.words import shorten
from ....sources.sentences import FLAGSHIP_ALTERNATIVES
from ....stage import (
    Button,
    Change,
    Choice,
    Models,
    Numbers,
    Part,
    Scene,
    Setting,
    Stage,
)
from ....stage.caching import weakly_cached
from ....stage.markdown import literal
from ....stage.reading import quote, word_labels
from ....stage.word_choice import numbered, pick_word
from .figure import word_swap_figure
from .scoreboard import PAIR, TEST_PAIRS, show_scoreboard

ALTERNATIVES = Setting(
    "alternatives", "Try", ", ".join(FLAGSHIP_ALTERNATIVES), note="Words with commas between"
)

_SWING = 0.2  # the least change of odds that is called one
_swap_odds = weakly_cached(swap_odds)


def _change_one_word(stage: Stage, choice: Choice) -> None:
    if stage[PAIR]:
        stage.side.add(Button("Try your own words", "own_words", Change({PAIR: 0})))
        show_scoreboard(stage)
        return
    stage.side.add(Button("Scoreboard of pairs", "scoreboard", Change({PAIR: TEST_PAIRS[0] + 1})))
    model = choice.model
    words = model.words(choice.text)
    last = max((i for i, word in enumerate(words, 1) if any(map(str.isalpha, word))), default=1)
    place = pick_word(stage, numbered(map(shorten, words)), fallback=last) - 1
    alternatives = tuple(regex.split(r"[,;，、]", stage.bar.text_box(ALTERNATIVES)))
    swaps = _swap_odds(model, words, place, alternatives)

    def name(index: int, quoted: bool) -> str:
        if index == place:
            return "the changed word"
        return quote(words, index + 1) if quoted else f"“{shorten(words[index])}”"

    def target(head: int, quoted: bool) -> str:
        return "nothing: it is the main word" if head == swaps.word else name(head, quoted)

    rows = [_row_label(word_labels(model, change)) for change in swaps.changes]
    stage.chart(
        word_swap_figure(
            stage.palette,
            f"What does {name(swaps.word, False)} attach to?",
            rows,
            [target(head, False) for head in swaps.heads],
            swaps.odds,
        )
    )
    targets = [target(head, True) for head in swaps.heads]
    stage.takeaway(*_answer(swaps, name(swaps.word, True), targets))
    stage.numbers = lambda: Numbers(
        {"odds": pd.DataFrame(swaps.odds, swaps.changes, [words[head] for head in swaps.heads])}
    )
    stage.method(
        r"P(\text{link}) = \sum_{\text{trees with that link}} P(\text{tree})",
        "Pick a word, and type others with commas between. The first bar is the sentence as "
        "typed. *A* and *an* are mended to fit, and an alternative may bring its own: *his own "
        "eyes*. The bars follow the changed word, unless another word's link swings clearly more. "
        "\n\nThe models that ship learned from a treebank and from model-written sentences of this "
        "kind. None of those had *saw* or *astronomer* with one of the five opening words, though "
        "many were much like them. The scoreboard, in the sidebar, tests sentences that were "
        "written apart from that data.",
    )


def _row_label(labels: list[str]) -> str:
    while len(labels) > 1 and len(" ".join(labels)) > 22:
        labels = ["…" + labels[1].lstrip("…"), *labels[2:]]
    return " ".join(labels)


def _answer(swaps: Swaps, word: str, targets: list[str]) -> tuple[str, str]:
    odds = swaps.odds
    side = int((odds.max(axis=0) - odds.min(axis=0)).argmax())
    most, least = int(odds[:, side].argmax()), int(odds[:, side].argmin())
    if len(targets) == 1:
        return "One word has nothing to attach to.", "Type a longer sentence."
    if len(odds) == 1:
        side = int(odds[0].argmax())
        return (
            "Type other words to compare.",
            f"As typed, {word} attaches to {targets[side]} with odds of {percent(odds[0, side])}.",
        )
    if odds[most, side] - odds[least, side] < _SWING:
        verdict = "Not with these words: the odds move little."
    elif odds[most, side] > odds[most, 1 - side] and odds[least, side] < odds[least, 1 - side]:
        verdict = "Yes: one word changes, and the model changes its reading."
    else:
        verdict = "Partly: the odds move, but the reading stays."
    return (
        verdict,
        f"The odds that {word} attaches to {targets[side]} are "
        f"{percent(odds[most, side])} for {literal(swaps.changes[most])} and "
        f"{percent(odds[least, side])} for {literal(swaps.changes[least])}.",
    )


SCENE = Scene(
    "change-one-word",
    "Change one word",
    "Can one word tip the reading?",
    _change_one_word,
    [swap_odds, judge],
    shows="A bar for each word tried, split by where the phrase attaches",
    place=2,
    part=Part.ANSWER,
    settings=[ALTERNATIVES, PAIR],
    models=Models.PARSING,
)
