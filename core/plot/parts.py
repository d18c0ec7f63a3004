"""Pieces that several charts use."""

import base64
import io
import re
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .style import HEADING_SIZE, Palette, Ramp

_FINEST = 192  # a matrix with far more rows and columns than this is sampled


def colour(field: str, ramp: Ramp, legend: alt.Legend | None = None) -> alt.Color:
    scale = alt.Scale(domain=ramp.stops, range=list(ramp.colours), interpolate="rgb", clamp=True)
    return alt.Color(f"{field}:Q", scale=scale, legend=legend)


def ramp_legend(title: str, ramp: Ramp, length: float) -> alt.Legend:
    values = [ramp.low, (ramp.low + ramp.high) / 2, ramp.high]
    return alt.Legend(
        title=title,
        values=values,
        format="~g",
        gradientLength=length,
        gradientThickness=12,
        offset=12,
    )


def heading(text: str, x: float, y: float, **style: Any) -> alt.Chart:
    """Fixed text at a pixel position."""
    once = alt.Chart(alt.sequence(0, 1))
    mark: alt.Chart = once.mark_text(
        text=text, x=x, y=y, **{"fontSize": HEADING_SIZE, "fontWeight": 600, **style}
    )
    return mark


def axis_names(palette: Palette, key_at: tuple[float, float]) -> list[alt.Chart]:
    """Says which way is which on a matrix of weights."""
    return [
        heading("query ↓", -8, -13, align="right", color=palette.query),
        heading("key →", *key_at, align="right", color=palette.key),
    ]


def picture(matrix: NDArray[np.floating], ramp: Ramp) -> str:
    """A PNG data URL with one pixel for each cell: far lighter than a rectangle for each."""
    stride = max(1, min(matrix.shape) // _FINEST)
    matrix, png = matrix[::stride, ::stride], io.BytesIO()
    Image.fromarray(ramp.rgb(matrix)).save(png, "PNG", compress_level=1)
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"


def number(value: float, decimals: int = 2) -> str:
    """With a real minus sign, and never minus zero."""
    return f"{value:z.{decimals}f}".replace("-", "\N{MINUS SIGN}")


def compact(value: float, noise: float = 1e-12) -> str:
    """As short as is honest: 2 and 0.5, but 1.00 for 0.9999, and 1.8e-7 rather than 0."""
    if abs(value) < 1e5 and abs(value - round(value, 2)) <= noise:
        written = f"{value:z.2f}".rstrip("0").rstrip(".")
    elif 0.1 <= abs(value) < 1e5:
        written = f"{value:.{2 if abs(value) < 1000 else 0}f}"
    else:
        written = re.sub(r"e\+?(-?)0*", r"e\1", f"{value:.2g}")
    return written.replace("-", "\N{MINUS SIGN}")


def chance(probability: float) -> str:
    """Never 0.00 or 1.00, which would look certain."""
    return (
        "<0.01"
        if probability < 0.005
        else ">0.99"
        if probability >= 0.995
        else f"{probability:.2f}"
    )


def percent(probability: float) -> str:
    """Never 0% or 100%, which would look certain."""
    if probability < 0.005:
        return "<1%"
    return ">99%" if probability >= 0.995 else f"{probability:.0%}"
