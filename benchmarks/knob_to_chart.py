"""From turning a knob to the chart redrawn, as a ratio to a bare page in the same run.

python -m benchmarks.knob_to_chart [SCENE ...]
"""

import sys
from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from playwright.sync_api import Browser, Page

from core.stage.catalogue import scene_named, scenes_of
from core.stage.setting import Setting
from scripts.live_app import CHART, SCENES, chromium, knob, serve, streamlit_command

HERE = Path(__file__).parent
# Each list starts at the default.
KNOBS: dict[str, list[object]] = {
    "positions": ["sinusoidal", "learned", "none"],
    "d_model": [64, 128, 16, 32],
    "heads": [4, 8, 1, 2],
}
TURNS = 14


def own_knob(scene: str) -> Setting[Any] | None:
    """For a scene that the model's knobs do not reach: its first control with a few values."""
    view = scene_named(scene).view({})
    if view.knobs:
        return None
    settings = [setting for setting, _ in view.bar.chosen + view.side.chosen]
    return next(setting for setting in settings if len(setting.allowed or ()) <= 8)


def turns_for(scene: str) -> Iterable[tuple[str, object]]:
    if (setting := own_knob(scene)) is None:
        every_model = tour({name: list(values) for name, values in KNOBS.items()})
        return every_model if scene == "matrix" else islice(every_model, TURNS)
    values = list(setting.allowed or ())
    first = values.index(setting.default) + 1
    return [(setting.name, setting.shown(v)) for v in islice(cycle(values), first, first + TURNS)]


def tour(knobs: dict[str, list[object]]) -> Iterator[tuple[str, object]]:
    """Single turns that reach every model once, so each is timed the first time it is picked."""
    if not knobs:
        return
    (name, values), *others = knobs.items()
    inner = dict(others)
    yield from tour(inner)
    for value in values[1:]:
        yield name, value
        yield from tour(inner)
    values.reverse()  # the next sweep starts where this one ended


def open_page(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto(url)
    page.wait_for_selector(CHART, timeout=120_000)
    page.wait_for_timeout(1500)
    page.evaluate((HERE / "stopwatch.js").read_text(encoding="utf-8"))
    return page


def turn(page: Page, setting: str, value: object) -> float | None:
    knob(page, setting, value).click()
    milliseconds: float | None = page.evaluate("redrawTime()")
    return milliseconds


def measure(browser: Browser, scene: str, bare_url: str) -> str:
    """A new server for each scene. The two pages take turns, so both meet the same load."""
    with serve(streamlit_command()) as server:
        app = open_page(browser, f"{server.url}/{SCENES[scene]}?scene={scene}")
        bare = open_page(browser, bare_url)
        times = [
            (turn(app, setting, value), turn(bare, "knob", 2 - count % 2))
            for count, (setting, value) in enumerate(turns_for(scene))
        ]
        megabytes = psutil.Process(server.pid).memory_info().rss / 1e6
        app.close()
        bare.close()
    ours, theirs = ([time for time in column if time] for column in zip(*times, strict=True))
    median, yardstick = np.median(ours), np.median(theirs)
    return (
        f"| {scene} | {len(ours)} | {median:.0f} | {np.percentile(ours, 95):.0f} "
        f"| {yardstick:.0f} | {median / yardstick:.2f} | {megabytes:.0f} |"
    )


def main(scenes: list[str]) -> None:
    if unknown := set(scenes) - set(SCENES):
        sys.exit(f"No scene is named {unknown.pop()}. Choose from {', '.join(SCENES)}.")
    print("| Scene | Redraws | Median ms | 95th percentile ms | Bare ms | Ratio | Server MB |")
    print("|---|---|---|---|---|---|---|")
    with serve(streamlit_command(HERE / "bare_page.py")) as bare, chromium() as browser:
        for scene in scenes or (s for s, page in SCENES.items() if not scenes_of(page)[s].trains):
            print(measure(browser, scene, bare.url), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
