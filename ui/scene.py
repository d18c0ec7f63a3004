"""One question on a page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from . import settings
from .models import Choice
from .offered import SHELF
from .stage import Stage


@dataclass(frozen=True)
class Scene:
    name: str  # in the URL
    tab: str
    question: str
    draw: Callable[[Stage, Choice], None]
    code: Sequence[Callable[..., object]]  # the functions of the core that do the work
    source: str = ""  # where the numbers come from, if not from the chosen model
    models: Literal["any", "trained", "shelf"] = "any"  # those that it can show
    uses_text: bool = True
    uses_layer: bool = False
    uses_head: bool = False
    merges_pieces: bool = False  # whether it can show words for pieces, and hide special tokens

    def narrowed(self, choice: Choice) -> Choice:
        """The nearest choice that this scene can show."""
        if self.models == "shelf":
            choice = replace(choice, source=SHELF, layer=1, head=1)
        if self.models == "trained":
            choice = replace(choice, weights="trained")
        if not self.merges_pieces:
            choice = replace(
                choice, tokens=settings.TOKENS.default, special=settings.SPECIAL.default
            )
        return choice
