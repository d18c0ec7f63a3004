"""Mute any heads, and see the parse and the score change."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ....errors import InputError
from ....experiments.pruning import RANDOM_ORDERS, Head, every_head, pruning, score_without
from ....experiments.readings import arc_marginals
from ....parsing.tree import best_tree
from ....plot.parts import chance
from ....stage import (
    Change,
    Choice,
    FileBox,
    Menu,
    Models,
    Numbers,
    Scene,
    Stage,
    settings,
    snippets,
)
from ....stage.doubt import arcs_of, arcs_table, pick_readings, quote_head
from ....stage.measured import MOST_WORDS, caveat, measured, sample_of, score_on
from ....stage.reading import quote, word_labels
from .figure import switch_off_figure


def _switch_off(stage: Stage, choice: Choice) -> None:
    model = choice.model
    stage.side.add(FileBox.TREEBANK)
    recorded, heads = measured(choice, "pruning"), every_head(model.config)
    presets = {
        count: frozenset(heads[i] for i in recorded["order"][:count])
        for count in recorded["counts"]
    }
    _preset_menu(stage, presets)
    muted = _muted(stage, heads)
    words = model.words(choice.text)
    readings = pick_readings(stage, model, words)
    arcs = arcs_of(model, words, muted)
    word, trees = readings.word, (readings.trees[0], best_tree(arcs))
    costs = recorded["dev_whole"] - np.reshape(recorded["dev_alone"], (model.config.layers, -1))
    labels = word_labels(model, choice.text)
    stage.chart(
        switch_off_figure(stage.palette, pd.DataFrame(costs), muted, labels, word, trees, recorded),
        clicks={_spelled(head): _muting(muted ^ {head}) for head in heads},
    )

    if muted:
        head = trees[0][word]
        stage.takeaway(
            f"Muting {len(muted)} of {len(heads)} heads moves **{np.not_equal(*trees).sum()} of "
            f"{len(words)}** arcs. {quote(words, word + 1)} → {quote_head(words, word, head)} "
            f"goes from {chance(1 - readings.doubt[word])} to "
            f"**{chance(arc_marginals(arcs)[0][word, head])}**. "
            + _score(choice, muted, recorded, presets)
        )
    else:
        middle = len(recorded["counts"]) // 2
        stage.takeaway(
            f"Whole, the model scores {recorded['ranked'][0]:.1f}. Without its "
            f"{recorded['counts'][middle]} least missed heads of {len(heads)} it scores "
            f"**{recorded['ranked'][middle]:.1f}**, and without as many random ones "
            f"**{np.mean(recorded['random'], axis=0)[middle]:.1f}**. Click a head to mute it."
        )
    stage.numbers = lambda: Numbers(
        {
            "arcs": arcs_table(words, arcs),
            "points lost alone": costs,
            "pruning": pd.DataFrame(
                [recorded["ranked"], *recorded["random"]], columns=recorded["counts"]
            ).set_axis(["least missed first", *["random order"] * RANDOM_ORDERS]),
        },
        snippets.parse(choice, f"muted_heads=frozenset({sorted(muted)})" * bool(muted)),
    )
    stage.method(
        r"\text{output} = [\text{head}_1, \dots, \mathbf{0}, \dots, \text{head}_h]\, W_O",
        "A muted head outputs zeros, and nothing is trained again. The parser on a pretrained "
        "model has two small attention layers of its own, which stay on. The score is the share "
        "of words whose likeliest head is right. Each head was muted alone on "
        f"{recorded['dev_words']:,} dev words, where a tenth of a point is noise. The curve mutes "
        f"them in that order on {recorded['test_words']:,} test words; its band spans "
        f"{RANDOM_ORDERS} random orders. Voita et al. 2019 pruned 38 of 48 heads for 0.15 BLEU, "
        "but they trained again afterwards.\n\nFor any other set of heads, upload a CoNLL-U file. "
        f"Its first {MOST_WORDS:,} words or so are scored, and fewer for a large model."
        + caveat(choice),
    )


def _preset_menu(stage: Stage, presets: dict[int, frozenset[Head]]) -> None:
    changes = {f"the {n} least missed" if n else "none": _muting(presets[n]) for n in presets}
    stage.bar.add(Menu("Mute", "prune", changes))


def _score(
    choice: Choice,
    muted: frozenset[Head],
    recorded: dict[str, Any],
    presets: dict[int, frozenset[Head]],
) -> str:
    model, upload = choice.model, choice.host.upload
    if upload.sentences:
        before, after = score_on(model, upload, frozenset()), score_on(model, upload, muted)
        words = f"{sum(map(len, sample_of(upload, model))):,} words of your file"
    elif presets.get(len(muted)) == muted:
        before, after = recorded["ranked"][0], recorded["ranked"][list(presets).index(len(muted))]
        words = f"{recorded['test_words']:,} test words, as recorded"
    elif len(muted) == 1:
        before, after = (
            recorded["dev_whole"],
            recorded["dev_alone"][every_head(model.config).index(min(muted))],
        )
        words = f"{recorded['dev_words']:,} dev words, as recorded"
    else:
        return "No score is recorded for this set: upload a CoNLL-U file to score it."
    return f"The score goes from {before:.1f} to **{after:.1f}** on {words}."


def _spelled(head: Head) -> str:
    return f"{head[0] + 1}.{head[1] + 1}"


def _muting(muted: Iterable[Head]) -> Change:
    return Change({settings.MUTED: ",".join(map(_spelled, sorted(muted)))})


def _muted(stage: Stage, heads: list[Head]) -> frozenset[Head]:
    by_name = {_spelled(head): head for head in heads}
    names = [name.strip() for name in stage[settings.MUTED].split(",") if name.strip()]
    if not set(names) <= set(by_name):
        raise InputError(
            "This link mutes a head that the model does not have. Choose Mute, then none."
        )
    return frozenset(by_name[name] for name in names)


SCENE = Scene(
    "switch-off",
    "Switch off",
    "Which heads does it need?",
    _switch_off,
    [score_without, pruning],
    shows="The parse and the score with any heads muted",
    place=2,
    settings=[settings.MUTED, settings.WORD],
    models=Models.TRAINED,
)
