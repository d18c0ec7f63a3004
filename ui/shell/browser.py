"""What only the browser knows or can do: its theme, its keys, the cookie and downloads."""

from collections.abc import Mapping

import streamlit as st

from core.plot import hover
from core.plot.style import DARK, LIGHT, Palette
from ui import state
from ui.internals import session_value, static
from ui.workspace.folder import KEPT_DAYS
from ui.workspace.viewer import COOKIE

_LIBRARY = hover.SCRIPT + static("keys.js") + static("browser.js")
_STYLE = hover.STYLE + static("style.css")
_CALL = """export default function (part) {
  const run = () => window.attentionLab ? attentionLab[part.data.call](part) : setTimeout(run, 10);
  run();
}"""
_SHELL = "shell"


def palette() -> Palette:
    return DARK if st.context.theme.type == "dark" else LIGHT


def load() -> None:
    """It never changes, so Streamlit sends it only once."""
    st.components.v2.component("library", js=_LIBRARY, css=_STYLE, isolate_styles=False)(
        key="library"
    )


def call(name: str, data: Mapping[str, object]) -> None:
    """Has this function of `browser.js` draw here."""
    st.components.v2.component("call", js=_CALL, isolate_styles=False)(
        key=name, data={"call": name, **data}
    )


def show_shell(html: str, keys: Mapping[str, str], role: str = "") -> None:
    """`keys` gives the action of each key. `role` is "leads" or "follows", for speaker notes."""
    own = state.tab()

    def take_presses() -> None:
        # Streamlit keeps only the last of several quick reports, so each repeats the unanswered.
        for time, action in session_value(_SHELL).get("pressed") or ():
            if time > own.last_press:
                own.last_press = time
                own.presses.append(str(action))

    st.components.v2.component("call", js=_CALL, isolate_styles=False)(
        key=_SHELL,
        data={
            "call": _SHELL,
            "html": html,
            "keys": dict(keys),
            "role": role,
            "theme": st.context.theme.type,
            "narrow": own.is_narrow,
            "cookie": {"name": COOKIE, "token": own.token, "days": KEPT_DAYS},
            "presenting": state.is_presenting(),
            "answered": own.last_press,
            "download": own.download,
        },
        on_pressed_change=take_presses,
    )
