"""What races and free runs share: the buttons, the scrubber and the words about a run."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

import streamlit as st

import core
from charts.toy_runs import Side
from core.training.toy_run import curves
from core.training.toy_task import Toy
from ui import controls, settings, snippets, state
from ui.jobs import waiting_line
from ui.stage import Numbers, Stage
from ui.toy_runs import Playback, playback_of


def watch(stage: Stage, toys: Mapping[str, Toy]) -> tuple[Playback, int, list[Side]]:
    """Adds the controls. Returns the runs, the step on show, and each run up to that step."""
    seed, asked = stage.side.whole_number(settings.TRAIN_SEED), state.get(settings.AT)
    playback = playback_of(toys, seed)
    if playback.job is None and asked > 0:  # a link to a step that this viewer has yet to reach
        playback.play(until=asked)
    stage.is_live = playback.is_playing
    step = playback.reached if stage.is_live or asked < 0 else min(asked, playback.reached)
    layer = _pick_layer(stage, playback.toy.config.layers)
    sides = []
    for name, run in playback.runs.items():
        frames = run.until(step)
        has_diverged = run.diverged_at is not None and frames[-1] is run.frames[-1]
        diverged_at = run.diverged_at if has_diverged else None
        last = frames[-1]
        sides.append(Side(name, curves(frames), last.attention[layer], last.positions, diverged_at))
    step = max(side.step for side in sides)

    _buttons(stage, playback, partial(playback_of, toys, seed, afresh=True), step)
    stage.in_link = {settings.AT.name: step} if step else {}
    stage.model_line = _model_line(toys, seed, step > 0 or stage.is_live)
    stage.numbers = lambda: _numbers(toys, sides, seed, step)
    return playback, step, sides


def start(toys: Mapping[str, Toy]) -> None:
    state.put(settings.AT, -1)
    playback_of(toys, state.get(settings.TRAIN_SEED), afresh=True).play()


def hold_up(playback: Playback) -> str:
    """Why nothing moves, if it should."""
    if job := playback.job:
        return waiting_line(job) if job.is_active and job.place_in_line else job.failure
    return ""


def standing(side: Side) -> str:
    if side.diverged_at:
        return f"{side.name} **diverged at step {side.diverged_at}**"
    return f"{side.name} **{side.curves['accuracy'].iloc[-1]:.0f}%** right"


def _pick_layer(stage: Stage, layers: int) -> int:
    """Counts from 0."""
    layer = min(state.get(settings.TOY_LAYER), layers)
    if layers > 1:
        stage.side.menu(settings.TOY_LAYER, {n: str(n) for n in range(1, layers + 1)}, layer)
    return layer - 1


def _buttons(stage: Stage, playback: Playback, reset: partial[Playback], step: int) -> None:
    def button(label: str, key: str, action: Callable[[], object], **style: object) -> None:
        def act() -> None:
            state.put(settings.AT, -1)
            with suppress(core.InputError):  # the scene meets the same error, and shows it
                action()

        stage.bar.add(st.button, label, key=key, on_click=act, **style)

    def new_seed() -> None:
        playback.pause()
        seeds = len(settings.TRAIN_SEED.allowed or ())
        state.put(settings.TRAIN_SEED, (state.get(settings.TRAIN_SEED) + 1) % seeds)

    if playback.reached and not stage.is_live:
        longest = max((run.frames for run in playback.runs.values()), key=len)
        stage.bar.add(controls.slider, settings.AT, [frame.step for frame in longest], step)
    if stage.is_live:
        button("Pause", "play", playback.pause, type="primary")
    elif playback.is_over:
        button("Again", "play", lambda: reset().play(), type="primary")
    else:
        button("Play", "play", playback.play, type="primary")
    button("Step", "one_step", playback.step, disabled=playback.is_over)
    button("Reset", "reset", reset)
    button("New seed", "new_seed", new_seed)


def _model_line(toys: Mapping[str, Toy], seed: int, has_begun: bool) -> str:
    toy = next(iter(toys.values()))
    names = " against ".join(f"**{each.config.name}**" for each in toys.values())
    progress = "trained here" if has_begun else "untrained so far,"
    layers = f"{toy.config.layers} layer{'s' * (toy.config.layers > 1)}"
    return (
        f"{names}, {layers}, {progress} from seed {seed}  \n"
        f"Not your sentence, but {toy.length} random tokens out of {toy.vocabulary}. Learning rate "
        f"{toy.learning_rate:g}"
        + f", with a warm-up of {toy.warm_up} steps" * bool(toy.warm_up)
        + "."
    )


def _numbers(toys: Mapping[str, Toy], sides: list[Side], seed: int, step: int) -> Numbers:
    lines, tables = [], {}
    for name, toy, side in zip(("first", "second"), toys.values(), sides, strict=False):
        lines.append(
            f"config = {snippets.config(toy.config)}\n"
            f"{name} = core.train_toy(  # {side.name}\n"
            f"    config, {toy.task!r}, length={toy.length}, vocabulary={toy.vocabulary}, "
            f"steps={toy.steps},\n    learning_rate={toy.learning_rate}, warm_up={toy.warm_up}, "
            f"seed={seed},\n).loc[:{step}]"
        )
        tables[name] = side.curves
    for side in sides:
        tables |= {f"{side.name}, head {n}": head for n, head in enumerate(side.attention, 1)}
    return Numbers(tables, "\n".join(lines))
