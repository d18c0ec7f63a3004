"""What a scene shows at one moment. The app, a lesson, a notebook and every export read this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..plot.figure import Figure
from ..plot.style import LIGHT, Palette
from .controls import Button, Control, Controls
from .markdown import plain
from .setting import Change, Clicks


@dataclass(frozen=True)
class Numbers:
    """A chart's numbers to take away."""

    tables: Mapping[str, Any]  # each is anything that makes a DataFrame
    # Python that computes the first table and names it so. None: `core.show` does. Empty: none can
    snippet: str | None = None


@dataclass(kw_only=True)
class View:
    """Its words are Markdown, except for `question`, `description` and `sentence`."""

    name: str  # the scene's
    palette: Palette = LIGHT
    values: dict[str, Any] = field(default_factory=dict)  # the settings that restore it
    question: str
    heading: str = ""  # the question again
    description: str = ""  # of the figure, for a screen reader
    sentence: str = ""  # if it shows one
    figure: Figure | None = None
    clicks: Clicks = field(default_factory=Clicks)
    answer: str = ""  # to the question: a few words, and no figure
    evidence: str = ""  # for the answer, with at most three numbers
    answer_is_a_task: bool = False  # then it is never hidden
    working: str = ""  # in TeX: the arithmetic or the formula that the scene is about
    formula: str = ""
    explanation: str = ""
    numbers: Callable[[], Numbers] | None = None  # called only on request
    fault: Exception | None = None  # why there is no figure

    offer: Button | None = None  # a way out of the fault
    has_sentence_box: bool = False
    model_line: str = ""  # short and plain
    record: str = ""  # what it opens to
    provenance: str = ""  # where the numbers come from, in one line
    selection: str = ""  # the controls' values, in one line

    knobs: list[Control] = field(default_factory=list)  # that choose the model
    bar: Controls = field(default_factory=Controls)  # beside the question
    side: Controls = field(default_factory=Controls)  # in the sidebar
    below: Controls = field(default_factory=Controls)  # under the answer
    is_live: bool = False  # it is drawn again every moment, until this is False
    tick: Change | None = None  # what happens by itself after a moment
    walks_by_clicker: bool = False  # in a lesson too, and not only after Play
    start: Change | None = None  # what a lesson's clicker does before it moves on

    @property
    def controls(self) -> list[Control]:
        return [*self.bar.all, *self.knobs, *self.side.all, *self.below.all]

    @property
    def origin(self) -> str:
        """For an export: the sentence, the controls and the model, as text."""
        return " · ".join(filter(None, (self.sentence, self.selection, plain(self.provenance))))
