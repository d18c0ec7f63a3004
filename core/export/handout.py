"""A lesson as one web page, drawn by the app's own scenes."""

from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path

from ..errors import InputError
from ..files import read_bytes, write_atomically
from ..lessons import file
from ..lessons.lesson import Lesson, Step
from ..lessons.slides import slide_html
from ..sources import saved
from ..sources.own_model import OwnModel
from ..stage import settings
from ..stage.catalogue import finished_view
from ..stage.host import SLOTS, Host
from ..stage.markdown import as_html
from .web_page import maths, section, web_page


def write_handout(name: str, out: Path, with_notes: bool, model_files: Sequence[Path]) -> int:
    """`name` is a shipped lesson or a file. Returns the number of steps."""
    is_shipped = not Path(name).is_file() and name in settings.SHIPPED_LESSONS
    data = b"" if is_shipped else read_bytes(Path(name), file.MOST_BYTES + 1)
    lesson = file.shipped(name) if is_shipped else file.read(data, name)
    if out.resolve() == Path(name).resolve():
        raise InputError("--out names the lesson itself, which would be lost.")
    models = dict(zip(SLOTS, map(saved.read, model_files), strict=False))
    page = handout(lesson, with_notes, models).encode()
    try:
        write_atomically(out, page)
    except OSError as error:
        raise InputError(f"Cannot write {out}: {error.strerror}.") from error
    return len(lesson.steps)


def handout(lesson: Lesson, with_notes: bool, models: Mapping[str, OwnModel]) -> str:
    sections = []
    for number, step in enumerate(lesson.steps, start=1):
        try:
            sections.append(_section(number, step, with_notes, models))
        except InputError as error:
            raise InputError(f"Step {number} cannot be drawn. {error}") from error
    return web_page(lesson.title, sections)


def _section(number: int, step: Step, with_notes: bool, models: Mapping[str, OwnModel]) -> str:
    notes = as_html("notes", step.notes) if with_notes and step.notes else ""
    if step.is_slide:
        slide = slide_html(f"{number}. {step.title}", step.lines, step.picture)
        return f"<section>{slide}{maths(step.formula)}{notes}</section>"
    view = finished_view(step.scene, step.settings | step.slots_in(models), Host(models))
    if view.fault:
        raise view.fault
    question = as_html("question", step.question or view.question)
    return section(
        view,
        before=f"<h2>{number}. {escape(step.title)}</h2>{question}",
        after_answer=as_html("answer", step.answer) if step.answer else "",
        at_end=notes + (as_html("origin", step.notice) if step.notice else ""),
    )
