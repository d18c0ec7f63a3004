"""The dialog that gives a screen away: link, QR code, pictures, CSV, Python, or a lesson's step."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlencode, urljoin, urlsplit

import segno
import streamlit as st

from core.export.picture import captioned
from core.export.tables import as_csv
from core.stage import FileBox, settings, snippets
from core.stage.catalogue import page_of, scene_named
from core.stage.host import SLOTS
from core.stage.markdown import literal
from core.stage.view import View
from ui import state
from ui.actions import Verbs, button, download
from ui.shell import turns

_LEFT_OUT = [setting.name for setting in settings.OF_THE_LESSON]


def _close(_: str = "") -> None:
    state.tab().sharing = None


@st.dialog("Take it away", width="large", on_dismiss=_close)
def show_dialog(view: View) -> None:
    values = _values_of(view)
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
        saves = (button(kind, f"save {kind.lower()}") for kind in ("SVG", "PNG", "CSV") if numbers)
        st.html(
            "<div "
            f'class="buttons">{"".join(saves)}{button("Add this screen to my lesson", "add")}</div>'
        )
        if state.tab().added:
            st.success(state.tab().added)
        if numbers and numbers.snippet != "":
            st.code(snippets.program(view, numbers), language="python")


def _values_of(view: View) -> dict[str, object]:
    return {name: value for name, value in view.values.items() if name not in _LEFT_OUT}


def _open(_: str) -> None:
    state.tab().sharing, state.tab().added = turns.current_view(scene_named(state.scene())), ""


def _save(kind: str) -> None:
    """The browser makes the PNG from the SVG, since it has fonts for every script."""
    if (view := state.tab().sharing) and view.numbers:
        data = as_csv(view, view.numbers()) if kind == "csv" else captioned(view).svg.encode()
        download(f"{view.name}.{kind}", data)


def _add_to_lesson(_: str) -> None:
    from ui.workspace.own_lessons import OwnLessons  # only now, to keep the first start quick

    if view := state.tab().sharing:
        lessons = state.viewer().kept(OwnLessons)
        number = lessons.add_screen(view, _values_of(view))
        title = literal(lessons.named(lessons.latest).title)
        state.tab().added = f"Added as step {number} of {title}, under Lessons."


VERBS: Verbs = {"share": _open, "close": _close, "save": _save, "add": _add_to_lesson}


def is_private_to_this_machine(link: str) -> bool:
    host = urlsplit(link).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host == "localhost" or host.endswith(".localhost")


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
