"""What a mark says under the pointer: its `tip`, and its `link` to the marks that it lights.

`hover.js` reads both in the browser.
"""

import base64
import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from .words import word_links

SCRIPT = Path(__file__).with_name("hover.js").read_text(encoding="utf-8")
_SMALLEST_CELL = 2  # pixels. Finer cells cannot be pointed at, so only every n-th is sent


def value_of(field: str) -> str:
    """Stands in a tip for this field of the mark. No text that is shown has these characters."""
    return f"\x01{field}\x02"


@dataclass
class GridTip:
    """All values of a matrix as one tip, so that a picture of it can be pointed at."""

    table: pd.DataFrame
    box: tuple[float, float, float, float]  # left, top, right and bottom
    name: str = ""
    rows: Sequence[str] | None = None  # words. None: the table's own, if it has any
    columns: Sequence[str] | None = None
    axes: tuple[str, str] = ("row", "column")  # what is counted where there are no words
    first: int = 1

    def __str__(self) -> str:
        left, top, right, bottom = map(float, self.box)
        down, across = (
            slice(None, None, math.ceil(_SMALLEST_CELL * count / length))
            for count, length in zip(self.table.shape, (bottom - top, right - left), strict=True)
        )
        rows, columns = (
            _words(self.rows, self.table.index),
            _words(self.columns, self.table.columns),
        )
        values = self.table.to_numpy(dtype=np.float32)[down, across]
        grid = {
            "box": {"x1": left, "y1": top, "x2": right, "y2": bottom},
            "name": self.name,
            "rows": (rows or self._counted(0))[down],
            "columns": (columns or self._counted(1))[across],
            "rowLinks": word_links(rows)[down],
            "values": base64.b64encode(values.astype("<f4").tobytes()).decode(),
        }
        return "\x03" + json.dumps(grid)

    def _counted(self, axis: int) -> list[str]:
        return [f"{self.axes[axis]} {self.first + n}" for n in range(self.table.shape[axis])]


def _words(given: Sequence[str] | None, own: pd.Index) -> list[str]:
    return list(given or (own if isinstance(own[0], str) else ()))
