"""Numbers that a person typed into a grid."""

import math
from collections.abc import Sequence

from ..errors import InputError

LARGEST = 1_000


def read_numbers(name: str, cells: Sequence[Sequence[str]]) -> list[list[float]]:
    return [
        [_number(text, f"In {name}, row {i}, column {j}") for j, text in enumerate(row, start=1)]
        for i, row in enumerate(cells, start=1)
    ]


def _number(text: str, cell: str) -> float:
    if not text.strip():
        raise InputError(f"{cell} is empty. Type a number there.")
    try:
        value = float(text.replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        value = math.nan
    if math.isnan(value):
        raise InputError(f"{cell} is not a number. Write one like 2, -1 or 0.5.")
    if abs(value) > LARGEST:
        raise InputError(f"{cell} is too large. Keep it between -{LARGEST:,} and {LARGEST:,}.")
    return value
