"""Menus that pick words from the sentence."""

from collections.abc import Iterable

from . import settings
from .reading import Reading
from .setting import Setting
from .stage import Stage


def pick_query(stage: Stage, reading: Reading) -> int:
    """Counts from 1."""
    typed = (
        (i, token.text) for i, token in enumerate(reading.view.tokens, 1) if token.word is not None
    )
    words = [index for index, text in typed if any(map(str.isalnum, text))]
    return pick_word(stage, reading, settings.QUERY, fallback=max(words, default=1))


def pick_word(stage: Stage, reading: Reading, setting: Setting[int], fallback: int) -> int:
    """Counts from 1."""
    return pick_from(stage, setting, numbered(reading.labels), fallback)


def numbered(labels: Iterable[str]) -> dict[int, str]:
    return {index: f"{index}. {label}" for index, label in enumerate(labels, start=1)}


def pick_from(stage: Stage, setting: Setting[int], names: dict[int, str], fallback: int) -> int:
    index = stage[setting] if stage[setting] in names else fallback
    stage.bar.menu(setting, names, index)
    return index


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
