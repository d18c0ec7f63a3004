"""The pages, and the scenes of each. A page's scenes are imported when it is first opened."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .scene import Scene

PAGES = {
    "attention": "Attention",
    "steps": "Steps",
    "scaling": "Scaling",
    "positions": "Positions",
    "block": "The block",
    "heads": "Heads",
    "ambiguity": "Ambiguity",
    "train": "Train",
}


@cache
def scenes_of(page: str) -> dict[str, "Scene"]:
    return {scene.name: scene for scene in import_module(f"ui.scenes.{page}").SCENES}


def page_of(scene: str) -> str:
    return next(page for page in PAGES if scene in scenes_of(page))
