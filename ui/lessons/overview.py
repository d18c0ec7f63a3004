"""A lesson's steps as a list: to start from, to edit, or to follow as speaker notes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

import core
from core.lessons import file
from core.lessons.file import LONGEST, Lesson, Step
from core.stage import settings
from core.stage.catalogue import PAGES, scenes_of
from core.stage.markdown import as_html
from ui import state
from ui.lessons.own import OWN, lesson_named, own_lesson
from ui.lessons.place import place
from ui.lessons.player import open_step
from ui.widgets import controls
from ui.widgets.file_box import file_box

_FAULT, _EDITED = "lesson_fault", "edited_step"
_KEYS = (
    "**PageDown** or **→** reveals the answer, then moves on. **PageUp** or **←** goes back. "
    "Every control works inside a step, and **R** returns to the script from anywhere. **P** is "
    "presenter mode, and **K** shows or hides the knobs."
)


def show_overview() -> None:
    name = state.get(settings.LESSON)
    lesson = lesson_named(name)
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.buttons(settings.LESSON, labelled=False)
        st.space("stretch")
        if name == OWN and (before := own_lesson().before):
            st.button("Undo", key="undo", on_click=_adopt, args=(before,))
        if lesson.steps:
            _lesson_buttons(name, lesson)
    length = f"{len(lesson.steps)} step{'s' * (len(lesson.steps) != 1)}"
    length += f", {lesson.minutes:g} minutes" * bool(lesson.minutes)
    st.html(as_html("lesson-title", f"{lesson.title} ({length})"))
    if fault := st.session_state.pop(_FAULT, ""):
        st.warning(fault)
    if not lesson.steps:
        st.info("On any page, press Share, then Add this screen. Or load a lesson in the sidebar.")
    for number, step in enumerate(lesson.steps, start=1):
        _row(name, number, step)
    with st.sidebar:
        st.markdown(_KEYS)
        st.link_button("Speaker notes in a new window", "lesson?scene=notes")
        file_box("Load a lesson file as yours", "lesson_file", _load, file.MOST_BYTES // 10**6)
        if name == OWN:
            _text_box("Title of the lesson", "lesson_title", lesson.title, "title", _retitle)


@st.fragment(run_every=1)
def show_notes() -> None:
    """Follows the lesson that this browser has open in another window."""
    here = place()
    steps = lesson_named(here.lesson).steps[here.slide - 1 :] if here.slide else ()
    if not steps:
        st.info("Start a lesson in another window of this browser. Its notes will follow here.")
        return
    step, due = steps[0], sum(s.minutes for s in lesson_named(here.lesson).steps[: here.slide])
    parts = {
        "lesson-title": f"{here.slide}. {step.title}" + f" (until minute {due:g})" * bool(due),
        "notes large": step.notes,
        "question": step.question,
        "answer": step.answer,
        "notes": f"Next: {steps[1].title}" if len(steps) > 1 else "This is the last step.",
    }
    st.html("".join(as_html(kind, text) for kind, text in parts.items() if text))


def _lesson_buttons(name: str, lesson: Lesson) -> None:
    def present() -> None:
        state.put(settings.PRESENTER, "on")
        open_step(name, 1)

    if name != OWN:
        st.button("Copy to yours", key="copy", on_click=_adopt, args=(lesson,))
    st.download_button(
        "Download", partial(file.write, lesson), f"{name}.toml", key="save", on_click="ignore"
    )
    st.button("Start", key="start", on_click=open_step, args=(name, 1))
    st.button("Present", key="start_presenting", type="primary", on_click=present)


def _row(name: str, number: int, step: Step) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.button(str(number), key=f"open_{number}", on_click=open_step, args=(name, number))
        source = f"{PAGES[step.page]}, {scenes_of(step.page)[step.scene].tab}"
        st.html(as_html("step-row", step.title, aside=source + " · question" * bool(step.question)))
        if name == OWN:
            _edit_buttons(number - 1)
    if name == OWN and st.session_state.get(_EDITED) == number - 1:
        with st.container(border=True):
            for field in LONGEST:
                store = partial(_change, number - 1, field)
                _text_box(field.capitalize(), f"step_{field}", getattr(step, field), field, store)
            cover = partial(_change, number - 1, "cover_chart")
            bound = controls.bound("step_cover", step.cover_chart, cover)
            st.checkbox("Cover the chart until the answer", disabled=not step.question, **bound)


def _edit_buttons(index: int) -> None:
    steps = own_lesson().lesson.steps
    before, step, after = steps[:index], steps[index], steps[index + 1 :]

    def edit() -> None:
        st.session_state[_EDITED] = None if st.session_state.get(_EDITED) == index else index

    def rearrange(order: tuple[Step, ...]) -> None:
        st.session_state[_EDITED] = None
        _adopt(replace(own_lesson().lesson, steps=order))

    st.button("Edit", key=f"edit_{index + 1}", on_click=edit)
    for label, order, is_possible in (
        ("Up", (*before[:-1], step, *before[-1:], *after), before),
        ("Down", (*before, *after[:1], step, *after[1:]), after),
        ("Remove", (*before, *after), steps),
    ):
        key = f"{label.lower()}_{index + 1}"
        st.button(label, key=key, on_click=rearrange, args=(order,), disabled=not is_possible)


def _text_box(label: str, key: str, value: str, field: str, store: Callable[[str], None]) -> None:
    box: Callable[..., Any] = st.text_area if field == "notes" else st.text_input
    bound = controls.bound(key, value, lambda text: store(text[: LONGEST[field]].strip()))
    box(label, max_chars=LONGEST[field], **bound)


def _change(index: int, field: str, value: Any) -> None:
    steps = list(own_lesson().lesson.steps)
    if index < len(steps) and (value or field != "title"):
        steps[index] = replace(steps[index], **{field: value})
        _adopt(replace(own_lesson().lesson, steps=tuple(steps)))


def _retitle(title: str) -> None:
    _adopt(replace(own_lesson().lesson, title=title or own_lesson().lesson.title))


def _load(_: str, data: bytes) -> None:
    _adopt(file.read(data, "The file"))


def _adopt(lesson: Lesson) -> None:
    try:
        own_lesson().become(lesson)
    except core.InputError as error:
        st.session_state[_FAULT] = str(error)
    state.put(settings.LESSON, OWN)
