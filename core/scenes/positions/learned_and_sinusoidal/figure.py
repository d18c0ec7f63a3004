"""Position tables side by side, on one colour scale."""

from dataclasses import replace
from typing import Any

import altair as alt
import pandas as pd

from ....plot.figure import Figure, blank, dataset, filled, layout
from ....plot.hover import GridTip
from ....plot.parts import colour, picture, ramp_legend
from ....plot.style import LINE_WIDTH, NUMBER_SIZE, Palette, Ramp

_SIDE = 246
VALUE_LIMIT = 2  # larger entries take the end colours


def position_tables_figure(
    palette: Palette, tables: pd.DataFrame, view: str, length: int, reached: tuple[int, int]
) -> Figure:
    """`tables` has title, subtitle, trained, and a matrix in the column that `view` names.

    `reached` is how many leading rows training reached often, and at all.
    """
    columns = length if view == "similarity" else tables[view].iloc[0].shape[1]
    ramp = _ramp(palette, view)
    bands = pd.DataFrame(
        {
            "start": [min(rows, length) for rows in reached],
            "name": ["seldom trained", "never trained"],
        }
    )
    bands = bands[bands["start"] < length]
    datasets = {"bands": bands}
    for panel, table in enumerate(tables.to_dict("records")):
        shown = table[view][:length, :columns]
        axes = ("position", "position" if view == "similarity" else "dimension")
        positions = [f"position {n}" for n in range(length)]
        tip = GridTip(pd.DataFrame(shown), (0, 0, _SIDE, _SIDE), view, positions, None, axes, 0)
        datasets[f"table{panel}"] = pd.DataFrame(
            [
                {
                    "url": picture(shown, ramp),
                    "tip": str(tip),
                    "title": table["title"],
                    "subtitle": table["subtitle"],
                    "zero": 0,
                }
            ]
        )
    sizes = {
        "columns": [0, columns],
        "column_ticks": _quarters(columns),
        "rows": [length, 0],
        "row_ticks": _quarters(length),
    }
    return Figure(filled(_layout(palette, view, tuple(tables["trained"])), sizes), datasets)


def _ramp(palette: Palette, view: str) -> Ramp:
    limit = 1 if view == "similarity" else VALUE_LIMIT
    return replace(palette.signed, low=-limit, high=limit)


@layout
def _layout(palette: Palette, view: str, trained: tuple[bool, ...]) -> alt.HConcatChart:
    ramp = _ramp(palette, view)
    is_similarity = view == "similarity"
    legend = ramp_legend("cosine" if is_similarity else "value", ramp, _SIDE - 30)
    x = alt.X("zero:Q", title="position" if is_similarity else "dimension")
    x = x.scale(domain=blank("columns"), nice=False).axis(values=blank("column_ticks"), grid=False)
    rows = alt.Scale(domain=blank("rows"), nice=False)
    row_axis = alt.Axis(title="position", values=blank("row_ticks"), grid=False)
    panels = []
    for panel, is_trained in enumerate(trained):
        table = dataset(f"table{panel}")
        axis = row_axis if panel == 0 else None
        corner = table.encode(x=x, y=alt.Y("zero:Q", scale=rows, axis=axis))
        layers = [
            corner.mark_square(opacity=0, size=0).encode(color=colour("zero", ramp, legend)),
            corner.mark_image(
                width=_SIDE, height=_SIDE, align="left", baseline="top", smooth=False, aspect=False
            ).encode(url="url:N"),
            table.mark_text(y=-38, fontSize=NUMBER_SIZE + 4, fontWeight=600).encode(text="title:N"),
            table.mark_text(y=-15, fontSize=NUMBER_SIZE + 1).encode(text="subtitle:N"),
        ]
        if is_trained:
            bands = dataset("bands").encode(y=alt.Y("start:Q", scale=rows, axis=None))
            note: dict[str, Any] = {
                "align": "left",
                "baseline": "top",
                "x": 6,
                "dy": 4,
                "fontWeight": 700,
            }
            layers += [
                bands.mark_rule(color=palette.text, strokeWidth=LINE_WIDTH, strokeDash=[7, 4]),
                bands.mark_text(stroke=palette.background, strokeWidth=5, **note).encode(
                    text="name:N"
                ),
                bands.mark_text(**note).encode(text="name:N"),
            ]
        panels.append(alt.layer(*layers).properties(width=_SIDE, height=_SIDE))
    return alt.hconcat(*panels, spacing=16)


def _quarters(size: int) -> list[int]:
    return [quarter * size // 4 for quarter in range(4)]
