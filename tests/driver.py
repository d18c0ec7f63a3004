"""Opens the app without a browser, and reads what it drew."""

import time

import pyarrow
from samples import ROOT
from streamlit.testing.v1 import AppTest


def open_page(page="attention", scene=None, expect_fault=False, **url):
    app = AppTest.from_file(ROOT / "app.py", default_timeout=120)
    app.query_params.update({name: str(value) for name, value in url.items()})
    if scene:
        app.query_params["scene"] = scene
    return checked(app.switch_page(f"pages/{page}.py").run(), expect_fault)


def checked(app, expect_fault=False):
    assert not app.exception
    assert expect_fault or not app.error
    return app


def turn(app, key, value):
    return checked(app.segmented_control(key=key).set_value(value).run())


def type_in(app, text):
    return checked(app.text_input(key="text").set_value(text).run())


def chart(app):
    (element,) = app.get("vega_lite_chart")
    return element.proto


def data(app):
    return {d.name: pyarrow.ipc.open_stream(d.data.data).read_pandas() for d in chart(app).datasets}


def drawn(app):
    return [dataset.data.data for dataset in chart(app).datasets]


def takeaway(app):
    return app.main.markdown[0].value


def url(app, name):
    value = app.query_params[name]
    return value[0] if isinstance(value, list) else value


def chart_texts(app):
    return [text for name, marks in data(app).items() if "texts" in name for text in marks["text"]]


def click(app, key):
    return checked(app.button(key=key).click().run())


def visit(app, page):
    app.query_params.clear()
    return checked(app.switch_page(f"pages/{page}.py").run())


def upload(app, name, content):
    return checked(app.file_uploader[0].set_value((name, content, "text/plain")).run())


def html_of(app):
    return "".join(element.proto.body for element in app.get("html"))


def wait_until(app, condition):
    """Runs the page again, as the browser does while something trains."""
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)
        checked(app.run())
    return app
