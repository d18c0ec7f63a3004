"""One cell's arithmetic, written out in TeX. A result of None is still to be revealed."""

import math
import re
from collections.abc import Iterable, Sequence

from ..plot.parts import compact

_LARGEST_EXPONENT = 10  # past this, the powers of e are too long to read
_SIZES = {r"\Large": 54, r"\large": 66, r"\normalsize": 80}  # and the digits that fit a line


def tex(value: float) -> str:
    written = compact(value).replace("\N{MINUS SIGN}", "-")
    return re.sub(r"e(-?\d+)", r"{\\times}10^{\1}", written)


def size_for(formula: str) -> str:
    """The largest type in which it stays on one line."""
    signs = len(re.findall(r"\\cdot|[+=]|\\approx|\\div", formula))
    width = len(re.sub(r"\\[a-z]+|@\w|[{}^ ]", "", formula)) + 1.5 * signs
    return next((size for size, most in _SIZES.items() if width <= most), r"\footnotesize")


def dot_product(
    left: Sequence[float], right: Sequence[float], roles: Sequence[str], result: float | None
) -> str:
    """`roles` has the colour marker of each side, such as "@Q", or is empty there."""

    def factor(value: float, role: str) -> str:
        return f"{role}{{({tex(value)})}}" if value < 0 else f"{role}{{{tex(value)}}}"

    pairs = zip(left, right, strict=True)
    products = (rf"{factor(a, roles[0])} \cdot {factor(b, roles[1])}" for a, b in pairs)
    return " + ".join(products) + _gives(result, [*left, *right])


def division(score: float, divisor: str, result: float | None) -> str:
    return rf"{tex(score)} \div {divisor}" + _gives(result, [score])


def softmax(scores: Sequence[float], index: int, result: float | None) -> str:
    def ratio(terms: list[str]) -> str:
        return rf"{terms[index]} \div ({' + '.join(terms)})"

    written = ratio([f"e^{{{tex(score)}}}" for score in scores])
    if result is None:
        return written + _gives(None, [])
    if max(map(abs, scores)) <= _LARGEST_EXPONENT:
        powers = [math.exp(score) for score in scores]
        written += rf" \approx {tex(powers[index])} \div {tex(sum(powers))}"
    return rf"{written} \approx \mathbf{{{tex(result)}}}"


def _gives(result: float | None, operands: Iterable[float]) -> str:
    if result is None:
        return r" = \;?"
    is_exact = all(abs(value - round(value, 2)) < 1e-12 for value in (*operands, result))
    sign = "=" if is_exact else r"\approx"
    return rf" {sign} \mathbf{{{tex(result)}}}"
