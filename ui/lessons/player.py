"""One step of a lesson on screen, and the moves between steps."""

import time
from collections.abc import Sequence
from functools import cache, partial

import streamlit as st

from core.lessons.file import Step, shipped
from core.plot.style import Palette
from core.stage import settings
from core.stage.catalogue import page_of, scenes_of
from core.stage.markdown import as_html
from core.stage.view import View
from ui import state
from ui.lessons.own import OWN, lesson_named
from ui.lessons.place import PAGE, place
from ui.shell import browser, frame
from ui.widgets.chart import show_chart
from ui.widgets.result import show_result
from ui.workspace.jobs import CHORES, Checkpoint, Job

_PREPARE_AFTER_SECONDS = 0.5  # the browser is drawing this step until then
_FORWARDS, _BACKWARDS = ("PageDown", "ArrowRight", "ArrowDown"), ("PageUp", "ArrowLeft", "ArrowUp")


def open_step(lesson: str, slide: int, is_revealed: bool = False) -> None:
    """As the script has it, whatever was changed before."""
    steps = lesson_named(lesson).steps
    if not steps:
        return
    slide = min(max(slide, 1), len(steps))
    position = {
        settings.LESSON.name: lesson,
        settings.SLIDE.name: slide,
        settings.ANSWER.name: "shown" if is_revealed else "hidden",
        settings.PRESENTER.name: state.get(settings.PRESENTER),
    }
    state.put_screen(PAGE, steps[slide - 1].scene, {**steps[slide - 1].settings, **position})


def show_step(bad_values: Sequence[str]) -> None:
    here = place()
    here.lesson, here.slide = state.get(settings.LESSON), state.get(settings.SLIDE)
    scene = scenes_of(page_of(state.scene()))[state.scene()]
    keys = dict.fromkeys(_FORWARDS, _forwards) | dict.fromkeys(_BACKWARDS, _backwards)
    parts = frame.PageParts(_strip, _result, _notes, keys | {"r": _to_script})
    frame.show_scene(scene, bad_values, parts)
    _tell_once(_step())
    if here.lesson != OWN:
        _prepare(here.lesson, here.slide + 1, browser.palette())


def _tell_once(step: Step) -> None:
    if step.notice and (seen := hash((step.scene, *step.settings.items()))) not in place().told:
        place().told.add(seen)
        st.toast(step.notice, duration="long")


@cache
def _prepare(lesson: str, slide: int, palette: Palette) -> None:
    """Draws the next step unseen, once, so that the click finds its models and layout ready."""

    def draw(_: Checkpoint) -> None:
        time.sleep(_PREPARE_AFTER_SECONDS)
        for step in shipped(lesson).steps[slide - 1 : slide]:
            scenes_of(step.page)[step.scene].view(step.settings, palette=palette)

    Job(CHORES, None, draw)


def _step() -> Step:
    steps = lesson_named(state.get(settings.LESSON)).steps
    return steps[min(state.get(settings.SLIDE), len(steps)) - 1]


def _is_waiting() -> bool:
    """Whether the next click reveals the answer or starts a run, and so stays on this step."""
    step = _step()
    has_more = step.question or scenes_of(step.page)[step.scene].trains
    return bool(has_more) and state.get(settings.ANSWER) == "hidden"


def _move(by: int, is_revealed: bool) -> None:
    lesson, slide = state.get(settings.LESSON), state.get(settings.SLIDE) + by
    if 1 <= slide <= len(lesson_named(lesson).steps):
        open_step(lesson, slide, is_revealed)


def _forwards() -> None:
    if not _is_waiting():
        _move(1, is_revealed=False)
        return
    state.put(settings.ANSWER, "shown")
    scene = scenes_of(_step().page)[_step().scene]
    if scene.trains and (start := frame.current_view(scene).start):
        state.apply(start)


def _backwards() -> None:
    _move(-1, is_revealed=True)


def _to_script() -> None:
    _move(0, state.get(settings.ANSWER) == "shown")


def _strip() -> None:
    step, slide = _step(), state.get(settings.SLIDE)
    count = len(lesson_named(state.get(settings.LESSON)).steps)
    onwards = "Next"
    if _is_waiting():
        onwards = "Play" if scenes_of(step.page)[step.scene].trains else "Reveal"
    is_last = slide == count and not _is_waiting()
    with st.container(key="tabs_lesson", horizontal=True, vertical_alignment="center"):
        st.html(as_html("step-title", f"{slide} / {count} · {step.title}"))
        st.button("Steps", key="overview", on_click=partial(state.put, settings.SLIDE, 0))
        st.button("Script (R)", key="script", on_click=_to_script)
        st.button("Back", key="back", on_click=_backwards, disabled=slide == 1)
        st.button(onwards, key="next", on_click=_forwards, disabled=is_last, type="primary")


def _result(view: View) -> None:
    step = _step()
    if not step.question or view.fault:
        show_result(view)
    elif state.get(settings.ANSWER) == "shown":
        show_result(view)
        if step.answer:
            st.html(as_html("answer", step.answer))
    elif step.cover_chart:
        st.html(as_html("question alone", step.question))
    else:
        show_chart(view)
        st.html(as_html("question", step.question))


def _notes() -> None:
    if _step().notes and not frame.is_presenting():
        with st.expander("Speaker notes"):
            st.html(as_html("notes", _step().notes))
