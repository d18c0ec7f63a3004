"""Large scores make a softmax pick one key."""

import pandas as pd

from ....experiments.saturation import D_KS, EXAMPLES, KEYS, ROWS, saturation, softmax_terms
from ....plot.parts import compact
from ....stage import (
    Choice,
    Numbers,
    Part,
    Scene,
    Stage,
    arithmetic,
    grid,
    options,
    settings,
    snippets,
)
from .figure import saturation_figure

SCORES = grid("scores")
SCORES_EXAMPLE = options(
    "scores_example",
    "Scores",
    {name: f"{a}, {b}" for name, (a, b) in EXAMPLES.items()},
    resets=(SCORES,),
)


_SATURATED = 0.95


def _softmax_saturates(stage: Stage, _choice: Choice) -> None:
    start = pd.DataFrame([EXAMPLES[stage.bar.buttons(SCORES_EXAMPLE)]])
    sheet = stage.sheet("the scores", SCORES, start, columns=range(1, 7))
    stage.side.add(sheet)
    means = saturation(stage.side.whole_number(settings.SAMPLE_SEED))
    terms = softmax_terms(sheet.numbers().iloc[0].tolist())
    stage.chart(saturation_figure(stage.palette, terms, means, KEYS))

    winner = int(terms["weight"].argmax())
    raw, scaled, _ = means[means["d_k"] == D_KS[-1]]["top_weight"]
    top = terms["weight"].iloc[winner]
    stage.takeaway(
        "They hand nearly all the weight to one word, as your scores do."
        if top >= _SATURATED
        else (
            "Large gaps between scores hand nearly all the weight to one word. Yours are close, "
            "so they share it."
        ),
        f"Your top weight is **{compact(top)}**. With the longest random vectors, the winner gets "
        f"**{raw:.2f}** undivided, and **{scaled:.2f}** divided by √dₖ.",
        arithmetic.softmax(terms["score"].tolist(), winner, top),
    )
    stage.numbers = lambda: Numbers(
        {"terms": terms, "random rows": means.set_index(["divisor", "d_k"])},
        f"scores = {snippets.tensor(terms['score'])}\n"
        "p = scores.softmax(-1)\n"
        "terms = torch.stack([scores, p, p * (1 - p), torch.special.entr(p)], -1)",
    )
    stage.method(
        r"p_j = \frac{e^{s_j}}{\sum_m e^{s_m}} \qquad \text{slope} = p\,(1 - p) ",
        "Only the gaps between scores matter: 4 and 5 give the same weights as 2 and 3. Dividing "
        f"6 and 4 by √4 gives 3 and 2.\n\nThe curves are means over {ROWS:,} rows, each one query "
        f"against {KEYS} keys with standard normal entries. Dividing by $d_k$ goes too far: it "
        "flattens every row, so no key stands out.",
    )


SCENE = Scene(
    "softmax-saturates",
    "Softmax saturates",
    "What do large scores do?",
    _softmax_saturates,
    [softmax_terms, saturation],
    shows="Your scores, and random ones under three divisors",
    place=3,
    part=Part.ATTENTION,
    settings=[SCORES, SCORES_EXAMPLE, settings.SAMPLE_SEED],
    source="Its numbers are hand-set or drawn at random.",
)
