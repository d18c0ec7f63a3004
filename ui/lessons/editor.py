"""Changes to a viewer's own lessons. Each names its step by identity, never by place."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from core.lessons import file
from core.lessons.lesson import LONGEST, SLIDE, Lesson, Step
from core.lessons.slides import embedded
from core.sources.own_model import title_from
from core.stage import settings
from ui import state
from ui.actions import Verbs, button, download
from ui.lessons.handouts import ask_for_handout
from ui.lessons.player import current_lesson
from ui.widgets import controls
from ui.widgets.file_box import file_box
from ui.workspace.own_lessons import UNTITLED, OwnLessons

_LABELS = {"lines": "Lines", "formula": "Formula, in TeX"}
_PICTURE_MEGABYTES = 20


def show_title_box(slot: str, lesson: Lesson) -> None:
    def retitle(title: str) -> None:
        _lessons().change(slot, lambda old: replace(old, title=title.strip() or old.title))

    bound = controls.bound(f"title_{slot}", lesson.title, retitle)
    st.text_input("Title of the lesson", max_chars=LONGEST["title"], **bound)


def show_fields(slot: str, step: Step) -> None:
    def bound(name: str) -> dict[str, Any]:
        store = partial(_set, slot, step.id, name)
        return controls.bound(f"step_{name}_{step.id}", getattr(step, name), store)

    def take_picture(_: str, data: bytes) -> None:
        _set(slot, step.id, "picture", embedded(data))

    with st.container(border=True):
        for name in (name for name in LONGEST if step.is_slide or name not in _LABELS):
            box: Callable[..., Any] = st.text_area if name in ("notes", "lines") else st.text_input
            box(_LABELS.get(name, name.capitalize()), max_chars=LONGEST[name], **bound(name))
        if not step.is_slide:
            st.checkbox("Cover the chart until the answer", **bound("cover_chart"))
        elif step.picture:
            remove = button("Remove the picture", f"unpicture {step.id}")
            st.html(f'<div class="buttons"><img src="{step.picture}" alt="">{remove}</div>')
        else:
            file_box("A picture", f"picture_{step.id}", take_picture, _PICTURE_MEGABYTES)


def load(_: str, data: bytes) -> None:
    _add(file.read(data, "The file"))


def _lessons() -> OwnLessons:
    return state.viewer().kept(OwnLessons)


def _slot() -> str:
    """The lesson on screen, or if that one ships, the viewer's own latest."""
    name = state.get(settings.LESSON)
    return _lessons().latest if name in settings.SHIPPED_LESSONS else name


def _set(slot: str, step_id: str, name: str, value: object) -> None:
    _lessons().change_step(slot, step_id, lambda step: [file.edited(step, **{name: value})])


def _show(name: str) -> None:
    state.put(settings.LESSON, name)
    state.tab().step_id = ""
    if name in settings.OWN_LESSONS:
        _lessons().latest = name


def _add(lesson: Lesson) -> None:
    _show(_lessons().add(lesson))


def _delete(_: str) -> None:
    _lessons().change(_slot(), lambda _: None)
    _show(next(iter(_lessons().titles()), settings.LESSON.default))


def _undo(_: str) -> None:
    slot = _lessons().undo()
    if slot != state.get(settings.LESSON) or slot not in _lessons().titles():
        _show(slot if slot in _lessons().titles() else settings.LESSON.default)


def _edit(step_id: str) -> None:
    state.tab().step_id = "" if state.tab().step_id == step_id else step_id


def _add_slide(_: str) -> None:
    _lessons().append(_slot(), step := Step(title="A new slide", page=SLIDE))
    _edit(step.id)


def _shift(by: int, step_id: str) -> None:
    def shifted(lesson: Lesson) -> Lesson:
        steps = list(lesson.steps)
        if number := lesson.number_of(step_id):
            steps.insert(max(0, number - 1 + by), steps.pop(number - 1))
        return replace(lesson, steps=tuple(steps))

    _lessons().change(_slot(), shifted)


def _download(_: str) -> None:
    download(f"{title_from(current_lesson().title)}.toml", file.write(current_lesson()))


VERBS: Verbs = {
    "lesson": _show,
    "new": lambda _: _add(UNTITLED),
    "copy": lambda _: _add(current_lesson()),
    "delete": _delete,
    "undo": _undo,
    "download": _download,
    "handout": lambda _: ask_for_handout(current_lesson()),
    "slide": _add_slide,
    "edit": _edit,
    "up": partial(_shift, -1),
    "down": partial(_shift, 1),
    "remove": lambda step_id: _lessons().change_step(_slot(), step_id, lambda _: []),
    "unpicture": lambda step_id: _set(_slot(), step_id, "picture", ""),
}
