"""Heads that track a position, a relation or the rare words."""

from dataclasses import replace

import pandas as pd

from ....experiments.head_roles import (
    MARGIN,
    OFFSETS,
    POSITIONAL_BAR,
    RARE,
    Tally,
    best_heads,
    has_role,
)
from ....sources.analyses import is_recorded
from ....stage import (
    Choice,
    FileBox,
    Models,
    Numbers,
    Scene,
    Stage,
    options,
    picks,
    snippets,
)
from ....stage.measured import caveat, measured
from ....tables import matrix_table
from .figure import head_roles_figure

HEAD_ROLE = options(
    "head_role",
    "Role",
    {
        "obj": "object → verb",
        "nsubj": "subject → verb",
        "det": "determiner → noun",
        "amod": "adjective → noun",
        "case": "preposition → noun",
        "aux": "auxiliary → verb",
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
    roles["name"] = list(names.values())
    stage.chart(
        head_roles_figure(
            stage.palette, roles, role, matrix_table(reading.weights), reading.labels
        ),
        clicks=picks(HEAD_ROLE),
    )

    baseline = "chance" if role in (*OFFSETS, RARE) else "the best fixed offset"
    bar = f"{POSITIONAL_BAR}%" if role in OFFSETS else f"{MARGIN} points more"
    stage.takeaway(
        f"For *{names[role]}*, layer {best['layer']}, head {best['head']} puts its top weight "
        f"there **{best['accuracy']:.0f}%** of the time, against {best['baseline']:.0f}% for "
        f"{baseline}. That **{'clears' if best['has_role'] else 'misses'}** the bar of {bar}. The "
        "matrix is that head on your sentence."
    )
    stage.numbers = lambda: Numbers(
        {"weights": reading.table, "roles": recorded.set_index("relation")}, snippets.head(shown)
    )
    stage.method(
        r"\text{accuracy} = \text{share of words whose top } @K{\text{key}} \text{ is the one "
        r"that the role names}",
        "Click a role. Each head and each fixed offset was chosen on the treebank's dev split, "
        "then scored on test, by `python cli.py analyse`. The bars for positional and syntactic "
        "heads are those of Voita et al. 2019. A rare-word head points at one of its sentence's "
        "two rarest words.\n\nFor a relation, the top key ignores the word itself and any special "
        "tokens. One head can be the best at several roles, and a head that tracks a relation may "
        "still not be needed for it." + caveat(choice),
    )


SCENE = Scene(
    "roles",
    "Roles",
    "What do heads learn to do?",
    _roles,
    [Tally.add_relations, best_heads, has_role],
    shows="The best head for each role, and that head on your sentence",
    place=1,
    settings=[HEAD_ROLE],
    models=Models.TRAINED,
    merges_pieces=True,
)
