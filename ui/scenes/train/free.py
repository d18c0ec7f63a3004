"""One model on a toy task, with every knob free."""

import torch

import core
from charts.parts import number
from charts.toy_runs import free_figure
from core.experiments.position_tables import cosine_similarity
from core.training.loop import DIVERGED_LOSS, train
from core.training.toy_task import Toy, ToyTask
from ui import settings, state
from ui.models import Choice
from ui.scene import Scene
from ui.stage import Stage

from .playing import hold_up, standing, start, watch

_KNOBS = (
    settings.FREE_LAYERS,
    settings.FREE_HEADS,
    settings.FREE_D_MODEL,
    settings.FREE_POSITIONS,
    settings.FREE_RATE,
    settings.FREE_STEPS,
    settings.FREE_DIVISOR,
    settings.FREE_NORM,
    settings.FREE_RESIDUALS,
    settings.FREE_FEED_FORWARD,
    settings.FREE_LENGTH,
    settings.FREE_VOCABULARY,
    settings.FREE_MASK,
)


def _chosen_toys() -> dict[str, Toy]:
    get = state.get
    config = core.Config(
        layers=get(settings.FREE_LAYERS),
        heads=get(settings.FREE_HEADS),
        d_model=get(settings.FREE_D_MODEL),
        positions=get(settings.FREE_POSITIONS),
        max_length=get(settings.FREE_LENGTH),
        divisor=get(settings.FREE_DIVISOR).replace("sqrt", "sqrt(d_k)"),
        layer_norm=get(settings.FREE_NORM),
        residuals=get(settings.FREE_RESIDUALS) == "on",
        feed_forward=get(settings.FREE_FEED_FORWARD) == "on",
        causal=get(settings.FREE_MASK) == "causal",
    )
    toy = Toy(
        config=config,
        task=get(settings.FREE_TASK),
        length=config.max_length,
        vocabulary=get(settings.FREE_VOCABULARY),
        steps=get(settings.FREE_STEPS),
        learning_rate=get(settings.FREE_RATE),
    )
    return {"the model": toy}


def _free_mode(stage: Stage, _: Choice) -> None:
    task = state.get(settings.FREE_TASK)
    stage.side.menu(settings.FREE_TASK, settings.FREE_TASK.names, task)
    stage.side.menus(*_KNOBS)
    playback, step, (side,) = watch(stage, _chosen_toys())
    toy, kind = playback.toy, playback.toy.config.positions
    fixed = cosine_similarity(core.sinusoidal_encoding(toy.length, toy.config.d_model)).numpy()
    tables = {"sinusoids": fixed} if kind in ("learned", "sinusoidal") else {}
    if kind == "learned":
        tables = {"learned": cosine_similarity(torch.from_numpy(side.positions)).numpy(), **tables}
    stage.chart(free_figure(stage.palette, side, tables, settings.FREE_TASK.shown(task), toy.steps))

    said = f"At step {step}, the model has **{side.curves['accuracy'].iloc[-1]:.0f}%** right."
    if side.diverged_at:
        said = f"Training stopped: {standing(side)}. Try a lower learning rate."
    elif step == 0:
        said = "Set the knobs and press Play."
    if kind == "learned":
        learned, sinusoids = (number(table.diagonal(1).mean()) for table in tables.values())
        said += (
            f" Neighbouring positions have cosine **{learned}** in the learned table, and "
            f"{sinusoids} as sinusoids."
        )
    stage.takeaway(hold_up(playback) or said)
    stage.method(
        r"\theta \gets \theta - \text{learning rate} \cdot \mathrm{AdamW}(\nabla_\theta\, "
        r"\text{loss})",
        "Training is as in the races. A learned table starts small, so what you see in it was "
        "put there by training. It need only tell the positions apart in the way that this task "
        "asks, so it may come to look nothing like the sinusoids.\n\nA run stops as diverged when "
        f"its loss passes {DIVERGED_LOSS:,}, or its gradient is not a finite number.",
    )


FREE_MODE = Scene(
    "free",
    "Free mode",
    "What can it learn?",
    _free_mode,
    [train, ToyTask.losses],
    source="It trains its own.",
    trains=True,
    start=lambda: start(_chosen_toys()),
)
