"""A View while its scene fills it, with what the scene may read."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ..plot.figure import Figure
from . import settings
from .choice import Choice
from .host import Host
from .markdown import literal
from .setting import Change, Clicks, Setting, Value
from .sheet import Sheet
from .view import View


@dataclass(kw_only=True)
class Stage(View):
    host: Host
    choice: Choice
    declared: Collection[Setting[Any]]
    source: str  # where the numbers come from, if not from the chosen model

    def __getitem__(self, setting: Setting[Value]) -> Value:
        assert setting in self.declared or setting in settings.EVERYWHERE, (
            f"{self.name} must list {setting.name} in its settings"
        )
        return setting.within(self.values)

    def sheet(
        self,
        name: str,
        setting: Setting[str],
        start: pd.DataFrame,
        rows: range | None = None,
        columns: range | None = None,
        has_words: bool = False,
        follows_start: bool = False,
    ) -> Sheet:
        return Sheet(name, setting, self[setting], start, rows, columns, has_words, follows_start)

    def ask(self, question: str, *quoted: str) -> None:
        """Each {} in the question stands for some of the viewer's own words."""
        self.question = question.format(*(f"“{words}”" for words in quoted))
        self.heading = question.format(*map(literal, quoted))

    def chart(
        self,
        figure: Figure,
        clicks: Mapping[str, Change] | None = None,
        on_cell: Callable[[int, int], Change] | None = None,
    ) -> None:
        self.figure, self.clicks = figure, Clicks(clicks or {}, on_cell)

    def takeaway(self, answer: str, evidence: str = "", working: str = "") -> None:
        self.answer, self.evidence, self.working = answer, evidence, self.coloured(working)

    def method(self, formula: str, text: str) -> None:
        self.formula, self.explanation = self.coloured(formula), text

    def coloured(self, formula: str) -> str:
        """Gives `@Q{...}`, `@K{...}` and `@V{...}` the colours of query, key and value."""
        for role, colour in self.palette.roles.items():
            formula = formula.replace(f"@{role}", rf"\textcolor{{{colour}}}")
        return formula
