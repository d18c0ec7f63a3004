"""A lesson as a TOML file. See docs/formats.md."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from reprlib import repr as brief
from typing import Any

import tomli_w

from ..errors import InputError, require_format
from ..files import LineError, decoded
from ..model.config import Config
from ..sources.shelf import EDITION
from ..stage import settings
from ..stage.catalogue import PAGES, scenes_of, setting_named
from ..stage.offered import SHELF

FORMAT_VERSION = 1
MOST_BYTES, MOST_STEPS = 1_000_000, settings.MOST_SLIDES
SHIPPED = Path(__file__).resolve().parents[1] / "data" / "lessons"
LONGEST = {"title": 120, "notes": 5000, "question": 300, "answer": 300}
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?m)(?:^|[{{,])[ \t\[]*+(?:{_KEY_PART}){{40}}")


@dataclass(frozen=True, kw_only=True)
class Step:
    title: str
    page: str
    scene: str
    minutes: float = 0
    notes: str = ""
    question: str = ""
    answer: str = ""  # shown with the scene's own takeaway
    cover_chart: bool = False  # until the answer is revealed
    shelf: int = 1  # the edition of the shelf on which its layer and head were picked
    settings: Mapping[str, Any] = field(default_factory=dict)

    @property
    def picks_a_shelf_head(self) -> bool:
        """Or a layer, of a trained model."""
        scene, values = scenes_of(self.page)[self.scene], self.settings
        picks = ["layer"] * scene.uses_layer + ["head"] * scene.uses_head
        picks += ["muted"] * (settings.MUTED in scene.settings)
        sides = (
            ("", "a_")
            if values.get("pinned") == "yes" and settings.SIDE_A["head"] in scene.settings
            else ("",)
        )
        return any(
            values.get(f"{side}model", SHELF) == SHELF
            and values.get(f"{side}weights", "trained") == "trained"
            and any(side + pick in values for pick in picks)
            for side in sides
        )

    @property
    def notice(self) -> str:
        """What has changed since the step was written, if anything."""
        if self.shelf >= EDITION or not self.picks_a_shelf_head:
            return ""
        return (
            "This step picked a layer or head of the earlier small models. They have been "
            "retrained, so the same number now shows something else."
        )


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...] = ()

    @property
    def minutes(self) -> float:
        return sum(step.minutes for step in self.steps)


def shipped_names() -> list[str]:
    return [path.stem for path in SHIPPED.glob("*.toml")]


@cache
def shipped(name: str) -> Lesson:
    return read((SHIPPED / f"{name}.toml").read_bytes(), name)


def write(lesson: Lesson) -> bytes:
    usual = vars(Step(title="", page="", scene=""))
    parts = [tomli_w.dumps({"format_version": FORMAT_VERSION, "title": lesson.title})]
    for step in lesson.steps:
        fields = {k: v for k, v in vars(step).items() if v != usual[k] and k != "settings"}
        parts.append("[[step]]\n" + tomli_w.dumps(fields, multiline_strings="\r" not in step.notes))
        if step.settings:
            parts.append("[step.settings]\n" + tomli_w.dumps(step.settings))
    return "\n".join(parts).encode(errors="replace")


def read(data: bytes, name: str) -> Lesson:
    """`name` is what a message calls the data."""
    try:
        return _lesson(_parsed(data, name))
    except LineError:
        raise
    except InputError as error:
        raise InputError(f"{name} cannot be opened as a lesson. {error}") from error


def _parsed(data: bytes, name: str) -> dict[str, Any]:
    if len(data) > MOST_BYTES:
        raise InputError(f"It is larger than {MOST_BYTES / 1e6:g} MB.")
    text = decoded(data, name).replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise InputError("It is empty.")
    if _DEEP_KEY.search(text):  # tomllib's memory grows with the square of a key's parts
        raise InputError("It has a name with too many dots in it.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"It is not valid TOML: {error}.") from error


def _lesson(fields: dict[str, Any]) -> Lesson:
    require_format(fields.get("format_version"), FORMAT_VERSION)
    _require_known(fields, ("format_version", "title", "step"), "Field")
    steps = fields.get("step", [])
    if not isinstance(steps, list) or not 1 <= len(steps) <= MOST_STEPS:
        raise InputError(f"It needs 1 to {MOST_STEPS} steps, each under a line [[step]].")
    title = _text(fields, "title", "Field", is_needed=True)
    return Lesson(title, tuple(_step(step, number) for number, step in enumerate(steps, start=1)))


def _step(fields: object, number: int) -> Step:
    where = f"Step {number}, field"
    if not isinstance(fields, dict):
        raise InputError(f"Step {number} must stand under a line [[step]].")
    _require_known(fields, list(Step.__dataclass_fields__), where)
    texts = {name: _text(fields, name, where, is_needed=name == "title") for name in LONGEST}
    page = _one_of(fields.get("page"), list(PAGES), f"{where} page")
    scenes = list(scenes_of(page))
    scene = _one_of(fields.get("scene", scenes[0]), scenes, f"{where} scene")
    minutes, cover_chart = fields.get("minutes", 0), fields.get("cover_chart", False)
    if type(minutes) not in (int, float) or not 0 <= minutes <= 600:
        raise InputError(f"{where} minutes: it must be a number from 0 to 600.")
    if not isinstance(cover_chart, bool):
        raise InputError(f"{where} cover_chart: it must be true or false.")
    shelf = fields.get("shelf", 1)
    if type(shelf) is not int or shelf < 1:
        raise InputError(f"{where} shelf: it must be a whole number, now {EDITION}.")
    return Step(
        page=page,
        scene=scene,
        minutes=minutes,
        cover_chart=cover_chart,
        shelf=shelf,
        settings=_values(fields.get("settings", {}), page, f"{where} settings"),
        **texts,
    )


def _values(written: object, page: str, where: str) -> dict[str, Any]:
    if not isinstance(written, dict):
        raise InputError(f"{where}: it must be a table, such as {{ heads = 8 }}.")
    values: dict[str, Any] = {}
    for name, value in written.items():
        setting = setting_named(name, page)
        if setting is None or setting in settings.OF_THE_LESSON:
            raise InputError(f"{where}: there is no setting {brief(name)}.")
        try:
            values[name] = setting.parse(value)
        except InputError as error:
            raise InputError(f"{where}.{error}") from error
    if values.get("model", SHELF) == SHELF:
        shape = {"layer": Config().layers, "head": values.get("heads", settings.HEADS.default)}
        for name, most in shape.items():
            if values.get(name, 1) > most:
                raise InputError(f"{where}.{name}: this step's model has only {most}.")
    return values


def _require_known(fields: dict[str, Any], known: Sequence[str], where: str) -> None:
    if unknown := [name for name in fields if name not in known]:
        raise InputError(f"{where} {brief(unknown[0])}: it is not one of {', '.join(known)}.")


def _text(fields: dict[str, Any], name: str, where: str, is_needed: bool) -> str:
    text = fields.get(name, "")
    if not isinstance(text, str) or len(text) > LONGEST[name]:
        raise InputError(
            f"{where} {name}: it must be text in quotes, of up to {LONGEST[name]:,} characters."
        )
    if is_needed and not text.strip():
        raise InputError(f"{where} {name}: it is missing.")
    return text.strip()


def _one_of(value: object, allowed: list[str], where: str) -> str:
    if not isinstance(value, str) or value not in allowed:
        fault = "it is missing. It" if value is None else f"{brief(value)} is unknown. It"
        raise InputError(f"{where}: {fault} must be one of {', '.join(allowed)}.")
    return value
