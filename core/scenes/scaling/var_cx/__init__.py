"""Var(cX), and the derivation that leads from it to the square root."""

import pandas as pd

from ....experiments.variance_rule import SAMPLES, derivation, scaled_variances
from ....plot.parts import compact
from ....stage import (
    Choice,
    Numbers,
    Part,
    Scene,
    Setting,
    Stage,
    grid,
    options,
    settings,
    snippets,
)
from ....stage.arithmetic import tex, worked
from .figure import derivation_figure, rule_figure

VARIANCE_VIEW = options(
    "variance_view", "Show", {"rule": "the rule", "derivation": "the derivation"}
)
NUMBERS = grid("numbers")
FACTOR = Setting("c", "c", 2, (-3, -1, 0, 0.5, 1, 2, 3))
TERMS = Setting("terms", "dₖ", 3, (1, 2, 3, 4, 9, 16, 36, 64))

START = pd.DataFrame([[1, 2, 3, 4, 5]])


def _variance_rule(stage: Stage, _: Choice) -> None:
    if stage.bar.buttons(VARIANCE_VIEW) == "rule":
        _rule(stage)
    else:
        _derivation(stage)
    stage.method(
        r"\mathrm{Var}(cX) = c^2\,\mathrm{Var}(X) \qquad c^2 d_k = 1 \iff c = \frac{1}{\sqrt{d_k}}",
        "Variance is a mean of squares, so a factor comes out squared. These are population "
        "variances. In the derivation, each product of a query entry and a key entry has variance "
        "1, and the variances add because the products are uncorrelated. It is drawn as a square "
        f"whose side is its standard deviation, and measured on {SAMPLES:,} pairs of standard "
        "normal vectors.",
    )


def _rule(stage: Stage) -> None:
    c = stage.side.buttons(FACTOR)
    sheet = stage.sheet("X", NUMBERS, START, columns=range(1, 8))
    stage.side.add(sheet)
    numbers = sheet.numbers().iloc[0].tolist()
    variances = scaled_variances(numbers, list(FACTOR.allowed or ()))
    stage.chart(rule_figure(stage.palette, numbers, variances, c))
    before, after = variances["variance"].loc[[1, c]]
    (variance,), gives = worked([before], lambda x: c**2 * x[0], after)
    stage.takeaway(
        "Multiplying numbers by c multiplies their variance by c². So to undo a variance of dₖ, "
        "divide by its root.",
        f"Here c is {compact(c)}, and the variance goes from **{compact(before)}** to "
        f"**{compact(after)}**.",
        rf"\mathrm{{Var}}(cX) = \boxed{{c^2}}\,\mathrm{{Var}}(X) \qquad ({tex(c)})^2 \cdot "
        rf"{variance}{gives}",
    )
    stage.numbers = lambda: Numbers(
        {"moments": variances},
        f"x = {snippets.tensor(pd.Series(numbers))}\n"
        f"scaled = [c * x for c in {variances.index.tolist()}]\n"
        "moments = [[cx.mean().item(), cx.var(correction=0).item()] for cx in scaled]",
    )


def _derivation(stage: Stage) -> None:
    d_k = stage.side.buttons(TERMS)
    seed = stage.side.whole_number(settings.SAMPLE_SEED)
    steps = derivation(d_k, seed)
    stage.chart(derivation_figure(stage.palette, steps))
    result = steps["theory"]["scaled"]
    formula = (
        rf"\mathrm{{Var}}(@Q{{q}} \cdot @K{{k}} / \sqrt{{{d_k}}}) = "
        rf"\tfrac{{1}}{{{d_k}}} \mathrm{{Var}}(@Q{{q}} \cdot @K{{k}}) = "
        rf"\tfrac{{1}}{{{d_k}}} \cdot {d_k} = \mathbf{{{tex(result)}}}"
    )
    stage.takeaway(
        "Each product adds one unit of variance. Shrinking every side by √dₖ shrinks the area by "
        "dₖ.",
        f"The sum has variance **{d_k}**, and after the division **{compact(result)}**.",
        formula,
    )
    stage.numbers = lambda: Numbers(
        {"measured": steps["measured"], "theory": steps["theory"]},
        f"{snippets.generator(seed)}\n"
        f"q, k = torch.randn(2, {SAMPLES}, {d_k}, generator=generator)\n"
        "dot = (q * k).sum(-1)\n"
        f"measured = [x.var().item() for x in (q[:, 0] * k[:, 0], dot, dot / {d_k} ** 0.5)]",
    )


SCENE = Scene(
    "var-cx",
    "Var(cX)",
    "Why the square root?",
    _variance_rule,
    [scaled_variances, derivation],
    shows="The rule on a few numbers, then the derivation",
    place=2,
    part=Part.ATTENTION,
    settings=[VARIANCE_VIEW, NUMBERS, FACTOR, TERMS, settings.SAMPLE_SEED],
    source="Its numbers are hand-set or drawn at random.",
)
