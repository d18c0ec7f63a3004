"""Where a viewer is in a lesson. It outlasts a visit to another page, and other windows see it."""

from dataclasses import dataclass, field

from ui import state
from ui.workspace.viewer import viewer

PAGE = "lesson"


@dataclass
class Place:
    lesson: str = ""
    slide: int = 0  # counts from 1. 0: no lesson has been started
    is_returning: bool = False
    told: set[int] = field(default_factory=set)  # hashes of the steps whose notice was shown


def place() -> Place:
    return viewer().kept(Place)


def return_to_script() -> None:
    if place().slide:
        place().is_returning = True
        state.go_to(PAGE)
