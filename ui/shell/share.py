"""The dialog that gives a screen away: link, QR code, pictures, CSV, Python, or a lesson's step."""

from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from urllib.parse import urlencode, urljoin, urlsplit

import segno
import streamlit as st

import core
from core.export.picture import captioned
from core.export.tables import as_csv
from core.stage import FileBox, settings, snippets
from core.stage.catalogue import page_of
from core.stage.host import SLOTS
from core.stage.view import Numbers, View
from ui import state
from ui.internals import static
from ui.lessons.own import add_screen

_ADDED = "added_to_lesson"
_PICTURE_SCRIPT = static("picture.js")


@st.dialog("Take it away", width="large")
def share(view: View) -> None:
    left_out = [setting.name for setting in settings.OF_THE_LESSON]
    values = {name: value for name, value in view.values.items() if name not in left_out}
    query = {"scene": view.name} | {n: v for n, v in values.items() if state.fits_in_url(v)}
    path = f"{page_of(view.name)}?{urlencode(query, safe=',', errors='replace')}"
    link = urljoin(st.context.url or "http://localhost/", path)
    left, right = st.columns([2, 3], gap="medium")
    with left:
        _qr_code(link)
    with right:
        st.code(link, language=None)
        for note in _limits_of(link, view, list(values.values())):
            st.info(note)
        numbers = view.numbers() if view.numbers else None
        with st.container(horizontal=True, vertical_alignment="center"):
            if numbers:
                _downloads(view, numbers)
            st.button(
                "Add this screen to my lesson",
                key="add_screen",
                on_click=_add_to_lesson,
                args=(view, values),
            )
        if outcome := st.session_state.pop(_ADDED, ""):
            st.markdown(outcome)
        if numbers and numbers.snippet != "":
            st.code(snippets.program(view, numbers), language="python")


def is_private_to_this_machine(link: str) -> bool:
    host = urlsplit(link).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host == "localhost" or host.endswith(".localhost")


def _add_to_lesson(view: View, values: dict[str, object]) -> None:
    try:
        number = add_screen(view, values)
        st.session_state[_ADDED] = f"**Added as step {number}.** It is under Lessons, Yours."
    except core.InputError as error:
        st.session_state[_ADDED] = f"**Not added.** {error}"


def _qr_code(link: str) -> None:
    try:
        code = segno.make_qr(link, error="L")
    except segno.DataOverflowError:
        st.info("This link is too long for a QR code. Shorten the sentence, or copy the link.")
        return
    picture = code.png_data_uri(scale=1, border=3)
    st.html(f'<img class="qr" alt="QR code of the link" src="{picture}">')


def _limits_of(link: str, view: View, values: list[object]) -> list[str]:
    notes = {
        "Only this machine can reach this address. For phones, open the app at the Network URL "
        "that its terminal printed.": is_private_to_this_machine(link),
        "Your own models and data stay in your browser, so others will not see them.": (
            any(value in SLOTS for value in values) or FileBox.OWN_DATA in view.side.all
        ),
        "The text is too long for a link, and is left out.": not all(
            map(state.fits_in_url, values)
        ),
    }
    return [note for note, applies in notes.items() if applies]


def _downloads(view: View, numbers: Numbers) -> None:
    st.components.v2.component("picture", js=_PICTURE_SCRIPT, isolate_styles=False)(
        key="picture",
        width="content",
        data={
            "name": view.name,
            "svg": captioned(view).svg,
        },
    )
    table = partial(as_csv, view, numbers)
    st.download_button("CSV", table, f"{view.name}.csv", "text/csv", on_click="ignore")
