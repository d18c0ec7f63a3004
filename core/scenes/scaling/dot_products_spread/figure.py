"""Histograms of q.k, and its variance against d_k."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd

from ....plot.figure import Figure, View, dataset, layout
from ....plot.hover import value_of
from ....plot.style import LINE_WIDTH, NUMBER_SIZE, Palette

_HEIGHT = 310
_HISTOGRAM_WIDTH, _VARIANCE_WIDTH = 440, 310
_SERIES = {False: "raw: q·k", True: "scaled: q·k / √dₖ"}
_VARIANCE_TIP = f"dₖ: {value_of('d_k')}\nvariance: {value_of('variance')}"
_BIN_TIP = f"near {value_of('value')}\nshare of pairs: {value_of('share')}"


def spread_figure(
    palette: Palette,
    histograms: pd.DataFrame,
    variances: pd.DataFrame,
    shown: Sequence[int],
    model_d_k: int,
) -> Figure:
    """One row of histograms for each d_k in `shown`; the variances of all."""
    bins = histograms[histograms["d_k"].isin(shown)]
    floor = len(shown) - 1 - np.searchsorted(shown, bins["d_k"])
    peak = bins.groupby(["d_k", "scaled"])["share"].transform("max")
    datasets = {
        "variances": variances.assign(
            series=variances["scaled"].map(_SERIES),
            link=variances["scaled"].map(_SERIES),
            tip=_VARIANCE_TIP,
        ),
        "bins": bins.assign(
            series=bins["scaled"].map(_SERIES),
            link=bins["scaled"].map(_SERIES),
            tip=_BIN_TIP,
            floor=floor,
            top=floor + 0.88 * bins["share"] / peak,
        ),
        "rows": pd.DataFrame(
            {
                "floor": range(len(shown) - 1, -1, -1),
                "name": [f"dₖ = {d_k}" + "\nthis model" * (d_k == model_d_k) for d_k in shown],
            }
        ),
        "model": pd.DataFrame({"d_k": [model_d_k]}),
    }
    limit, largest = int(histograms["value"].max()), int(variances["d_k"].max())
    return Figure(_layout(palette, len(shown), limit, largest), datasets)


@layout
def _layout(palette: Palette, rows: int, limit: int, largest: int) -> alt.HConcatChart:
    series = alt.Color(
        "series:N",
        scale=alt.Scale(domain=list(_SERIES.values()), range=[palette.orange, palette.blue]),
        legend=alt.Legend(
            title=None,
            orient="top",
            symbolType="square",
            symbolSize=250,
            symbolOpacity=1,
            labelFontSize=17,
            offset=2,
        ),
    )
    panels = (_histograms(palette, series, rows, limit), _variances(palette, series, largest))
    return alt.hconcat(*panels, spacing=24)


def _histograms(palette: Palette, series: alt.Color, rows: int, limit: int) -> View:
    heights = alt.Scale(domain=[0, rows])
    x = alt.X("value:Q", title="dot product (each histogram is drawn to its own peak)")
    areas = (
        dataset("bins")
        .mark_area(interpolate="step", opacity=0.75)
        .encode(
            x=x.scale(domain=[-limit, limit]).axis(tickCount=5, grid=False),
            y=alt.Y("top:Q", scale=heights, axis=None),
            y2="floor:Q",
            color=series,
            detail="d_k:N",
        )
    )
    floors = dataset("rows").encode(y=alt.Y("floor:Q", scale=heights, axis=None))
    names = floors.mark_text(
        align="left",
        x=0,
        dy=-0.72 * _HEIGHT / rows,
        fontSize=NUMBER_SIZE + 3,
        fontWeight=600,
        lineBreak="\n",
    ).encode(text="name:N")
    return alt.layer(areas, floors.mark_rule(color=palette.muted), names).properties(
        width=_HISTOGRAM_WIDTH, height=_HEIGHT
    )


def _variances(palette: Palette, series: alt.Color, largest: int) -> View:
    ticks = alt.Axis(values=[1, 4, 16, 64, 256], format="d")
    x = alt.X("d_k:Q", title="dₖ (log scales; line: theory, dots: measured)", axis=ticks)
    x = x.scale(type="log", domain=[0.8, 1.25 * largest], nice=False)
    scale = alt.Scale(type="log", domain=[0.3, 2.5 * largest], nice=False, clamp=True)

    def y(field: str) -> alt.Y:
        return alt.Y(f"{field}:Q", title="variance", scale=scale, axis=ticks)

    measured = dataset("variances").encode(x=x, color=series)
    model = dataset("model").encode(x=x)
    return alt.layer(
        model.mark_rule(color=palette.muted, strokeDash=[5, 4], strokeWidth=2),
        model.mark_text(text="this model", y=-9),
        measured.mark_line(strokeWidth=LINE_WIDTH, opacity=0.5).encode(y=y("theory")),
        measured.mark_rule(strokeWidth=LINE_WIDTH).encode(y=y("low"), y2="high:Q"),
        measured.mark_circle(size=60, opacity=1).encode(y=y("variance")),
    ).properties(width=_VARIANCE_WIDTH, height=_HEIGHT)
