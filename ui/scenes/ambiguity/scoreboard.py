"""Minimal pairs: one word changes, and the attachment should follow."""

from functools import cache

import pandas as pd
import streamlit as st

import core
from charts.pairs import pairs_figure
from core.experiments.attachment import (
    always_far,
    both_right,
    judge,
    prepositional_choices,
    recorded_pairs,
)
from core.sources.analyses import analyses
from core.sources.sentences import minimal_pairs
from core.sources.top_parsers import descriptions, short_name
from ui import controls, settings, state
from ui.models import Choice
from ui.scene import Scene
from ui.settings import Setting
from ui.stage import Numbers, Stage

_FIRST_OF_KIND = {
    pair.kind: number for number, pair in reversed(list(enumerate(minimal_pairs(), 1)))
}
_KINDS = sorted(_FIRST_OF_KIND, key=_FIRST_OF_KIND.__getitem__)
_KIND = Setting("pair_kind", "Kind", _KINDS[0], _KINDS)  # not in the URL: it follows the pair
_recorded = cache(recorded_pairs)


def _change_one_word(stage: Stage, _: Choice) -> None:
    index = state.get(settings.PAIR) - 1
    pair = minimal_pairs()[index]
    _pair_controls(stage, pair.kind)
    names = _rows()
    baseline = "always the verb" if pair.kind == "attachment" else "always the farther"
    results = {baseline: always_far()} | {row: _recorded(name) for row, name in names.items()}
    on_treebank = {row: analyses()[name]["treebank_attachment"] for row, name in names.items()}
    phrases = next(iter(on_treebank.values()))
    treebank = {baseline: phrases["always_verb"]} | {
        row: r["parser"] for row, r in on_treebank.items()
    }
    halves = [f"{' '.join(h.words)}   ({h.words[h.word]} → {h.words[h.head]})" for h in pair.halves]
    shown = {row: table[table["kind"] == pair.kind] for row, table in results.items()}
    stage.chart(
        pairs_figure(stage.palette, shown, treebank, index, halves),
        on_click=lambda mark: state.put(settings.PAIR, int(mark["target"])),
    )

    scores = {row: both_right(results[row], pair.kind) for row in names}
    best, solved = (
        max(scores, key=scores.__getitem__),
        sum(
            bool(results[row]["far_right"][index] & results[row]["near_right"][index])
            for row in names
        ),
    )
    stage.takeaway(
        f"**{solved} of {len(names)}** models get both halves of this pair right. Over all "
        f"{len(shown[baseline])} {pair.kind} pairs, the best is {best} with "
        f"**{scores[best]:.0%}**, and the worst has {min(scores.values()):.0%}. A rule that "
        "ignores the words gets none."
    )
    stage.numbers = lambda: Numbers(
        {"results": pd.concat({row: results[row].drop(columns="kind") for row in names})},
        "from core.experiments.attachment import recorded_pairs\n"
        f"names = {list(names.values())}\n"
        "tables = [recorded_pairs(name).drop(columns='kind') for name in names]\n"
        "results = torch.cat([torch.tensor(table.to_numpy(float).tolist()) for table in tables])",
    )
    stage.method(
        r"\text{both right} = \text{A's word has its right head} \;\wedge\; \text{so has B's}",
        "The pairs are model-written and model-labelled. They were fixed before any parser saw "
        "them, and none was trained on them. Some allow the other reading too. A half is right if "
        f"the best tree has the labelled head. *Treebank phrases* are the {phrases['cases']} "
        "places in the test split with a verb, a noun and then a prepositional phrase.\n\nBoth "
        f"halves right, for every model ({', '.join(_KINDS)}):\n\n{_every_model()}",
    )


def _pair_controls(stage: Stage, kind: str) -> None:
    def open_kind(chosen: str) -> None:
        state.put(settings.PAIR, _FIRST_OF_KIND[chosen])

    def kinds() -> None:
        st.segmented_control(
            _KIND.label, _KINDS, required=True, **controls.bound(_KIND.name, kind, open_kind)
        )

    stage.bar.add(kinds)
    stage.bar.chosen.append((_KIND, kind))
    stage.side.whole_number(settings.PAIR)


@cache
def _rows() -> dict[str, str]:
    """The default shelf model from each seed, then the pretrained models."""
    shelf, default = core.shelf().set_index("name"), core.Config().name
    seeds = [name for name in analyses() if name == default or name.startswith(f"{default}-seed")]
    rows = {f"small model, seed {shelf['seed'][name]}": name for name in sorted(seeds)}
    return rows | {short_name(stored["model"]): stored["model"] for stored in descriptions()}


@cache
def _every_model() -> str:
    lines = [
        f"| {short_name(name)} | "
        + " | ".join(f"{both_right(_recorded(name), kind):.0%}" for kind in _KINDS)
        + f" | {analysis['treebank_attachment']['parser']:.0f}% |"
        for name, analysis in analyses().items()
    ]
    head = f"| Model | {' | '.join(_KINDS)} | treebank phrases |"
    return "\n".join([head, "|---" * (len(_KINDS) + 2) + "|", *lines])


CHANGE_ONE_WORD = Scene(
    "change-one-word",
    "Change one word",
    "Does meaning decide?",
    _change_one_word,
    [judge, prepositional_choices],
    source="Its scores are recorded, on model-labelled pairs.",
)
