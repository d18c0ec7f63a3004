"""The lesson that a viewer builds or loads."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import core
from core.lessons.file import MOST_BYTES, MOST_STEPS, Lesson, Step, shipped, write
from core.sources.shelf import EDITION
from core.stage.catalogue import page_of
from core.stage.view import View
from ui.workspace.viewer import require_room, viewer

OWN = "yours"


class OwnLesson:
    def __init__(self) -> None:
        self.lesson = Lesson("My lesson")
        self.before: Lesson | None = None  # for Undo
        self.nbytes = 0

    def become(self, lesson: Lesson) -> None:
        size = len(write(lesson))
        if len(lesson.steps) > MOST_STEPS or size > MOST_BYTES:
            raise core.InputError(
                f"A lesson holds up to {MOST_STEPS} steps and {MOST_BYTES / 1e6:g} MB."
            )
        require_room(2 * size - self.nbytes)
        self.before, self.lesson, self.nbytes = self.lesson, lesson, 2 * size

    def take_steps(self, steps: Sequence[Step]) -> None:
        self.become(replace(self.lesson, steps=tuple(steps)))


def own_lesson() -> OwnLesson:
    return viewer().kept(OwnLesson)


def lesson_named(name: str) -> Lesson:
    return own_lesson().lesson if name == OWN else shipped(name)


def add_screen(view: View, values: Mapping[str, Any]) -> int:
    """Returns its number."""
    step = Step(title=view.question, page=page_of(view.name), scene=view.name, settings=values)
    if step.picks_a_shelf_head:
        step = replace(step, shelf=EDITION)
    own_lesson().take_steps([*own_lesson().lesson.steps, step])
    return len(own_lesson().lesson.steps)
