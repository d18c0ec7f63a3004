"""Every head of every layer, as small matrices."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from .figure import Figure, click_on, dataset, layout
from .parts import axis_names, colour, heading, picture, ramp_legend
from .style import HEADING_SIZE, LINE_WIDTH, TOKEN_SIZE, Palette
from .words import WordAxis

_WIDTH, _HEIGHT = 820, 366
_LARGEST_TILE = 250
_NAMED_PITCH = 70  # below this, a column has room only for its number
_SMALLEST_ROW = 11.5  # below this, a tile's rows have no room for their words


def all_heads_figure(
    palette: Palette, heads: pd.DataFrame, labels: Sequence[str], chosen: tuple[int, int]
) -> Figure:
    """`heads` has layer, head, top_weight and matrix. `chosen` is a (layer, head) to outline."""
    # Whichever there are more of runs across the screen.
    down, across = (
        ("layer", "head")
        if heads["head"].max() >= max(4, heads["layer"].max())
        else ("head", "layer")
    )
    rows, columns = int(heads[down].max()), int(heads[across].max())
    pitch = min(_WIDTH // columns, _HEIGHT // rows, _LARGEST_TILE)
    axis = WordAxis.of(labels, pitch - _gap(pitch))
    tiles = heads.drop(columns="matrix").assign(
        url=[picture(matrix, palette.weights) for matrix in heads["matrix"]],
        x=(heads[across] - 1) * pitch,
        y=(heads[down] - 1) * pitch,
        row=f"{down.title()} " + heads[down].astype(str),
        column=f"{across.title()} " * (pitch >= _NAMED_PITCH) + heads[across].astype(str),
        chosen=(heads["layer"] == chosen[0]) & (heads["head"] == chosen[1]),
    )
    tile, word = np.indices((rows, axis.count if axis.step >= _SMALLEST_ROW else 0)).reshape(2, -1)
    queries = pd.DataFrame(
        {"at": tile * pitch + (word + 0.5) * axis.step, "label": np.array(labels)[word]}
    )
    return Figure(
        _layout(palette, axis, rows, columns, pitch), {"tiles": tiles, "queries": queries}
    )


def _gap(pitch: int) -> int:
    return 8 if pitch >= _NAMED_PITCH else 2


@layout
def _layout(
    palette: Palette, axis: WordAxis, rows: int, columns: int, pitch: int
) -> alt.HConcatChart:
    side = pitch - _gap(pitch)
    width, height = (columns - 1) * pitch + side, (rows - 1) * pitch + side
    x, y = alt.X("x:Q", scale=None), alt.Y("y:Q", scale=None)
    tiles = dataset("tiles").encode(x=x, y=y)
    corner: dict[str, Any] = {"align": "left", "baseline": "top", "width": side, "height": side}
    pictures = tiles.mark_image(smooth=False, aspect=False, **corner).encode(url="url:N")
    frames = (
        tiles.transform_calculate(x2=f"datum.x + {side}", y2=f"datum.y + {side}")
        .mark_rect(fillOpacity=0, stroke=palette.text, cursor="pointer")
        .encode(
            x2="x2:Q",
            y2="y2:Q",
            strokeWidth=alt.when("datum.chosen")
            .then(alt.value(LINE_WIDTH))
            .otherwise(alt.value(0)),
            tooltip=[
                "layer:O",
                "head:O",
                alt.Tooltip("top_weight:Q", format=".2f", title="mean top weight"),
            ],
        )
        .add_params(click_on("layer", "head"))
    )
    key = tiles.mark_square(opacity=0, size=0).encode(
        color=colour(
            "top_weight", palette.weights, ramp_legend("weight", palette.weights, height - 30)
        )
    )
    bold: dict[str, Any] = {"fontSize": HEADING_SIZE, "fontWeight": 600}
    first_row, first_column = (tiles.transform_filter(f"datum.{edge} == 0") for edge in "yx")
    gutter = axis.gutter if axis.step >= _SMALLEST_ROW else 0
    column_names = first_row.mark_text(dx=side / 2, dy=-13, **bold).encode(text="column:N")
    row_names = first_column.mark_text(align="right", dx=-gutter - 12, dy=side / 2, **bold)
    words = (
        dataset("queries")
        .mark_text(align="right", x=-6, fontSize=min(TOKEN_SIZE, axis.step))
        .encode(y=alt.Y("at:Q", scale=None), text="label:N")
    )
    grid = alt.layer(
        pictures,
        key,
        frames,
        column_names,
        row_names.encode(text="row:N"),
        words,
        heading("Head" * (pitch < _NAMED_PITCH), width + 8, -13, align="left"),
        *axis_names(palette, key_at=(width, height + 15)),
        heading(
            "columns: the same words, in order",
            width - 56,
            height + 15,
            align="right",
            fontWeight=400,
        ),
    ).properties(width=width, height=height)
    return alt.hconcat(grid)  # in full screen, Streamlit stretches a lone view and not its marks
