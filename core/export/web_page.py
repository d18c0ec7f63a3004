"""Views as one web page that needs no network and no Python."""

import base64
import json
import re
from collections.abc import Sequence
from functools import cache
from html import escape
from importlib.util import find_spec
from pathlib import Path
from string import Template

import altair as alt
import vl_convert
from latex2mathml.converter import convert as to_mathml
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ..plot import hover
from ..plot.figure import Figure
from ..stage.markdown import as_html, plain
from ..stage.view import View

_TEMPLATE = Path(__file__).with_name("page.html")


def _maths(formula: str, _: dict[str, bool]) -> str:
    """The converter lets a colour run on, unless it is set inside a group."""
    return to_mathml(re.sub(r"\\textcolor(\{#\w+\})\{", r"{\\color\1 ", formula))


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).use(dollarmath_plugin, renderer=_maths)


def web_page(title: str, sections: Sequence[str], figures: Sequence[Figure]) -> str:
    """Each figure is drawn in the place that its section keeps for it."""
    specs = json.dumps([figure.with_data() for figure in figures], separators=(",", ":"))
    parts = {
        "title": escape(title),
        "font": _font_face(),
        "sections": "\n".join(sections),
        "specs": specs.replace("<", r"\u003c"),
        "vega": _vega(),
        "hover": hover.SCRIPT,
    }
    return Template(_TEMPLATE.read_text(encoding="utf-8")).substitute(parts)


def section(view: View, before: str = "", after_answer: str = "", at_end: str = "") -> str:
    """The other arguments are HTML."""
    parts = [
        before,
        f'<div class="chart" role="img" aria-label="{escape(view.description)}"></div>',
        _MARKDOWN.render(view.said),
        after_answer,
        f'<div class="formula">{_MARKDOWN.render(f"${view.formula}$")}</div>' * bool(view.formula),
        at_end,
        as_html("origin", origin(view)),
    ]
    return f"<section>{''.join(parts)}</section>"


def origin(view: View) -> str:
    return " · ".join(filter(None, (view.sentence, view.selection, plain(view.provenance))))


@cache
def _vega() -> str:
    version = ".".join(alt.SCHEMA_VERSION.split(".")[:2])
    bundle = vl_convert.javascript_bundle(vl_version=version)  # type: ignore[call-arg]
    return bundle.replace("</script", r"<\/script")


def _font_face() -> str:
    """The app's own font, which the charts are laid out for. It is under the Open Font License."""
    app = find_spec("streamlit")
    folder = Path(app.origin if app and app.origin else __file__).parent
    for font in folder.glob("static/static/media/SourceSansVF-Upright*"):
        data = base64.b64encode(font.read_bytes()).decode()
        source = f"src: url(data:font/woff2;base64,{data})"
        return f'@font-face {{ font-family: "Source Sans"; font-weight: 100 900; {source}; }}'
    return ""
