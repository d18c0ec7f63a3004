"""The dialog that gives a screen away: link, QR code, pictures, CSV, Python, or a lesson's step."""

from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import segno
import streamlit as st

import core

from . import export, snippets, state
from .catalogue import page_of
from .lessons.own import add_screen
from .markdown import plain
from .own_models import SLOTS
from .scene import Scene
from .stage import Numbers, Stage

_ADDED = "added_to_lesson"
_PICTURE_SCRIPT = Path(__file__).with_name("picture.js").read_text(encoding="utf-8")


@st.dialog("Take it away", width="large")
def share(scene: Scene, stage: Stage) -> None:
    values = export.screen_values(stage)
    path = export.path_to(page_of(scene.name), scene.name, values)
    link = urljoin(st.context.url or "http://localhost/", path)
    left, right = st.columns([2, 3], gap="medium")
    with left:
        _qr_code(link)
    with right:
        st.code(link, language=None)
        for note in _limits_of(link, scene, list(values.values())):
            st.info(note)
        numbers = stage.numbers() if stage.numbers else None
        with st.container(horizontal=True, vertical_alignment="center"):
            if numbers:
                _downloads(scene, stage, numbers)
            st.button(
                "Add this screen to my lesson",
                key="add_screen",
                on_click=_add_to_lesson,
                args=(scene, stage, values),
            )
        if outcome := st.session_state.pop(_ADDED, ""):
            st.markdown(outcome)
        if numbers and numbers.snippet:
            st.code(snippets.program(numbers), language="python")


def is_private_to_this_machine(link: str) -> bool:
    host = urlsplit(link).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host == "localhost" or host.endswith(".localhost")


def _add_to_lesson(scene: Scene, stage: Stage, values: dict[str, object]) -> None:
    try:
        number = add_screen(scene, stage, values)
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


def _limits_of(link: str, scene: Scene, values: list[object]) -> list[str]:
    notes = {
        "Only this machine can reach this address. For phones, open the app at the Network URL "
        "that its terminal printed.": is_private_to_this_machine(link),
        "Your own models and data stay in your browser, so others will not see them.": (
            any(value in SLOTS for value in values) or scene.name == "own-data"
        ),
        "The text is too long for a link, and is left out.": not all(
            map(state.fits_in_url, values)
        ),
    }
    return [note for note, applies in notes.items() if applies]


def _downloads(scene: Scene, stage: Stage, numbers: Numbers) -> None:
    st.components.v2.component("picture", js=_PICTURE_SCRIPT, isolate_styles=False)(
        key="picture",
        width="content",
        data={
            "name": scene.name,
            "title": stage.question,
            "takeaway": plain(stage.said),
            "notes": [export.selection(scene, stage), export.provenance(scene, stage)],
            "colour": stage.palette.text,
            "background": stage.palette.background,
        },
    )
    table = partial(export.as_csv, scene, stage, numbers)
    st.download_button("CSV", table, f"{scene.name}.csv", "text/csv", on_click="ignore")
