"""Views as one web page that needs no network and no Python."""

import base64
import json
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape, unescape
from importlib.util import find_spec
from pathlib import Path
from string import Template
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element

from ..plot import hover
from ..stage.markdown import answer_html, as_html
from ..stage.view import View

_TEMPLATE = Path(__file__).with_name("page.html")


_HARMLESS = re.compile(
    "display|math(color|variant|size)|stretchy|fence|form|accent|\\w*space|width|linethickness|displaystyle|columnalign|m\\w+size"
)


@lru_cache(maxsize=256)
def maths(tex: str) -> str:
    """As MathML. A slide's formula is anyone's text, so it keeps no attribute that could fetch."""
    try:
        # The converter lets a colour run on, unless it is set inside a group.
        root = convert_to_element(re.sub(r"\\textcolor(\{#\w+\})\{", r"{\\color\1 ", tex))
    except Exception:  # its errors share no base class
        return as_html("formula", tex) if tex else ""
    for part in root.iter():
        part.text = part.text and unescape(part.text)
        part.attrib = {k: v for k, v in part.attrib.items() if _HARMLESS.fullmatch(k)}
    return f'<div class="formula">{ElementTree.tostring(root, "unicode")}</div>' if tex else ""


def web_page(title: str, sections: Sequence[str], script: str = "") -> str:
    parts = {
        "title": escape(title),
        "font": _font_face(),
        "sections": "\n".join(sections),
        "chart_style": hover.STYLE,
        "chart_script": hover.SCRIPT,
        "script": script,
    }
    return Template(_TEMPLATE.read_text(encoding="utf-8")).substitute(parts)


def section(view: View) -> str:
    assert view.figure
    walk = escape(json.dumps(list(view.figure.walk)))
    return (
        f"<section>{answer_html(view.answer, view.evidence)}"
        f'<div class="chart" aria-label="{escape(view.description)}" data-walk="{walk}">'
        f"{view.figure.svg}</div>{maths(view.working or view.formula)}"
        f"{as_html('origin', view.origin)}</section>"
    )


@cache
def _font_face() -> str:
    """The app's own font, which the charts are laid out for. It is under the Open Font License."""
    app = find_spec("streamlit")
    folder = Path(app.origin if app and app.origin else __file__).parent
    for font in folder.glob("static/static/media/SourceSansVF-Upright*"):
        data = base64.b64encode(font.read_bytes()).decode()
        source = f"src: url(data:font/woff2;base64,{data})"
        return f'@font-face {{ font-family: "Source Sans"; font-weight: 100 900; {source}; }}'
    return ""
