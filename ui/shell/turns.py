"""Viewers take turns to compute and draw their scenes."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache

import torch

import core
from core.plot.style import Palette
from core.stage import Scene
from core.stage.catalogue import scene_named
from core.stage.host import Host
from core.stage.view import View
from ui import state
from ui.shell import browser
from ui.workspace.jobs import HEAVY_THREADS, Checkpoint, Job
from ui.workspace.line import Line, Waiting

# One pass of a pretrained model can hold 100 MB. Small ones compete for the interpreter, and more
# than one would starve the thread that sends the charts, the lecturer's too.
HEAVY, LIGHT = Line(at_once=1, spare=1), Line(at_once=1, spare=2, patience=0.35)
_FRONT_DOOR = "whole-model"


@contextmanager
def turn_at(scene: Scene, tell: Waiting = lambda _: None) -> Iterator[Line]:
    line = HEAVY if scene.is_heavy(state.tab().values, state.host()) else LIGHT
    with line.turn(state.is_presenting(), tell):
        yield line


def current_view(scene: Scene) -> View:
    values, host, palette = state.tab().values, state.host(), browser.palette()
    with turn_at(scene) as line:
        if line is HEAVY:
            return HEAVY_THREADS.submit(scene.view, values, host, palette).result()
        if values or host.models or scene.name != _FRONT_DOOR:
            return scene.view(values, host, palette)
        return _opening_view(palette, host.is_narrow)


@lru_cache(maxsize=4)
def _opening_view(palette: Palette, is_narrow: bool) -> View:
    """A whole class arrives on the same screen."""
    return scene_named(_FRONT_DOOR).view({}, Host(is_narrow=is_narrow), palette)


@cache
def share_the_processor() -> None:
    # The shelf's models are too small to gain from a thread pool, whose idle threads spin and slow
    # the browser on the same laptop.
    torch.set_num_threads(1)
    # Each torch call gives up Python's lock, and by default would wait 5 ms to get it back from
    # another viewer's script.
    sys.setswitchinterval(0.0005)
    gc.freeze()  # or each full collection stops the room to walk all of torch's objects


@cache
def preload_shelf() -> None:
    """So that no knob waits for the disk. A damaged file is reported when its model is picked."""

    def load_all(checkpoint: Checkpoint) -> None:
        for name in core.shelf()["name"]:
            core.load(name)
            checkpoint()

    Job(load_all)
