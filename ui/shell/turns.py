"""Computes a View when it is this viewer's turn."""

import sys
from functools import cache

import torch

import core
from core.stage import Scene
from core.stage.view import View
from ui import state
from ui.shell import browser
from ui.workspace.jobs import Checkpoint, Job
from ui.workspace.line import Line, Waiting

# One pass of a pretrained model can hold 100 MB. Small ones only compete for the interpreter.
HEAVY, LIGHT = Line(at_once=1, spare=1), Line(at_once=2, spare=2)


def current_view(scene: Scene, tell: Waiting = lambda _: None) -> View:
    values, host, palette = state.tab().values, state.host(), browser.palette()
    with (HEAVY if scene.is_heavy(values, host) else LIGHT).turn(state.is_presenting(), tell):
        return scene.view(values, host, palette)


@cache
def share_the_processor() -> None:
    # The shelf's models are too small to gain from a thread pool, whose idle threads spin and slow
    # the browser on the same laptop.
    torch.set_num_threads(1)
    # Each torch call gives up Python's lock, and by default would wait 5 ms to get it back from
    # another viewer's script.
    sys.setswitchinterval(0.0005)


@cache
def preload_shelf() -> None:
    """So that no knob waits for the disk. A damaged file is reported when its model is picked."""

    def load_all(checkpoint: Checkpoint) -> None:
        for name in core.shelf()["name"]:
            core.load(name)
            checkpoint()

    Job(load_all)
