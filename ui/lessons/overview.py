"""A lesson's steps as a list, to start from or to edit."""

import streamlit as st

from core.lessons import file
from core.lessons.lesson import Lesson, Step
from core.stage import settings
from core.stage.catalogue import PAGES, scenes_of
from core.stage.markdown import as_html
from ui import state
from ui.actions import button
from ui.lessons import editor, handouts
from ui.lessons.player import current_lesson, offer_downloads
from ui.widgets.file_box import file_box
from ui.workspace.own_lessons import OwnLessons

_KEYS = (
    "**PageDown** reveals the answer, then moves on, and **PageUp** goes back. Every control works "
    "inside a step, and **R** returns to the script. **?** lists all keys."
)


def show_overview() -> None:
    name, own = state.get(settings.LESSON), state.viewer().kept(OwnLessons)
    is_own = name not in settings.SHIPPED_LESSONS
    with st.sidebar:
        st.markdown(_KEYS)
        st.link_button("Speaker notes in a new window", "lesson?scene=notes")
        file_box("Load a lesson file", "lesson_file", editor.load, file.MOST_BYTES // 10**6)
    titles = settings.SHIPPED_LESSONS | own.titles()
    choices = [
        button(t, f"lesson {slot}", "here" if slot == name else "") for slot, t in titles.items()
    ]
    undo = button("Undo", "undo", "repeats", own.can_undo)
    choices += [button("+ New lesson", "new"), undo]
    st.html(f'<div class="buttons lessons">{"".join(choices)}</div>')

    lesson = current_lesson()
    st.html(_heading(lesson, is_own))
    offer_downloads(lesson)
    handouts.show_progress()
    if is_own:
        editor.show_title_box(name, lesson)
    rows = [_row(lesson, number, step, is_own) for number, step in enumerate(lesson.steps, start=1)]
    edited = lesson.number_of(state.tab().step_id) if is_own else 0
    if edited:
        st.html("".join(rows[:edited]))
        editor.show_fields(name, lesson.steps[edited - 1])
    if rows[edited:]:
        st.html("".join(rows[edited:]))
    if is_own:
        hint = as_html("hint", "To add a screen, set it up on any page and press Share.")
        st.html(f'<div class="buttons">{button("+ Add a slide", "slide")}{hint}</div>')


def _heading(lesson: Lesson, is_own: bool) -> str:
    length = f"{len(lesson.steps)} step{'' if len(lesson.steps) == 1 else 's'}"
    length += f", {lesson.minutes:g} minutes" if lesson.minutes else ""
    has_steps = bool(lesson.steps)
    buttons = (
        button("Delete", "delete") if is_own else button("Copy to yours", "copy"),
        button("Download", "download", "", has_steps),
        button("Handout", "handout", "", has_steps),
        button("Start", "start", "", has_steps),
        button("Present", "present-lesson", "primary", has_steps),
    )
    title = as_html("lesson-title", lesson.title, length)
    return f'<div class="buttons">{title}{"".join(buttons)}</div>'


def _row(lesson: Lesson, number: int, step: Step, is_own: bool) -> str:
    source = (
        "slide" if step.is_slide else f"{PAGES[step.page]}, {scenes_of(step.page)[step.scene].tab}"
    )
    parts = [
        button(str(number), f"start {step.id}", "number"),
        as_html("step-row", step.title, source + (" · question" if step.question else "")),
    ]
    if is_own:
        tools = (
            button("Done" if step.id == state.tab().step_id else "Edit", f"edit {step.id}"),
            button("Up", f"up {step.id}", "", number > 1),
            button("Down", f"down {step.id}", "", number < len(lesson.steps)),
            button("Remove", f"remove {step.id}"),
        )
        parts.append(f"<span>{''.join(tools)}</span>")
    return f'<div class="buttons step">{"".join(parts)}</div>'
