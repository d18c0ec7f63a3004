"""A chart in two parts: an Altair layout over named datasets, and the data.

Altair takes longer to build a chart than the encoder takes to run, so layouts are cached. While
the layout stays the same, the browser also keeps its view and only swaps the data.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache, wraps
from threading import Lock
from typing import Any, Concatenate, ParamSpec

import altair as alt
import pandas as pd

from .style import NUMBER_SIZE, Palette

CLICK = "click"  # the selection that a page listens to
CLICK_ROUND = "click_round"  # changes after each click, so that the same mark can be clicked twice
_BLANK, _KEPT_LAYOUTS, _BUILDING = "blank ", 256, Lock()

View = alt.LayerChart | alt.FacetChart  # what Altair says that `alt.layer` returns
Dataset = pd.DataFrame | Mapping[str, list[Any]]  # plain columns are quicker to build
Spec = dict[str, Any]
Shape = ParamSpec("Shape")


@dataclass(frozen=True)
class Figure:
    spec: Spec  # shared between viewers: never change it
    datasets: Mapping[str, Dataset]

    def with_data(self) -> Spec:
        """One spec that is whole by itself."""
        datasets = {
            name: json.loads(pd.DataFrame(table).to_json(orient="records", double_precision=12))
            for name, table in self.datasets.items()
        }
        return self.spec | {"datasets": datasets}


def layout(
    build: Callable[Concatenate[Palette, Shape], alt.TopLevelMixin],
) -> Callable[Concatenate[Palette, Shape], Spec]:
    """Makes a function that builds an Altair chart return its styled spec, from a cache."""

    @wraps(build)
    def spec(palette: Palette, /, *args: Shape.args, **kwargs: Shape.kwargs) -> Spec:
        return styled(palette, spec_of(build(palette, *args, **kwargs)))

    built = lru_cache(maxsize=_KEPT_LAYOUTS)(spec)

    def built_once(*args: Any, **kwargs: Any) -> Spec:
        with _BUILDING:  # thirty phones that scan one code would each build the same layout
            return built(*args, **kwargs)

    return lru_cache(maxsize=_KEPT_LAYOUTS)(built_once)  # type: ignore[return-value]


def spec_of(chart: alt.TopLevelMixin) -> Spec:
    return chart.to_dict(validate=False)  # the tests validate


def styled(palette: Palette, spec: Spec) -> Spec:
    return spec | {
        "$schema": alt.SCHEMA_URL,
        "config": _config(palette),
        "autosize": {"type": "pad", "resize": True},
        "padding": {"left": 4, "top": 4, "right": 4, "bottom": 4},
        # SVG stays sharp and clickable when the page scales it; a canvas does neither.
        "usermeta": {"embedOptions": {"renderer": "svg"}},
    }


def blank(name: str) -> Any:
    """Stands in a layout for a value that depends on the sentence. `filled` puts it in."""
    return alt.ExprRef(_BLANK + name)


def filled(spec: Any, values: Mapping[str, Any]) -> Any:
    """A copy, in a hundredth of the time that Altair would take to build it."""
    if isinstance(spec, list):
        return [filled(part, values) for part in spec]
    if not isinstance(spec, dict):
        return spec
    if spec.get("expr", "").startswith(_BLANK):
        return values[spec["expr"].removeprefix(_BLANK)]
    return {name: filled(part, values) for name, part in spec.items()}


def dataset(name: str) -> alt.Chart:
    return alt.Chart(alt.NamedData(name=name))


def click_on(*fields: str) -> alt.Parameter:
    return alt.selection_point(CLICK, fields=[*fields, CLICK_ROUND], toggle=False, clear=False)


def clickable(marks: alt.Chart) -> alt.Chart:
    """Lets marks feed a selection that another layer holds: Vega-Lite asks for a tooltip."""
    return marks.encode(tooltip=alt.value(None))


def _config(palette: Palette) -> Spec:
    guide = {
        "labelColor": palette.text,
        "titleColor": palette.text,
        "labelFontSize": NUMBER_SIZE,
        "titleFontSize": NUMBER_SIZE + 1,
        "titleFontWeight": 600,
    }
    return {
        "font": '"Source Sans", sans-serif',
        "background": palette.background,
        "aria": False,  # one description for the chart, not one for each of thousands of marks
        "view": {"stroke": None},
        # Vega blanks a picture until it has loaded, so each is handed over as loaded already.
        "image": {"image": {"expr": "{url: datum.url, src: datum.url, width: 1, height: 1}"}},
        "mark": {"tooltip": None, "invalid": None},  # a check of every value slows each redraw
        "text": {"color": palette.text, "fontSize": NUMBER_SIZE},
        "title": {
            "color": palette.text,
            "fontSize": NUMBER_SIZE + 2,
            "fontWeight": 600,
            "subtitleColor": palette.muted,
            "subtitleFontSize": NUMBER_SIZE,
        },
        "axis": guide
        | {"gridColor": palette.grid, "domainColor": palette.muted, "tickColor": palette.muted},
        "legend": guide | {"labelLimit": 0, "titleLimit": 0},
    }
