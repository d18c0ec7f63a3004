"""What was measured of each model on the treebank. `python cli.py analyse` writes it."""

from functools import cache
from pathlib import Path
from typing import Any

from ..errors import InputError
from .model import Model
from .shelf_files import read_json
from .top_parsers import short_name

SHIPPED_ANALYSES = Path(__file__).resolve().parents[1] / "data" / "analyses"


def analysis_path(folder: Path, name: str) -> Path:
    return folder / f"{short_name(name)}.json"


def analysis_of(model: Model) -> dict[str, Any]:
    """Found by the weights, so that a copy in a folder has the original's, and a namesake none."""
    name = model.provenance.known_as
    if name is None or name not in analyses():
        raise InputError(f"Nothing has been recorded for {short_name(model.name)} on the treebank.")
    return analyses()[name]


@cache
def analyses() -> dict[str, dict[str, Any]]:
    stored = (read_json(path) for path in sorted(SHIPPED_ANALYSES.glob("*.json")))
    return {analysis["model"]: analysis for analysis in stored}
