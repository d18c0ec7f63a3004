"""The chosen word and key, which are the same in every scene, and their menus."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..errors import InputError
from ..text.pieces import TokenView
from . import settings
from .choice import Choice
from .reading import Reading
from .setting import Change, Setting
from .stage import Stage


def chosen_token(stage: Stage, reading: Reading) -> int:
    """The token that the viewer follows, or else the last word. Counts from 1."""
    tokens = reading.view.tokens
    starts = (i for i, t in enumerate(tokens, 1) if t.word is not None and not t.continues)
    last = max((i for i in starts if any(map(str.isalnum, tokens[i - 1].text))), default=1)
    by_token = reading.view.place_of(stage[settings.QUERY], _as_asked(stage))
    return by_token or reading.view.place_of_word(stage[settings.WORD]) or last


def chosen_key(stage: Stage, reading: Reading, query: int) -> int:
    return reading.view.place_of(stage[settings.KEY], _as_asked(stage)) or reading.top_key(query)


def chosen_word(stage: Stage) -> int:
    """The same choice among the text's words. Counts from 1, and 0 is none."""
    if stage[settings.WORD] or not stage[settings.QUERY]:
        return stage[settings.WORD]
    picked = _as_asked(stage).tokens[stage[settings.QUERY] - 1 : stage[settings.QUERY]]
    return picked[0].word + 1 if picked and picked[0].word is not None else 0


def pick_query(stage: Stage, reading: Reading) -> int:
    query = chosen_token(stage, reading)
    stage.bar.menu(settings.QUERY, numbered(reading.labels), query, as_shown(stage))
    return query


def pick_key(stage: Stage, reading: Reading, query: int) -> int:
    key = chosen_key(stage, reading, query)
    stage.bar.menu(settings.KEY, numbered(reading.labels), key, as_shown(stage))
    return key


def pick_word(stage: Stage, names: dict[int, str], fallback: int) -> int:
    word = chosen_word(stage) or fallback
    stage.bar.menu(settings.WORD, names, word if word in names else fallback)
    return word if word in names else fallback


def token_picks(stage: Stage, setting: Setting[int], count: int) -> dict[str, Change]:
    """For marks whose targets are tokens, counted from 1."""
    shown = as_shown(stage)
    return {str(index): Change({**shown, setting: index}) for index in range(1, count + 1)}


def cell_picks(stage: Stage, scene: str = "") -> Callable[[int, int], Change]:
    """A cell is a query and a key."""
    shown = as_shown(stage)
    return lambda row, column: Change(
        {**shown, settings.QUERY: row, settings.KEY: column}, scene=scene
    )


def as_shown(stage: Stage) -> dict[Setting[Any], str]:
    """Set before a token's index, so that the index means what it does in this scene."""
    return {settings.TOKENS: stage.choice.tokens, settings.SPECIAL: stage.choice.special}


def _as_asked(stage: Stage) -> TokenView:
    """The tokens that `query` and `key` count, which a scene may be unable to show."""
    if stage[settings.QUERY] or stage[settings.KEY]:
        with suppress(InputError):  # a model that is not here has no tokens
            return replace(Choice.of(stage.values, stage.host), text=stage.choice.text).token_view
    return stage.choice.token_view


def numbered(labels: Iterable[str]) -> dict[int, str]:
    return {index: f"{index}. {label}" for index, label in enumerate(labels, start=1)}


def pick_run(stage: Stage, count: int, at_once: int = 12) -> range:
    """As many of `count` tokens as a chart has room for. Counts from 0."""
    runs = {
        start + 1: range(start, min(start + at_once, count)) for start in range(0, count, at_once)
    }
    first = max(start for start in runs if start <= stage[settings.FIRST_WORD])
    if len(runs) > 1:
        names = {start: f"{start} to {run.stop}" for start, run in runs.items()}
        stage.bar.menu(settings.FIRST_WORD, names, first)
    return runs[first]
