"""The lesson page: a list of steps, one step, or the speaker's notes."""

from core.stage import settings
from core.stage.catalogue import PAGES, scenes_of
from ui import state
from ui.lessons.overview import show_notes, show_overview
from ui.lessons.own import lesson_named
from ui.lessons.place import PAGE, place
from ui.lessons.player import open_step, show_step
from ui.shell import frame

_STEPS, _NOTES = "steps", "notes"


def show_lessons() -> None:
    scenes = [_STEPS, _NOTES, *(scene for page in PAGES for scene in scenes_of(page))]
    bad_values = frame.enter(PAGE, scenes)
    here, lesson, slide = place(), state.get(settings.LESSON), state.get(settings.SLIDE)
    steps = lesson_named(lesson).steps
    if here.is_returning:
        here.is_returning = False
        open_step(here.lesson, here.slide)
    elif slide > len(steps):
        bad_values.append(f"slide={slide}")
        state.forget(settings.SLIDE)
    elif slide and state.scene() not in scenes_of(steps[slide - 1].page):
        # The link names a slide, but no scene of that step's page.
        open_step(lesson, slide, state.get(settings.ANSWER) == "shown")

    if state.get(settings.SLIDE):
        show_step(bad_values)
        return
    state.forget(settings.PRESENTER)
    frame.start({})
    frame.name_bad_values(bad_values)
    if state.scene() == _NOTES:
        show_notes()
    else:
        state.put_scene(_STEPS)
        show_overview()
    frame.finish()
