"""A lesson as one web page: the app's own scenes, drawn without a browser."""

import base64
import json
import re
import sys
from html import escape
from pathlib import Path
from string import Template
from typing import Any

import altair as alt
import pandas as pd
import streamlit
import vl_convert
from latex2mathml.converter import convert as to_mathml
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

import core
from charts.figure import Figure
from charts.style import LIGHT
from core.files import read_bytes, write_atomically

from . import export, settings, state
from .catalogue import scenes_of
from .lessons import file
from .lessons.file import Lesson, Step
from .markdown import as_html
from .scene import Scene
from .session import detached
from .stage import Stage

_TEMPLATE = Path(__file__).with_name("handout.html")


def _maths(formula: str, _: dict[str, bool]) -> str:
    """The converter lets a colour run on, unless it is set inside a group."""
    return to_mathml(re.sub(r"\\textcolor(\{#\w+\})\{", r"{\\color\1 ", formula))


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).use(dollarmath_plugin, renderer=_maths)


def main() -> None:
    """Takes the lesson, the file to write, and 1 or 0 for the notes. `cli.py` calls it."""
    name, out, with_notes = sys.argv[1:]
    try:
        is_shipped = not Path(name).is_file() and name in file.shipped_names()
        data = b"" if is_shipped else read_bytes(Path(name), file.MOST_BYTES + 1)
        lesson = file.shipped(name) if is_shipped else file.read(data, name)
        if Path(out).resolve() == Path(name).resolve():
            raise core.InputError("--out names the lesson itself, which would be lost.")
        write_atomically(Path(out), handout(lesson, with_notes == "1").encode())
    except core.InputError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Cannot write {out}: {error.strerror}.")
    print(f"Wrote {len(lesson.steps)} steps to {out}.")


def staged(page: str, scene: str, values: dict[str, Any]) -> tuple[Scene, Stage]:
    """Call it inside `detached`. A run is shown at its end, unless the values say where."""
    state.put_screen(page, scene, {settings.AT.name: max(settings.AT.allowed or ()), **values})
    state.clamp_to_model()
    return scenes_of(page)[scene], scenes_of(page)[scene].staged(LIGHT)


def handout(lesson: Lesson, with_notes: bool) -> str:
    sections, specs = [], []
    for number, step in enumerate(lesson.steps, start=1):
        with detached():
            scene, stage = staged(step.page, step.scene, dict(step.settings))
            if stage.fault or not stage.figure:
                raise core.InputError(f"Step {number} cannot be drawn. {stage.fault}")
            sections.append(_section(number, step, scene, stage, with_notes))
        specs.append(_spec(stage.figure))
    version = ".".join(alt.SCHEMA_VERSION.split(".")[:2])
    vega = vl_convert.javascript_bundle(vl_version=version)  # type: ignore[call-arg]
    parts = {
        "title": escape(lesson.title),
        "font": _font_face(),
        "steps": "\n".join(sections),
        "specs": json.dumps(specs, separators=(",", ":")).replace("<", r"\u003c"),
        "vega": vega.replace("</script", r"<\/script"),
    }
    return Template(_TEMPLATE.read_text(encoding="utf-8")).substitute(parts)


def _section(number: int, step: Step, scene: Scene, stage: Stage, with_notes: bool) -> str:
    uses_text = scene.uses_text and not stage.source
    origin = [
        stage.choice.text * uses_text,
        export.selection(scene, stage),
        export.provenance(scene, stage),
        step.notice,
    ]
    parts = [
        f"<h2>{number}. {escape(step.title)}</h2>",
        as_html("question", step.question or stage.question),
        '<div class="chart"></div>',
        _MARKDOWN.render(stage.said),
        as_html("answer", step.answer) * bool(step.answer),
        f'<div class="formula">{_MARKDOWN.render(f"${stage.formula}$")}</div>',
        as_html("notes", step.notes) * bool(with_notes and step.notes),
        as_html("origin", " · ".join(filter(None, origin))),
    ]
    return f"<section>{''.join(parts)}</section>"


def _spec(figure: Figure) -> dict[str, Any]:
    datasets = {
        name: json.loads(pd.DataFrame(table).to_json(orient="records", double_precision=12))
        for name, table in figure.datasets.items()
    }
    return figure.spec | {"datasets": datasets}


def _font_face() -> str:
    """The app's own font, which the charts are laid out for. It is under the Open Font License."""
    for font in Path(streamlit.__file__).parent.glob("static/static/media/SourceSansVF-Upright*"):
        data = base64.b64encode(font.read_bytes()).decode()
        source = f"src: url(data:font/woff2;base64,{data})"
        return f'@font-face {{ font-family: "Source Sans"; font-weight: 100 900; {source}; }}'
    return ""
