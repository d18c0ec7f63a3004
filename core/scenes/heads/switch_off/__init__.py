"""Mute any heads, and see the parse and the score change."""

import numpy as np
import pandas as pd

from ....experiments.pruning import RANDOM_ORDERS, Head, every_head, pruning, score_without
from ....parsing.tree import best_tree
from ....stage import (
    Choice,
    FileBox,
    Menu,
    Models,
    Numbers,
    Part,
    Scene,
    Stage,
    settings,
    snippets,
)
from ....stage.doubt import arcs_of, arcs_table
from ....stage.measured import MOST_WORDS, caveat, links_kept, measured, score_on
from ....stage.muting import muted_heads, muting, spelled
from ....stage.reading import word_labels
from .figure import muted_figure, pruning_figure

_LITTLE, _MUCH = 0.95, 0.7  # shares of the work that are left


def _switch_off(stage: Stage, choice: Choice) -> None:
    model = choice.model
    stage.side.add(FileBox.TREEBANK)
    recorded, heads = measured(choice, "pruning"), every_head(model.config)
    presets = {
        count: frozenset(heads[i] for i in recorded["order"][:count])
        for count in recorded["counts"]
    }
    _preset_menu(stage, presets)
    muted = muted_heads(stage, heads)
    words = model.words(choice.text)
    whole, arcs = arcs_of(model, words, frozenset()), arcs_of(model, words, muted)
    costs = recorded["dev_whole"] - np.reshape(recorded["dev_alone"], (model.config.layers, -1))
    clicks = {spelled(head): muting(muted ^ {head}) for head in heads}
    if muted:
        trees = best_tree(whole), best_tree(arcs)
        labels = word_labels(model, choice.text)
        stage.chart(muted_figure(stage.palette, pd.DataFrame(costs), muted, labels, trees), clicks)
        kept, evidence = _effect(choice, muted)
        how = "little" if kept >= _LITTLE else "much" if kept < _MUCH else "something"
        moved = np.not_equal(*trees).sum()
        stage.takeaway(
            f"Without {'this head' if len(muted) == 1 else 'these heads'}, the model loses {how}.",
            f"{evidence} In your sentence, **{moved}** link{' moves' if moved == 1 else 's move'}.",
        )
    else:
        stage.chart(pruning_figure(stage.palette, pd.DataFrame(costs), recorded), clicks)
        costliest = np.sort(costs.clip(min=0), axis=None)[::-1]
        middle, start = len(recorded["counts"]) // 2, recorded["ranked"][0]
        ranked, random = recorded["ranked"][middle], np.mean(recorded["random"], axis=0)[middle]
        stage.takeaway(
            "A few heads do most of the work, and many can go at little cost."
            if ranked >= _MUCH * start
            and costliest[: len(heads) // 4 or 1].sum() > costliest.sum() / 2
            else "Here the work is spread widely: no small set of heads does most of it.",
            f"Without its least missed half, the model keeps **{ranked / start:.0%}** of its right "
            f"answers. Without a random half, it keeps **{random / start:.0%}**.",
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
        "A muted head outputs zeros, and nothing is trained again. With none left, a word and "
        "its position still tell much. The parser on a pretrained model has two small attention "
        "layers of its own, which stay on. The score is the share of words whose likeliest link "
        f"is right. Each head was muted alone on {recorded['dev_words']:,} dev words, where a "
        f"tenth of a point is noise. The curve mutes them in that order on "
        f"{recorded['test_words']:,} test words; its band spans "
        f"{RANDOM_ORDERS} random orders. Voita et al. 2019 pruned 38 of 48 heads for 0.15 BLEU, "
        "but they trained again afterwards.\n\nAny set that you mute is compared with the whole "
        "model on model-written sentences. For a score against people's labels, upload a CoNLL-U "
        f"file. Its first {MOST_WORDS:,} words or so are scored, and fewer for a large model."
        + caveat(choice),
    )


def _preset_menu(stage: Stage, presets: dict[int, frozenset[Head]]) -> None:
    changes = {f"the {n} least missed" if n else "none": muting(presets[n]) for n in presets}
    stage.bar.add(Menu("Mute", "prune", changes))


def _effect(choice: Choice, muted: frozenset[Head]) -> tuple[float, str]:
    """The share of the whole model's work that is left, and that in words."""
    model, upload = choice.model, choice.host.upload
    if upload.sentences:
        before, after = score_on(model, upload, frozenset()), score_on(model, upload, muted)
        said = f"On your file it finds **{after:.1f}%** of links, where it found {before:.1f}%."
        return after / (before or 1), said
    kept = links_kept(model, muted)
    return kept, f"On sample sentences, **{kept:.0%}** of its links stay as they were."


SCENE = Scene(
    "switch-off",
    "Switch off",
    "Which heads does it need?",
    _switch_off,
    [score_without, pruning],
    shows="The parse and the score with any heads muted",
    place=2,
    part=Part.ATTENTION,
    settings=[settings.MUTED],
    models=Models.PARSING,
)
