"""From the raw index to the sinusoids, one repair at a time."""

from ....experiments.position_codes import by_offset, fractions, raw_index, sinusoids
from ....model.positions import sinusoidal_encoding
from ....plot.parts import compact
from ....stage import Choice, Numbers, Scene, Setting, Stage, options, settings
from .figure import (
    fraction_figure,
    index_figure,
    wave_figure,
    waves_figure,
)

IDEA = options(
    "idea",
    "Idea",
    {
        "index": "First, the index",
        "fraction": "Divide by the length",
        "wave": "One sine and cosine",
        "waves": "Many of them",
    },
)
LONGER = Setting("longer", "Words in the longer sentence", 10, (5, 10, 20, 40))

_LENGTH = 64
_SHORT, _POSITION = 4, 2


def _inventing_it(stage: Stage, _: Choice) -> None:
    idea = stage.side.listed(IDEA)
    {"index": _index, "fraction": _fraction, "wave": _wave, "waves": _waves}[idea](stage)
    stage.method(
        r"pos \quad \to \quad \frac{pos}{n} \quad \to \quad (\sin pos, \cos pos) \quad \to \quad "
        r"\left(\sin \frac{pos}{10000^{2i/d}}, \cos \frac{pos}{10000^{2i/d}}\right)_{0 \le i < "
        r"d/2}",
        "A good code is bounded, the same in every sentence, and different for every position. The "
        "word's share is its mean square, 1, over that of word and position together. Whole "
        "positions never meet exactly on one dial, because 2π is irrational; they only come "
        "close. Positions count from 0.",
    )


def _index(stage: Stage) -> None:
    codes = raw_index(_LENGTH)
    stage.chart(index_figure(stage.palette, codes))
    shares = codes["word_share"]
    stage.takeaway(
        f"The index grows without bound. At position 3 the word is **{shares[3]:.0%}** of the "
        f"input, and at position {_LENGTH - 1} it is **{shares.iloc[-1]:.2%}**."
    )
    stage.numbers = lambda: Numbers(
        {"word_share": shares}, f"word_share = 1 / (1 + torch.arange({_LENGTH}) ** 2)"
    )


def _fraction(stage: Stage) -> None:
    short, long = fractions(_SHORT), fractions(stage.bar.buttons(LONGER))
    stage.chart(fraction_figure(stage.palette, short, long, _POSITION))
    stage.takeaway(
        f"Now it is bounded, but position {_POSITION} is **{compact(short[_POSITION])}** among "
        f"{len(short)} words and **{compact(long[_POSITION])}** among {len(long)}. “The next "
        "word” has no fixed code."
    )
    stage.numbers = lambda: Numbers(
        {"long": long, "short": short},
        f"short, long = (torch.arange(n) / n for n in ({len(short)}, {len(long)}))",
    )


def _wave(stage: Stage) -> None:
    distances, twin = by_offset(_LENGTH, 2)["distance"], _nearest_to_zero(2)
    stage.chart(wave_figure(stage.palette, sinusoids(_LENGTH, 2), distances, twin))
    stage.takeaway(
        f"A dial is bounded and ignores the length, but it comes round. Positions 0 and {twin} are "
        f"**{compact(distances[twin])}** apart, while neighbours are {compact(distances[1])} apart."
    )
    stage.numbers = lambda: _distances_from_zero(2)


def _waves(stage: Stage) -> None:
    width, twin = stage.bar.buttons(settings.WIDTH), _nearest_to_zero(2)
    distances = {d_model: by_offset(_LENGTH, d_model)["distance"] for d_model in (2, width)}
    stage.chart(waves_figure(stage.palette, sinusoids(_LENGTH, width), distances, twin))
    nearest = _nearest_to_zero(width)
    stage.takeaway(
        f"With {width // 2} dials, positions 0 and {twin} are "
        f"**{compact(distances[width][twin])}** apart. The nearest to 0 of the first {_LENGTH} is "
        f"position {nearest}, at {compact(distances[width][nearest])}."
    )
    stage.numbers = lambda: _distances_from_zero(width)


def _distances_from_zero(d_model: int) -> Numbers:
    return Numbers(
        {"distance": by_offset(_LENGTH, d_model)["distance"], "table": sinusoids(_LENGTH, d_model)},
        f"table = core.sinusoidal_encoding({_LENGTH}, {d_model})\n"
        "distance = (table - table[0]).norm(dim=-1)",
    )


def _nearest_to_zero(d_model: int) -> int:
    return 1 + int(by_offset(_LENGTH, d_model)["distance"].iloc[1:].argmin())


SCENE = Scene(
    "inventing-it",
    "Inventing it",
    "Why sines?",
    _inventing_it,
    [raw_index, fractions, sinusoidal_encoding, by_offset],
    shows="The index, a fraction, one wave, then many",
    place=3,
    settings=[IDEA, LONGER, settings.WIDTH],
    source="Its numbers come from the formulas below.",
)
