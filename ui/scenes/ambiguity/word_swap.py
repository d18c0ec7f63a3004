"""Other words in one place of the sentence, and how the odds swing."""

import pandas as pd
import regex
import streamlit as st

from charts.parts import percent
from charts.word_swap import word_swap_figure
from charts.words import shorten
from core.experiments.attachment import judge
from core.experiments.word_swap import Swaps, swap_odds
from ui import controls, settings, snippets, state
from ui.markdown import literal
from ui.models import Choice
from ui.own_models import weakly_cached
from ui.reading import quote, word_labels
from ui.scene import Scene
from ui.stage import Numbers, Stage
from ui.word_choice import numbered, pick_from

from .scoreboard import TEST_PAIRS, show_scoreboard

_SWING = 0.2  # the least change of odds that is called one
_swap_odds = weakly_cached(swap_odds)


def _change_one_word(stage: Stage, choice: Choice) -> None:
    if state.get(settings.PAIR):
        stage.side.add(_open_pair, "Try your own words", "own_words", 0)
        show_scoreboard(stage)
        return
    stage.side.add(_open_pair, "Scoreboard of pairs", "scoreboard", TEST_PAIRS[0] + 1)
    model = choice.model
    words = model.words(choice.text)
    last = max((i for i, word in enumerate(words, 1) if any(map(str.isalpha, word))), default=1)
    place = pick_from(stage, settings.WORD, numbered(map(shorten, words)), fallback=last) - 1
    stage.bar.add(controls.text_box, settings.ALTERNATIVES, width=330)
    alternatives = tuple(regex.split(r"[,;，、]", state.get(settings.ALTERNATIVES)))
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
    stage.takeaway(_answer(swaps, name(swaps.word, True), targets))
    stage.numbers = lambda: Numbers(
        {"odds": pd.DataFrame(swaps.odds, swaps.changes, [words[head] for head in swaps.heads])},
        "from core.experiments.word_swap import swap_odds\n"
        f"model = {snippets.load(choice)}\n"
        f"odds = swap_odds(model, {list(words)}, {place}, {list(alternatives)}).odds",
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


def _open_pair(label: str, key: str, pair: int) -> None:
    st.button(label, key=key, on_click=state.put, args=(settings.PAIR, pair), width="stretch")


def _row_label(labels: list[str]) -> str:
    while len(labels) > 1 and len(" ".join(labels)) > 22:
        labels = ["…" + labels[1].lstrip("…"), *labels[2:]]
    return " ".join(labels)


def _answer(swaps: Swaps, word: str, targets: list[str]) -> str:
    odds = swaps.odds
    side = int((odds.max(axis=0) - odds.min(axis=0)).argmax())
    most, least = int(odds[:, side].argmax()), int(odds[:, side].argmin())
    if len(targets) == 1:
        return "**1 word has nothing to attach to.** Type a longer sentence."
    if len(odds) == 1:
        side = int(odds[0].argmax())
        return (
            f"**Type other words to compare.** As typed, {word} attaches to {targets[side]} with "
            f"odds of {percent(odds[0, side])}."
        )
    if odds[most, side] - odds[least, side] < _SWING:
        verdict = "Not with these words: the odds move little."
    elif odds[most, side] > odds[most, 1 - side] and odds[least, side] < odds[least, 1 - side]:
        verdict = "Yes: one word changes, and the model changes its reading."
    else:
        verdict = "Partly: the odds move, but the reading stays."
    return (
        f"**{verdict}** The odds that {word} attaches to {targets[side]} are "
        f"{percent(odds[most, side])} for {literal(swaps.changes[most])} and "
        f"{percent(odds[least, side])} for {literal(swaps.changes[least])}."
    )


CHANGE_ONE_WORD = Scene(
    "change-one-word",
    "Change one word",
    "Does the word decide?",
    _change_one_word,
    [swap_odds, judge],
    models="trained",
)
