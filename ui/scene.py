"""One question on a page."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import streamlit as st

import core
from charts.style import Palette
from core.sources.hub import NotDownloadedError, is_at_hand
from core.tokens import EmptyTextError

from . import settings
from .download import offer_download
from .models import Choice, chosen
from .offered import OFFERED, SHELF, SMALLEST_PRETRAINED
from .stage import Stage

_LOG = logging.getLogger(__name__)


@dataclass(frozen=True)
class Scene:
    name: str  # in the URL
    tab: str
    question: str
    draw: Callable[[Stage, Choice], None]
    code: Sequence[Callable[..., object]]  # the functions of the core that do the work
    source: str = ""  # where the numbers come from, if not from the chosen model
    models: Literal["any", "trained", "shelf", "large"] = "any"  # those that it can show
    uses_text: bool = True
    uses_layer: bool = False
    uses_head: bool = False
    merges_pieces: bool = False  # whether it can show words for pieces, and hide special tokens
    trains: bool = False  # then it may change while nobody touches it
    start: Callable[[], None] | None = None  # what a lesson's clicker does before it moves on

    def staged(self, palette: Palette) -> Stage:
        """At the viewer's settings. A fault becomes a message, and the controls stay."""
        stage = Stage(self.name, self.question, palette, self.narrowed(chosen()))
        stage.source = self.source
        try:
            self.draw(stage, stage.choice)
        except EmptyTextError as prompt:
            stage.message(st.info, str(prompt))
        except NotDownloadedError as missing:
            stage.message(offer_download, missing.name, str(missing))
        except core.InputError as error:
            stage.message(st.warning, str(error))
        except Exception:  # our own fault: the lecture should still go on
            _LOG.exception("The scene %s failed", self.name)
            stage.message(st.error, "This scene failed at these settings. The terminal says why.")
        return stage

    @property
    def leaves_out_shelf(self) -> bool:
        """A scene that needs a large model makes do with a small one only until one is fetched."""
        return self.models == "large" and is_at_hand(OFFERED[SMALLEST_PRETRAINED])

    def narrowed(self, choice: Choice) -> Choice:
        """The nearest choice that this scene can show."""
        if self.models == "shelf":
            choice = replace(choice, source=SHELF, layer=1, head=1)
        if self.leaves_out_shelf and choice.source == SHELF:
            choice = replace(choice, source=SMALLEST_PRETRAINED)
        if self.models == "trained":
            choice = replace(choice, weights="trained")
        if not self.merges_pieces:
            choice = replace(
                choice, tokens=settings.TOKENS.default, special=settings.SPECIAL.default
            )
        return choice
