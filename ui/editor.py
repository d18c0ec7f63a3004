"""An editable grid of numbers, kept in one setting as typed.

Streamlit's data editor is too small for a projector, adds no columns, and drops a bad cell without
saying why.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

import pandas as pd
import streamlit as st

import core
from charts.words import shorten
from core.cells import read_numbers

from . import state
from .settings import Setting

Cells = list[list[str]]
_SCRIPT = Path(__file__).with_name("editor.js").read_text(encoding="utf-8")
_LONGEST_CELL = 40


@dataclass(frozen=True)
class Sheet:
    name: str
    setting: Setting[str]
    start: pd.DataFrame
    rows: range | None = None  # the sizes allowed. None: as many as `start` has
    columns: range | None = None
    has_words: bool = False  # each row's word can be edited too
    follows_start: bool = False  # edits take zeros, or are cut, to keep the size that `start` has

    def numbers(self) -> pd.DataFrame:
        cells, stored = self.cells(), _decode(state.get(self.setting))
        if stored and not self.follows_start and _shape(stored) != _shape(cells):
            raise core.InputError(
                f"This link gives {self.name} a size that it cannot have. Reset it."
            )
        numbers = read_numbers(self.name, [row[self.has_words :] for row in cells])
        if self.has_words:
            words = [shorten(row[0].strip()) or f"w{i}" for i, row in enumerate(cells, start=1)]
            return pd.DataFrame(numbers, index=words)
        return pd.DataFrame(numbers, index=self.start.index)

    def cells(self) -> Cells:
        stored = _decode(state.get(self.setting)) or [
            [str(word)] * self.has_words + [f"{value:g}" for value in row]
            for word, row in zip(self.start.index, self.start.to_numpy(), strict=True)
        ]
        (rows, columns), (height, width) = self._limits(), _shape(stored)
        height = min(max(height, rows[0]), rows[1])
        width = min(max(width - self.has_words, columns[0]), columns[1]) + self.has_words
        filler = "0" if self.follows_start else ""
        return [(row + [filler] * width)[:width] for row in (stored + [[]] * height)[:height]]

    def show(self) -> None:
        key = f"sheet_{self.setting.name}"
        rows, columns = self._limits()
        names = [name for name in self.start.index if isinstance(name, str)]
        st.components.v2.component("sheet", js=_SCRIPT, isolate_styles=False)(
            key=key,
            data={
                "name": self.name,
                "cells": self.cells(),
                "row_names": names,
                "has_words": int(self.has_words),
                "rows": rows,
                "columns": columns,
                "longest": _LONGEST_CELL,
            },
            on_edited_change=lambda: self._store(st.session_state[key]["edited"]),
            on_reset_change=lambda: state.put(self.setting, ""),
        )

    def _store(self, cells: Cells | None) -> None:
        if cells:
            state.put(self.setting, _encode(cells))

    def _limits(self) -> list[tuple[int, int]]:
        return [
            (sizes[0], sizes[-1]) if sizes else (size, size)
            for sizes, size in zip((self.rows, self.columns), self.start.shape, strict=True)
        ]


def _shape(cells: Cells) -> tuple[int, int]:
    return len(cells), max(map(len, cells))


def _encode(cells: Sequence[Sequence[str]]) -> str:
    def escaped(cell: str) -> str:
        return re.sub("[%,;]", lambda sign: quote(sign[0]), cell)

    # One empty cell must not read as "no edits".
    return ";".join(",".join(map(escaped, row)) for row in cells) or " "


def _decode(text: str) -> Cells:
    rows = text.split(";") if text else []
    return [[unquote(cell)[:_LONGEST_CELL] for cell in row.split(",")] for row in rows]
