"""A screen to take away: its link, its numbers as CSV, and the words that go with its picture."""

import io
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

import numpy as np
import pandas as pd

from core.tables import write_csv

from . import settings, state
from .markdown import plain
from .model_line import model_line
from .scene import Scene
from .stage import Numbers, Stage


def screen_values(stage: Stage) -> dict[str, Any]:
    """The settings that restore this screen, less those at their default."""
    left_out = [setting.name for setting in settings.OF_THE_LESSON]
    values = state.changed_values() | stage.in_link
    return {name: value for name, value in values.items() if name not in left_out}


def path_to(page: str, scene: str, values: Mapping[str, Any]) -> str:
    kept = {name: value for name, value in values.items() if state.fits_in_url(value)}
    return f"{page}?{urlencode({'scene': scene, **kept}, safe=',', errors='replace')}"


def provenance(scene: Scene, stage: Stage) -> str:
    """Where the numbers come from, in one line."""
    if stage.source and not stage.model_line:
        return plain(stage.source)
    lines = model_line(scene, stage).split("\n")
    return plain(". ".join(map(str.strip, lines)) if stage.model_line else lines[0])


def selection(scene: Scene, stage: Stage) -> str:
    choice = stage.choice
    parts = [f"layer {choice.layer}"] * scene.uses_layer + [f"head {choice.head}"] * scene.uses_head
    parts += [
        f"{setting.label}: {value}" for setting, value in stage.bar.chosen + stage.side.chosen
    ]
    return "; ".join(parts + [f"{name} {value}" for name, value in stage.in_link.items()])


def as_csv(scene: Scene, stage: Stage, numbers: Numbers) -> bytes:
    """A row for each number. Indices count from 1, and tell repeated words apart."""
    parts = []
    for name, given in numbers.tables.items():
        table = pd.DataFrame(given)
        row, column = np.indices(table.shape).reshape(2, -1)
        cells = {
            "table": name,
            "row_index": row + 1,
            "row": _names(table.index)[row],
            "column_index": column + 1,
            "column": _names(table.columns)[column],
            "value": table.to_numpy(dtype=float).ravel(),
        }
        parts.append(pd.DataFrame(cells))
    text = io.StringIO()
    context = {"selection": selection(scene, stage), "model": provenance(scene, stage)}
    write_csv(pd.concat(parts).assign(**context), text)
    return text.getvalue().encode("utf-8-sig")  # the mark makes Excel read any script


def _names(labels: pd.Index) -> np.ndarray:
    """Empty for an axis that only counts."""
    is_count = isinstance(labels, pd.RangeIndex) and labels.name is None and labels.start == 0
    return np.array(["" if is_count else _joined(label) for label in labels], dtype=object)


def _joined(label: object) -> str:
    return ", ".join(map(str, label)) if isinstance(label, tuple) else str(label)
