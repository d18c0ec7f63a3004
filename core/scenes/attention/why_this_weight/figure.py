"""From a query and a key to their weight, one strip of cells for each step."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ....plot.figure import Dataset, Figure, click_on, clickable, dataset, filled, layout
from ....plot.parts import heading, number
from ....plot.style import LINE_WIDTH, NUMBER_SIZE, TOKEN_SIZE, Palette, Ramp
from ....plot.words import WordAxis, WordMarks, word_links

_WIDTH = 690
_ROW = 48
_MOST_NUMBERED = 16


@dataclass(frozen=True)
class _Strip:
    name: str
    ink: str
    values: pd.Series
    ramp: Ramp
    limit: float  # the value that takes the strongest colour

    @property
    def span(self) -> str:
        return f"±{self.limit:.1f}" if self.ramp.low < 0 else "0 to 1"

    def cells(self, row: int, links: Sequence[str]) -> dict[str, Any]:
        """Placed in pixels, so that another d_k needs no other layout."""
        shades, count = self.values.to_numpy() / (self.limit or 1), len(self.values)
        step, index = _length(count) / count, np.arange(1, count + 1)
        values = [number(value, 2 if abs(value) < 100 else 1) for value in self.values]
        return {
            "row": [row] * count,
            "index": index,
            "left": (index - 1) * step,
            "middle": (index - 0.5) * step,
            "right": index * step,
            "tip": [f"{self.name}: {value}" for value in values],
            "link": links,
            "text": values if count <= _MOST_NUMBERED else [""] * count,
            "size": [min(TOKEN_SIZE, 0.37 * step)] * count,
            "fill": self.ramp.hex(shades),
            "ink": self.ramp.ink(shades),
        }


def _length(cells: int) -> float:
    return min(_WIDTH, 120 * cells)


def _joined(strips: Sequence[dict[str, Any]]) -> dict[str, list[Any]]:
    return {name: np.concatenate([s[name] for s in strips]).tolist() for name in strips[0]}


def one_weight_figure(
    palette: Palette,
    terms: pd.DataFrame,
    rivals: pd.DataFrame,
    labels: Sequence[str],
    query: int,
    key: int,
) -> Figure:
    """`terms` has q, k and product; `rivals` has score, scaled_score and weight."""
    d_k, axis = len(terms), WordAxis.of(labels, _length(len(labels)))
    # Strips that are compared share a colour scale: q with k, and the two kinds of score.
    vectors, products = terms[["q", "k"]].abs().max().max(), terms["product"].abs().max()
    scores = rivals["score"].abs().max()
    signed = palette.signed
    strips = [
        _Strip(f"q: {labels[query - 1]}", palette.query, terms["q"], signed, vectors),
        _Strip(f"k: {labels[key - 1]}", palette.key, terms["k"], signed, vectors),
        _Strip("q × k", palette.text, terms["product"], signed, products),
        _Strip("score", palette.text, rivals["score"], signed, scores),
        _Strip(f"÷ √{d_k}", palette.text, rivals["scaled_score"], signed, scores),
        _Strip("softmax: weight", palette.text, rivals["weight"], palette.weights, 1.0),
    ]
    links = [f"dimension {n}" for n in range(d_k)], word_links(labels)
    cells = [strip.cells(row, links[row // 3]) for row, strip in enumerate(strips)]
    names = pd.DataFrame(
        [
            (row, strip.name, strip.ink, strip.span, _length(len(strip.values)) + 8)
            for row, strip in enumerate(strips)
        ],
        columns=["row", "name", "ink", "span", "end"],
    )
    total = f"The {d_k} products add up to the score {number(rivals['score'].iloc[key - 1])}"
    datasets: dict[str, Dataset] = {
        "terms": _joined(cells[:3]),
        "rivals": _joined(cells[3:]),
        "names": names,
        "keys": axis.table(labels, keep=[key]),
        "chosen": pd.DataFrame({"index": [key], "total": [total]}),
    }
    level_size = min(TOKEN_SIZE, axis.step / (0.48 * axis.longest))
    sizes = axis.sizes() | {"level_size": level_size, "length": axis.length}
    return Figure(filled(_layout(palette, level_size >= NUMBER_SIZE), sizes), datasets)


@layout
def _layout(palette: Palette, words_fit_level: bool) -> alt.VConcatChart:
    axis = WordMarks()
    chosen = dataset("chosen")
    total = chosen.mark_text(
        x=0, y=3 * _ROW + 20, align="left", fontSize=TOKEN_SIZE, fontWeight=600
    ).encode(text="total:N")
    terms = alt.layer(*_strips(palette, "terms", [0, 1, 2]), total)

    click = click_on("index")
    squares, *rest = _strips(palette, "rivals", [3, 4, 5])
    outline = chosen.mark_rect(
        filled=False, stroke=palette.key, strokeWidth=LINE_WIDTH + 1, y=0, y2=3 * _ROW
    ).encode(x=axis.x("index"))
    keys = dataset("keys")
    if words_fit_level:
        words = keys.mark_text(y=-14, fontSize=axis.blank("level_size")).encode(
            x=axis.x("index"), text="label:N"
        )
    else:
        words = axis.above(keys)
    name = heading("every key", -10, -14, align="right", color=palette.key, fontSize=TOKEN_SIZE)
    rivals = alt.layer(
        clickable(squares).add_params(click),
        *rest,
        clickable(words),
        name,
        outline,
        view={"cursor": "pointer"},
    )
    rivals.width = axis.blank("length")  # `properties` would refuse a blank
    return alt.vconcat(
        terms.properties(width=_WIDTH, height=3 * _ROW),
        rivals.properties(height=3 * _ROW),
        spacing=18,
    )


def _strips(palette: Palette, name: str, rows: list[int]) -> list[alt.Chart]:
    y = alt.Y(
        "row:O",
        scale=alt.Scale(type="band", domain=rows, paddingInner=0.08, paddingOuter=0),
        axis=None,
    )
    cells = dataset(name).encode(y=y)
    names = dataset("names").transform_filter(alt.FieldOneOfPredicate("row", rows)).encode(y=y)
    ink = alt.Fill("ink:N", scale=None)
    return [
        cells.mark_rect(stroke=palette.background, strokeWidth=1).encode(
            x=alt.X("left:Q", scale=None),
            x2="right:Q",
            fill=alt.Fill("fill:N", scale=None),
        ),
        names.mark_text(align="right", x=-10, fontSize=TOKEN_SIZE, fontWeight=600).encode(
            text="name:N", fill=ink
        ),
        names.mark_text(align="left", fontSize=NUMBER_SIZE, color=palette.muted).encode(
            x=alt.X("end:Q", scale=None), text="span:N"
        ),
        cells.transform_filter("datum.text")
        .mark_text(fontSize=alt.ExprRef("datum.size"))
        .encode(x=alt.X("middle:Q", scale=None), text="text:N", fill=ink),
    ]
