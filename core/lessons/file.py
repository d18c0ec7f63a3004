"""A lesson as a TOML file. See docs/formats.md."""

import re
import tomllib
from dataclasses import replace
from decimal import Decimal
from functools import cache
from pathlib import Path
from reprlib import repr as brief
from typing import Any

import tomli_w
from pydantic import Field, TypeAdapter, ValidationError

from ..errors import InputError, require_format
from ..files import LineError, decoded
from ..stage import settings
from ..stage.catalogue import PAGES, default_scene, scenes_of
from ..validation import Schema, first_fault
from .lesson import LONGEST, SLIDE, Lesson, Step, Title, checked_settings

FORMAT_VERSION = 2
MOST_BYTES, MOST_STEPS = 5_000_000, settings.MOST_SLIDES
SHIPPED = Path(__file__).resolve().parents[1] / "data" / "lessons"
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?m)(?:^|[{{,])[ \t\[]*+(?:{_KEY_PART}){{40}}")
# In double quotes, TOML takes the start of these commands for a control character.
_SWALLOWED_TEX = re.compile(
    r"[\f\b](?=[a-z])|\t(?=heta|imes|ext|anh|op\b|au\b|frac|ilde)|\r(?=ho\b|ight)|\n(?=abla\b)"
)


_STEP = TypeAdapter(Step)


class _File(Schema):
    format_version: int
    title: Title
    step: list[dict[str, Any]] = Field(default=[], max_length=MOST_STEPS)


@cache
def shipped(name: str) -> Lesson:
    return read((SHIPPED / f"{name}.toml").read_bytes(), name)


def write(lesson: Lesson) -> bytes:
    """In the oldest format that holds it, so that older releases open it if they can."""
    version = 2 if any(step.is_slide or step.models for step in lesson.steps) else 1
    usual = vars(Step(title="-", page="")) | {"title": ""}
    parts = [tomli_w.dumps({"format_version": version, "title": lesson.title})]
    for step in lesson.steps:
        fields = {k: v for k, v in vars(step).items() if k != "id" and v != usual[k]}
        tables = {name: fields.pop(name) for name in ("settings", "models") if name in fields}
        parts.append(
            "[[step]]\n"
            + tomli_w.dumps(
                fields, multiline_strings=not any("\r" in str(v) for v in fields.values())
            )
        )
        parts += (f"[step.{name}]\n{tomli_w.dumps(table)}" for name, table in tables.items())
    return "\n".join(parts).encode(errors="replace")


def read(data: bytes, name: str, may_be_empty: bool = False) -> Lesson:
    """`name` is what a message calls the data."""
    try:
        fields = _parsed(data)
        require_format(fields.get("format_version"), FORMAT_VERSION)
        try:
            stored = _File.model_validate(fields)
        except ValidationError as error:
            raise _named("Field", error) from error
        if not (stored.step or may_be_empty):
            raise InputError(f"It needs 1 to {MOST_STEPS} steps, each under a line [[step]].")
        return Lesson(stored.title, tuple(_step(s, n) for n, s in enumerate(stored.step, start=1)))
    except LineError as error:
        raise InputError(f"{name}{str(error).removeprefix('It')}") from error
    except InputError as error:
        raise InputError(f"{name} cannot be opened as a lesson. {error}") from error


def edited(step: Step, **fields: Any) -> Step:
    try:
        return replace(step, **fields)
    except ValidationError as error:
        raise _named("The step's", error) from error


def _parsed(data: bytes) -> dict[str, Any]:
    if len(data) > MOST_BYTES:
        raise InputError(f"It is larger than {MOST_BYTES / 1e6:g} MB.")
    text = decoded(data, "It").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise InputError("It is empty.")
    if _DEEP_KEY.search(text):  # tomllib's memory grows with the square of a key's parts
        raise InputError("It has a name with too many dots in it.")
    try:
        return tomllib.loads(text, parse_float=Decimal)  # which keeps head 1.10 from being 1.1
    except (ValueError, RecursionError) as error:
        raise InputError(f"It is not valid TOML: {error}.{_advice(text, str(error))}") from error


def _advice(text: str, fault: str) -> str:
    number = re.search(r"line (\d+)", fault)
    line = text.split("\n")[int(number[1]) - 1 if number else -1]
    if re.search("=\\s*[“”„‘’]|[”’]\\s*$", line):
        return ' That line has curly quotes; write straight ones, as in title = "Heads".'
    if "\\" in line:
        return " Put text that has a backslash in single quotes, as in '\\sqrt{2}'."
    return ""


def _step(fields: dict[str, Any], number: int) -> Step:
    where = f"Step {number}, field"
    page = _one_of(fields.get("page"), [*PAGES, SLIDE], f"{where} page")
    scenes = [SLIDE] if page == SLIDE else list(scenes_of(page))
    unnamed = SLIDE if page == SLIDE else default_scene(page)
    scene = _one_of(fields.get("scene", unnamed), scenes, f"{where} scene")
    texts = {k: _with_tex(v) for k, v in fields.items() if k in LONGEST and isinstance(v, str)}
    fields.pop("id", None)
    try:
        step = _STEP.validate_python(fields | texts | {"scene": scene})
    except ValidationError as error:
        raise _named(where, error) from error
    if not step.is_slide and (step.lines or step.formula or step.picture):
        raise InputError(f'{where} page: lines, a formula or a picture need page = "{SLIDE}".')
    try:
        return replace(step, settings=checked_settings(step.settings, page))
    except InputError as error:
        raise InputError(f"{where} settings.{error}") from error


def _with_tex(text: str) -> str:
    letters = {"\f": "f", "\b": "b", "\t": "t", "\r": "r", "\n": "n"}
    return _SWALLOWED_TEX.sub(lambda found: f"\\{letters[found[0]]}", text)


def _named(where: str, error: ValidationError) -> InputError:
    place, fault = first_fault(error)
    return InputError(f"{where} {'.'.join(map(str, place))[:60]}: {fault}.")


def _one_of(value: object, allowed: list[str], where: str) -> str:
    if not isinstance(value, str) or value not in allowed:
        fault = "it is missing. It" if value is None else f"{brief(value)} is unknown. It"
        raise InputError(f"{where}: {fault} must be one of {', '.join(allowed)}.")
    return value
