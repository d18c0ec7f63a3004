"""What only the browser knows or can do: its theme, its keys, the viewer's cookie."""

from collections.abc import Callable, Mapping
from pathlib import Path

import streamlit as st

from charts.style import DARK, LIGHT, Palette

from . import settings, state
from .viewer import COOKIE, viewer

Keys = Mapping[str, Callable[[], None]]  # by the name that the browser gives each key
_SCRIPT = Path(__file__).with_name("browser.js").read_text(encoding="utf-8")
_KEY, _HANDLED = "browser", "keys_handled"


def palette() -> Palette:
    return DARK if st.context.theme.type == "dark" else LIGHT


def listen(keys: Keys) -> None:
    """Also runs the page again when the theme is switched, which Streamlit does not."""

    def handle() -> None:
        # Streamlit keeps only the last of several quick reports, so each repeats the recent keys.
        for time, key in st.session_state[_KEY].get("pressed") or ():
            if time > st.session_state.get(_HANDLED, 0):
                st.session_state[_HANDLED] = time
                if key in keys:
                    keys[key]()

    st.components.v2.component(_KEY, js=_SCRIPT)(
        key=_KEY,
        data={
            "theme": st.context.theme.type,
            "cookie": f"{COOKIE}={viewer().token}",
            "keys": list(keys),
            "presenting": state.get(settings.PRESENTER) == "on",
        },
        on_switched_change=lambda: None,
        on_pressed_change=handle,
    )
