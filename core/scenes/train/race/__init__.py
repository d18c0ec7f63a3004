"""Two models that differ in one setting, trained side by side."""

from ....experiments.race_sweeps import band
from ....stage import Choice, Scene, Stage, settings
from ....stage.host import SHORTEST_SECONDS
from ....training import races
from ....training.loop import train
from ....training.toy_run import HELD_OUT
from ....training.toy_task import BATCH, ToyTask
from ..playing import standing, watch
from .figure import race_figure


def _race(stage: Stage, _: Choice) -> None:
    name, effect = stage.side.listed(settings.RACE), stage.side.buttons(settings.EFFECT)
    race = races.RACES[name]
    stage.ask(race.question)
    playhead, step, sides = watch(stage, race.toys(effect))
    task = settings.FREE_TASK.shown(playhead.runs.toy.task)
    bands = [band(name, effect, side) for side in race.sides]
    stage.chart(race_figure(stage.palette, sides, bands, task, playhead.runs.toy.steps))

    first, second = (side.curves["accuracy"].iloc[-1] for side in sides)
    if step == 0:
        answer = (
            "Take a guess, then press Play: two models learn the same task, and differ in one "
            "thing."
        )
    elif second - first >= races.CLEAR_LEAD:
        answer = "On this task the choice matters: the blue model is far ahead."
    elif not playhead.is_over or step < playhead.runs.toy.steps:
        answer = "Too early to say: neither is clearly ahead yet."
    else:
        answer = (
            race.why_hidden
            if effect == "hidden"
            else "From this seed, the blue model gained no clear lead."
        )
    evidence = f"At step {step}: {', '.join(map(standing, sides))}." if step else ""
    bands_are = "The bands show how other seeds went. The task was picked from many."
    stage.takeaway(answer, playhead.hold_up or f"{evidence} {bands_are}".strip())
    stage.method(
        r"\text{loss} = -\log p(\text{the right token})",
        "**This setting was searched for.** Small tasks forgive most missing parts, so each "
        "question also has a setting that hides its effect. The search used other seeds than the "
        f"bands, which span seeds {races.SEEDS[0]} to {races.SEEDS[-1]} and are recorded by "
        f"`python cli.py record-races`.\n\nEach step is {BATCH} new sequences, with plain AdamW "
        f"and no clipping. Accuracy, loss and the mean attention are measured on {HELD_OUT} "
        "held-out sequences, and a position counts only if all its answers are right. A value "
        f"beyond an axis is drawn at its end. A run quicker than {SHORTEST_SECONDS} seconds is "
        "slowed to that. Equal runs are trained once, and shared by everyone who watches.",
    )


SCENE = Scene(
    "race",
    "Races",
    "Does it matter for learning?",
    _race,
    [train, ToyTask.losses],
    shows="Two models that differ in one setting, learning side by side",
    place=1,
    settings=[
        settings.EFFECT,
        settings.RACE,
        settings.AT,
        settings.TRAIN_SEED,
        settings.TOY_LAYER,
    ],
    source="It trains its own.",
    trains=True,
)
