"""Heads that track a position, a relation or the rare words."""

from dataclasses import replace

import pandas as pd

from ....experiments.head_roles import (
    MARGIN,
    POSITIONAL_BAR,
    Tally,
    best_heads,
    has_role,
)
from ....sources.analyses import is_recorded
from ....stage import (
    Button,
    Change,
    Choice,
    FileBox,
    Models,
    Numbers,
    Part,
    Scene,
    Stage,
    options,
    picks,
    settings,
    snippets,
)
from ....stage.measured import caveat, measured
from ....stage.word_choice import as_shown
from .figure import head_roles_figure

HEAD_ROLE = options(
    "head_role",
    "Role",
    {
        "obj": "object → verb",
        "nsubj": "subject → verb",
        "det": "“the”, “a” → noun",
        "amod": "adjective → noun",
        "case": "preposition → noun",
        "aux": "“is”, “will” → verb",
        "obl": "phrase → verb",
        "nmod": "phrase → noun",
        "previous word": "previous word",
        "next word": "next word",
        "rare word": "rare word",
    },
)


def _roles(stage: Stage, choice: Choice) -> None:
    role, names = stage[HEAD_ROLE], HEAD_ROLE.names
    if not is_recorded(choice.model):
        stage.side.add(FileBox.TREEBANK)
    recorded = pd.DataFrame(measured(choice, "roles"))
    names = {key: name for key, name in names.items() if key in set(recorded["relation"])}
    role = role if role in names else next(iter(names))
    stage.bar.menu(HEAD_ROLE, names, role)
    roles = recorded.assign(has_role=has_role(recorded)).set_index("relation").reindex(list(names))
    best = roles.to_dict("index")[role]
    shown = replace(choice, layer=best["layer"], head=best["head"])
    reading = shown.read()
    opened = {**as_shown(stage), settings.LAYER: shown.layer, settings.HEAD: shown.head}
    stage.bar.add(Button("Open this head", "open_head", Change(opened, scene="matrix")))
    roles["name"] = list(names.values())
    stage.chart(
        head_roles_figure(stage.palette, roles, role, reading.drawn, reading.labels),
        clicks=picks(HEAD_ROLE),
        on_cell=lambda row, column: Change(
            {**opened, settings.QUERY: row, settings.KEY: column}, scene="matrix"
        ),
    )

    stage.takeaway(
        "Some take on a job that we can name, though nobody gave it to them."
        if best["has_role"]
        else "Some take on a job that we can name, but no head does this one clearly."
        if roles["has_role"].any()
        else "In this model, no head has clearly taken on any of these jobs.",
        f"For *{names[role]}*, the best head looks there **{best['accuracy']:.0f}%** of the time. "
        f"A blind guess manages {best['baseline']:.0f}%. On the right is that head, on your "
        "sentence.",
    )
    stage.numbers = lambda: Numbers(
        {"weights": reading.table, "roles": recorded.set_index("relation")}, snippets.head(shown)
    )
    stage.method(
        r"\text{accuracy} = \text{share of words whose top } @K{\text{key}} \text{ is the one "
        r"that the role names}",
        "Click a role. Each head and each fixed offset was chosen on the treebank's dev split, "
        "then scored on test, by `python cli.py analyse`. The blind guess is the best fixed "
        "offset, or chance. "
        f"As in Voita et al. 2019, a head has a positional role from {POSITIONAL_BAR}%, and "
        f"another from {MARGIN} points above the guess. A rare-word head points at one of its "
        "sentence's two rarest words.\n\nFor a relation, the top key ignores the word itself and "
        "any special tokens. One head can be the best at several roles, and a head that tracks a "
        "relation may still not be needed for it." + caveat(choice),
    )


SCENE = Scene(
    "roles",
    "Roles",
    "What do heads learn to do?",
    _roles,
    [Tally.add_relations, best_heads, has_role],
    shows="The best head for each role, and that head on your sentence",
    place=1,
    part=Part.ATTENTION,
    uses_mask=True,
    settings=[HEAD_ROLE],
    models=Models.TRAINED,
    merges_pieces=True,
)
