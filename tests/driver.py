"""Opens the app without a browser, and reads what it drew."""

import base64
import json
import re
import time
from html import unescape
from xml.etree import ElementTree

import numpy as np
import pandas as pd
from samples import ROOT
from streamlit.testing.v1 import AppTest

from ui.state import Tab
from ui.workspace.viewer import viewer_with


def open_page(page="attention", scene=None, expect_fault=False, token=None, **url):
    app = AppTest.from_file(ROOT / "app.py", default_timeout=120)
    if token:
        app.session_state["tab"] = Tab(token)
    app.query_params.update({name: str(value) for name, value in url.items()})
    if scene:
        app.query_params["scene"] = scene
    return checked(app.switch_page(f"pages/{page}.py").run(), expect_fault)


def checked(app, expect_fault=False):
    assert not app.exception
    assert expect_fault or not (app.error or "terminal says why" in messages(app))
    return app


def turn(app, key, value):
    return checked(app.segmented_control(key=key).set_value(value).run())


def type_in(app, text):
    return checked(app.text_input(key="text").set_value(text).run())


def do(app, *actions):
    """As a press on something with `data-do`."""
    app.session_state["tab"].presses += actions
    return checked(app.run())


def sent(app, call):
    parts = (json.loads(part.proto.json or "{}") for part in app.get("bidi_component"))
    return next((data for data in parts if data.get("call") == call), None)


def drawn(app):
    return sent(app, "figure")["figure"]["svg"]


def marks(app, path):
    return ElementTree.fromstring(drawn(app)).findall(f".//{{*}}{path}")


def grids(app):
    return grids_in(drawn(app))


def grids_in(svg):
    """Each matrix as the pointer reads it, with its name in `attrs`."""
    tables = []
    for mark in ElementTree.fromstring(svg).findall(".//*[@data-grid]"):
        grid = json.loads(mark.get("data-grid"))
        values = np.frombuffer(base64.b64decode(grid["values"]), "<f4").reshape(-1, grid["width"])
        rows, columns = (
            grid[a] if isinstance(grid[a], list) else None for a in ("rows", "columns")
        )
        tables.append(pd.DataFrame(values, rows, columns))
        tables[-1].attrs["name"] = grid["name"]
    return tables


def text_of(html):
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


def takeaway(app):
    return text_of(sent(app, "figure")["html"])


def working(app):
    return app.latex[0].value


def model_line(app):
    return text_of(re.search("<footer>.*</footer>", sent(app, "shell")["html"])[0])


def question(app):
    return text_of(re.search("<h1>.*?</h1>", html_of(app))[0])


def messages(app):
    return " ".join(warning.value for warning in app.warning)


def downloaded(app):
    return base64.b64decode(sent(app, "shell")["download"]["data"])


def kept(app, kind):
    return viewer_with(app.session_state["tab"].token).kept(kind)


def second_tab(app, page, **url):
    """In the same browser."""
    return open_page(page, token=app.session_state["tab"].token, **url)


def url(app, name):
    value = app.query_params[name]
    return value[0] if isinstance(value, list) else value


def chart_texts(app):
    return ["".join(text.itertext()) for text in marks(app, "text")]


def click(app, key):
    return checked(app.button(key=key).click().run())


def visit(app, page):
    app.query_params.clear()
    return checked(app.switch_page(f"pages/{page}.py").run())


def upload(app, name, content):
    return checked(app.file_uploader[0].set_value((name, content, "text/plain")).run())


def html_of(app):
    parts = (sent(app, call) or {"html": ""} for call in ("shell", "figure"))
    return "".join([*(e.proto.body for e in app.get("html")), *(part["html"] for part in parts)])


def wait_until(app, condition):
    """Runs the page again, as the browser does while something trains."""
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)
        checked(app.run())
    return app
