"""Two models that differ in one setting, trained side by side."""

from ....experiments.race_sweeps import band, clear_wins, final_accuracies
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
    runs, step, sides = watch(stage, race.toys(effect))
    task = settings.FREE_TASK.shown(runs.toy.task)
    bands = [band(name, effect, side) for side in race.sides]
    stage.chart(race_figure(stage.palette, sides, bands, task, runs.toy.steps))

    ends = final_accuracies(name, effect)
    if step == 0:
        said = (
            f"Both models start from one seed, and see the same batches for {runs.toy.steps} "
            f"steps. Press Play. The bands show how {len(ends)} recorded seeds went."
        )
    else:
        said = (
            f"At step {step}: {', '.join(map(standing, sides))}. From **{clear_wins(ends)} of "
            f"{len(ends)}** recorded seeds, {sides[1].name} ended {races.CLEAR_LEAD} points ahead "
            "or more."
        )
    stage.takeaway(runs.hold_up or said + f" {race.why_hidden}" * (effect == "hidden"))
    stage.method(
        r"\text{loss} = -\log p(\text{the right token})",
        "**This setting was searched for.** Small tasks forgive most missing parts, so each "
        "question also has a setting that hides its effect. The search used other seeds than the "
        f"bands, which span seeds {races.SEEDS[0]} to {races.SEEDS[-1]} and are recorded by "
        f"`python cli.py record-races`.\n\nEach step is {BATCH} new sequences, with plain AdamW "
        f"and no clipping. Accuracy, loss and the mean attention are measured on {HELD_OUT} "
        "held-out sequences, and a position counts only if all its answers are right. A value "
        f"beyond an axis is drawn at its end. A run quicker than {SHORTEST_SECONDS} seconds is "
        "slowed to that.",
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
