"""What was measured of each model on the treebank. `python cli.py analyse` writes it."""

from functools import cache
from pathlib import Path
from typing import Any

from .model import Model
from .shelf_files import read_json
from .top_parsers import short_name

SHIPPED_ANALYSES = Path(__file__).resolve().parents[1] / "data" / "analyses"


def analysis_path(folder: Path, name: str) -> Path:
    return folder / f"{short_name(name)}.json"


def is_recorded(model: Model) -> bool:
    """Goes by the weights, so that a copy in a folder has the original's, and a namesake none."""
    return model.provenance.known_as in analyses()


def analysis_of(model: Model) -> dict[str, Any]:
    return analyses()[str(model.provenance.known_as)]


@cache
def analyses() -> dict[str, dict[str, Any]]:
    stored = (read_json(path) for path in sorted(SHIPPED_ANALYSES.glob("*.json")))
    return {analysis["model"]: analysis for analysis in stored}
