"""An axis: from values to pixels, and the ticks along it."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

POWERS = "powers"  # a format, for ticks that are powers of ten
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_MOST_TICKS = 7


@dataclass(frozen=True)
class Axis:
    """Values beyond the ends are drawn at the ends."""

    low: float
    high: float
    title: str | None = None
    ticks: tuple[float, ...] | None = None  # None: round numbers. (): no axis is drawn
    log: bool = False
    format: str = ",.7g"  # as Python's `format` takes it
    grid: bool = False
    whole: bool = False  # whether ticks must be whole numbers

    def share(self, values: ArrayLike) -> NDArray[np.float64]:
        """How far along the axis each value lies, from 0 to 1."""
        along = np.clip(np.asarray(values, dtype=float), self.low, self.high)
        ends = np.array([self.low, self.high])
        if self.log:
            along, ends = np.log(along), np.log(ends)
        return np.asarray((along - ends[0]) / (ends[1] - ends[0]))

    def labels(self) -> dict[float, str]:
        ticks = self._round_ticks() if self.ticks is None else self.ticks
        return {tick: self._label(tick) for tick in ticks if self.low <= tick <= self.high}

    def _round_ticks(self) -> list[float]:
        least = max((self.high - self.low) / _MOST_TICKS, self.whole)
        power = 10 ** math.floor(math.log10(least))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
        first, last = math.ceil(self.low / step), math.floor(self.high / step)
        return [step * count for count in range(first, last + 1)]

    def _label(self, tick: float) -> str:
        if self.format != POWERS:
            return format(tick, self.format).replace("-", "\N{MINUS SIGN}")
        return "1" if tick == 1 else "10" + f"{math.log10(tick):.0f}".translate(_RAISED)


D_K_AXIS = Axis(0.85, 600, "dₖ", (1, 4, 16, 64, 512), log=True)


def percent_axis(title: str | None = None) -> Axis:
    """With room above 100, so that a perfect score stays clear of the panel's title."""
    return Axis(0, 104, title, (0, 25, 50, 75, 100), grid=True)
