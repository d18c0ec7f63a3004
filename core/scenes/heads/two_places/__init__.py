"""A task that one head cannot do."""

from ....experiments.race_sweeps import clear_wins, final_accuracies
from ....stage import Button, Change, Choice, Numbers, Scene, Stage, settings
from ....training.races import CLEAR_LEAD, EFFECTS, RACES
from ....training.toy_task import ToyTask
from .figure import two_places_figure

_RACE = "one-or-two-heads"


def _two_places(stage: Stage, _: Choice) -> None:
    effect = stage.side.buttons(settings.EFFECT)
    to_race = Change({settings.RACE: _RACE, settings.EFFECT: effect}, scene="race")
    stage.bar.add(Button("Run the race", "to_race", to_race, primary=True))
    race, ends = RACES[_RACE], final_accuracies(_RACE, effect)
    vocabulary = next(iter(race.toys(effect).values())).vocabulary
    stage.chart(two_places_figure(stage.palette, ends, vocabulary))

    one, two = (
        " to ".join(dict.fromkeys(f"{x:.0f}" for x in (c.min(), c.max()))) for _, c in ends.items()
    )
    stage.takeaway(
        f"With {vocabulary} tokens, one head names both neighbours **{one}%** of the time, and two "
        f"heads **{two}%**. Two lead by {CLEAR_LEAD} points from {clear_wins(ends)} of {len(ends)} "
        "seeds." + f" {race.why_hidden}" * (effect == EFFECTS[1])
    )
    stage.numbers = lambda: Numbers({"accuracy": ends})
    stage.method(
        r"\text{one head: } \tfrac12 @V{v_{\text{left}}} + \tfrac12 @V{v_{\text{right}}} \qquad "
        r"\text{two heads: } [\,@V{v_{\text{left}}},\ @V{v_{\text{right}}}\,]",
        "One head returns one weighted sum. It can look both ways, but the sum does not say which "
        "token came from which side, and the rest of the layer must learn to pull them apart. Two "
        "heads each get their own columns. Both models have one layer and the same number of "
        "parameters. The setting was searched for, on other seeds than these, and a longer run "
        "may narrow the gap.",
    )


SCENE = Scene(
    "two-places",
    "Two places at once",
    "Can one head look two ways?",
    _two_places,
    [ToyTask.guesses],
    shows="A task that one head fails and two solve",
    place=4,
    settings=[settings.EFFECT],
    source="Its scores are recorded, by `python cli.py record-races`.",
)
