"""A task that one head cannot do."""

import streamlit as st

from charts.two_places import two_places_figure
from core.experiments.race_sweeps import clear_wins, final_accuracies
from core.training.races import CLEAR_LEAD, EFFECTS, RACES
from core.training.toy_task import ToyTask
from ui import settings, state
from ui.models import Choice
from ui.scene import Scene
from ui.stage import Numbers, Stage

_RACE = "one-or-two-heads"


def _two_places(stage: Stage, _: Choice) -> None:
    effect = stage.side.buttons(settings.EFFECT)
    stage.bar.add(st.button, "Run the race", key="to_race", type="primary", on_click=_open_race)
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
    stage.numbers = lambda: Numbers(
        {"accuracy": ends},
        "from core.experiments.race_sweeps import final_accuracies\n"
        f"accuracy = final_accuracies({_RACE!r}, {effect!r})",
    )
    stage.method(
        r"\text{one head: } \tfrac12 @V{v_{\text{left}}} + \tfrac12 @V{v_{\text{right}}} \qquad "
        r"\text{two heads: } [\,@V{v_{\text{left}}},\ @V{v_{\text{right}}}\,]",
        "One head returns one weighted sum. It can look both ways, but the sum does not say which "
        "token came from which side, and the rest of the layer must learn to pull them apart. Two "
        "heads each get their own columns. Both models have one layer and the same number of "
        "parameters. The setting was searched for, on other seeds than these, and a longer run "
        "may narrow the gap.",
    )


def _open_race() -> None:
    effect = state.get(settings.EFFECT)
    state.put(settings.RACE, _RACE)
    state.put(settings.EFFECT, effect)
    state.go_to("train", "race")


TWO_PLACES = Scene(
    "two-places",
    "Two places at once",
    "Can one head look two ways?",
    _two_places,
    [ToyTask.guesses],
    source="Its scores are recorded, by `python cli.py record-races`.",
)
