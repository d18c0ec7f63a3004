"""A lesson as one web page, drawn by the app's own scenes."""

from html import escape
from pathlib import Path

from ..errors import InputError
from ..files import read_bytes, write_atomically
from ..lessons import file
from ..lessons.file import Lesson, Step
from ..stage.catalogue import finished_view
from ..stage.markdown import as_html
from ..stage.view import View
from .web_page import section, web_page


def write_handout(name: str, out: Path, with_notes: bool) -> int:
    """`name` is a shipped lesson or a file. Returns the number of steps."""
    is_shipped = not Path(name).is_file() and name in file.shipped_names()
    data = b"" if is_shipped else read_bytes(Path(name), file.MOST_BYTES + 1)
    lesson = file.shipped(name) if is_shipped else file.read(data, name)
    if out.resolve() == Path(name).resolve():
        raise InputError("--out names the lesson itself, which would be lost.")
    page = handout(lesson, with_notes).encode()
    try:
        write_atomically(out, page)
    except OSError as error:
        raise InputError(f"Cannot write {out}: {error.strerror}.") from error
    return len(lesson.steps)


def handout(lesson: Lesson, with_notes: bool) -> str:
    sections = []
    for number, step in enumerate(lesson.steps, start=1):
        view = finished_view(step.scene, step.settings)
        if view.fault or not view.figure:
            raise InputError(f"Step {number} cannot be drawn. {view.fault}")
        sections.append(_section(number, step, view, with_notes))
    return web_page(lesson.title, sections)


def _section(number: int, step: Step, view: View, with_notes: bool) -> str:
    question = as_html("question", step.question or view.question)
    return section(
        view,
        before=f"<h2>{number}. {escape(step.title)}</h2>{question}",
        after_answer=as_html("answer", step.answer) * bool(step.answer),
        at_end=as_html("notes", step.notes) * bool(with_notes and step.notes)
        + as_html("origin", step.notice) * bool(step.notice),
    )
