"""Each token's features at LayerNorm's three stages, on one axis."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd

from ....plot.figure import Figure, blank, dataset, filled, layout
from ....plot.hover import value_of
from ....plot.parts import heading, number
from ....plot.style import LINE_WIDTH, TOKEN_SIZE, Palette

_WIDTH, _HEIGHT = 160, 330
_TITLES = {
    "input": "1. Input",
    "normalized": "2. Normalised",
    "output": "3. After gain and bias",
}


def norm_stages_figure(
    palette: Palette, moments: pd.DataFrame, histograms: pd.DataFrame, labels: Sequence[str]
) -> Figure:
    """`labels` are those of the whole sentence; the tables may hold a run of its tokens."""
    first, last = int(moments["index"].min()), int(moments["index"].max())
    spread = moments["variance"] ** 0.5
    datasets = {
        "moments": moments.assign(
            floor=last - moments["index"],
            middle=last - moments["index"] + 0.4,
            low=moments["mean"] - spread,
            high=moments["mean"] + spread,
            mean_text=moments["mean"].map(number),
            variance_text=moments["variance"].map(number),
            label=[labels[index - 1] for index in moments["index"]],
            link=moments["index"].astype(str),
            tip=f"mean: {value_of('mean')}\nvariance: {value_of('variance')}",
        ),
    }
    datasets |= _outlines(histograms, last)
    tokens = last - first + 1
    height = min(_HEIGHT, 90 * tokens)
    size = min(TOKEN_SIZE, 0.75 * height / tokens)
    sizes = {"rows": [0, tokens], "height": height, "word": size, "number": size - 1}
    return Figure(filled(_layout(palette), sizes), datasets)


def _outlines(histograms: pd.DataFrame, last: int) -> dict[str, pd.DataFrame]:
    """Each stage's histograms, less the bins inside a level run, which draw nothing new."""
    count, value = histograms["count"].to_numpy(), histograms["value"].to_numpy()
    floor = last - histograms["index"].to_numpy()
    is_corner = (count != np.roll(count, 1)) | (count != np.roll(count, -1))
    is_corner |= np.abs(value) == value.max()
    columns = {
        "floor": floor,
        "value": value,
        "top": floor + 0.85 * count / count.max(),
        "count": count,
        "link": (last - floor).astype(str),
    }
    stages = histograms["stage"].to_numpy()
    return {
        stage: pd.DataFrame(
            {n: c[is_corner & (stages == stage)] for n, c in columns.items()}
        ).assign(tip=f"near {value_of('value')}: {value_of('count')} features")
        for stage in _TITLES
    }


@layout
def _layout(palette: Palette) -> alt.HConcatChart:
    rows = alt.Scale(domain=blank("rows"), nice=False)
    panels = []
    for stage, title in _TITLES.items():
        is_stage = alt.datum.stage == stage
        ink = palette.accent if stage == "normalized" else palette.text
        moments = dataset("moments").transform_filter(is_stage)
        at_floor = moments.encode(y=alt.Y("floor:Q", scale=rows, axis=None))
        in_row = moments.encode(y=alt.Y("middle:Q", scale=rows, axis=None))
        layers = [
            dataset(stage)
            .mark_area(interpolate="step", color=palette.accent, opacity=0.75)
            .encode(
                x=alt.X("value:Q", title="feature value").scale(nice=False).axis(tickCount=4),
                y=alt.Y("top:Q", scale=rows, axis=None),
                y2="floor:Q",
                detail="floor:N",
            ),
            at_floor.mark_rule(color=palette.text, strokeWidth=LINE_WIDTH).encode(
                x="low:Q", x2="high:Q"
            ),
        ]
        for field, name, x in (
            ("mean_text", "mean", _WIDTH + 48),
            ("variance_text", "var.", _WIDTH + 96),
        ):
            layers += [
                in_row.mark_text(x=x, align="right", color=ink, fontSize=blank("number")).encode(
                    text=f"{field}:N"
                ),
                heading(name, x, -8, align="right", color=ink),
            ]
        layers.append(heading(title, 0, -32, align="left", color=ink, fontSize=TOKEN_SIZE))
        if stage == "input":
            layers.append(
                in_row.mark_text(x=-8, align="right", fontSize=blank("word")).encode(text="label:N")
            )
        panels.append(alt.layer(*layers).properties(width=_WIDTH))
        panels[-1].height = blank("height")  # `properties` would refuse a blank
    one_axis = alt.Resolve(scale=alt.ScaleResolveMap(x="shared"))
    return alt.hconcat(*panels, spacing=22, resolve=one_axis)
