"""The menu of pages, a page's tabs, and the line under a figure, as HTML."""

from collections.abc import Mapping
from html import escape

from core.stage import Part, Scene, settings
from core.stage.examples import EXAMPLES
from core.stage.markdown import rendered
from core.stage.view import View
from ui import state
from ui.actions import button
from ui.shell.navigation import TITLES


def _link(title: str, href: str, action: str, is_current: bool) -> str:
    current = ' aria-current="page"' if is_current else ""
    return f'<a href="{href}" data-do="{action}"{current}>{escape(title)}</a>'


def _drop_down(title: str, items: str, look: str = "") -> str:
    return (
        '<details class="menu '
        f'{look}"><summary>{escape(title)}</summary><div>{items}</div></details>'
    )


def pages(can_present: bool) -> str:
    page = state.tab().page
    links = (_link(title, name, f"page {name}", name == page) for name, title in TITLES.items())
    tools = ['<button data-keys aria-label="Keys">?</button>']
    if state.is_presenting():
        tools = ["<button data-knobs>Knobs (K)</button>", button("Exit (P)", "present")]
    elif can_present:
        tools.insert(0, button("Present (P)", "present"))
    name = '<a class="name" href="overview" data-do="page overview">Attention Lab</a>'
    return (
        '<nav class="pages" '
        f'aria-label="Pages">{name}{"".join(links)}<span>{"".join(tools)}</span></nav>'
    )


def tabs(page: str, scenes: Mapping[str, Scene]) -> str:
    current = scenes[state.scene()]
    links = {
        scene.name: _link(
            scene.tab, f"{page}?scene={scene.name}", f"scene {scene.name}", scene is current
        )
        for scene in scenes.values()
    }
    shown = "".join(links[name] for name in scenes if not scenes[name].is_more)
    if more := "".join(links[name] for name in scenes if scenes[name].is_more):
        title, look = (f"More: {current.tab}", "current") if current.is_more else ("More", "")
        shown += _drop_down(title, more, look)
    return f'<nav aria-label="Scenes">{shown}</nav>'


def strip(left: str, view: View | None) -> str:
    """The row above a scene."""
    tools = button("Share", "share") if view else ""
    if view and view.has_sentence_box:
        examples = (button(text, f"example {index}") for index, text in enumerate(EXAMPLES))
        tools = _drop_down("Examples", "".join(examples), "right") + tools
    return f'<div class="strip">{left}<span>{tools}</span></div>'


def footer(view: View, part: Part | None) -> str:
    """Which model this is, and where in it the scene stands."""
    line = rendered(view.model_line)
    if view.record:
        line = (
            '<details class="menu '
            f'up"><summary>{line}</summary><div>{rendered(view.record)}</div></details>'
        )
    stops = (
        button(each.label, f"scene {each.scene}", "here" if each is part else "") for each in Part
    )
    where = f'<nav aria-label="Where in the model">{"›".join(stops)}</nav>' if part else ""
    is_open = state.get(settings.CODE) == "shown"
    method = button("Hide the method" if is_open else "Method and code", "method")
    return f'<footer><div class="model-line">{line}</div>{where}{method}</footer>'
