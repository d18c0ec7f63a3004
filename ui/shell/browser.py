"""What only the browser knows or can do: the menu of pages, its theme, its keys, and the cookie.

Streamlit's own menu is drawn again several times for every click on any knob, which delays the
chart by a tenth or more. This one is drawn once.
"""

from collections.abc import Callable, Mapping

import streamlit as st

from core.plot import hover
from core.plot.style import DARK, LIGHT, Palette
from core.stage import settings
from ui import state
from ui.internals import static
from ui.shell.navigation import TITLES
from ui.workspace.viewer import COOKIE, viewer

Keys = Mapping[str, Callable[[], None]]  # by the name that the browser gives each key
_SCRIPT = hover.SCRIPT + static("browser.js")
_KEY, _HANDLED = "browser", "keys_handled"


def palette() -> Palette:
    return DARK if st.context.theme.type == "dark" else LIGHT


def show_menu(page: str, keys: Keys) -> None:
    """Also runs the page again when the theme is switched, which Streamlit does not."""

    def handle() -> None:
        # Streamlit keeps only the last of several quick reports, so each repeats the recent keys.
        for time, key in st.session_state[_KEY].get("pressed") or ():
            if time > st.session_state.get(_HANDLED, 0):
                st.session_state[_HANDLED] = time
                if key in keys:
                    keys[key]()

    def open_page() -> None:
        if (wanted := st.session_state[_KEY].get("opened")) in list(TITLES):
            state.go_to(wanted)

    st.components.v2.component(_KEY, js=_SCRIPT, isolate_styles=False)(
        key=_KEY,
        data={
            "pages": TITLES,
            "page": page,
            "theme": st.context.theme.type,
            "cookie": f"{COOKIE}={viewer().token}",
            "keys": list(keys),
            "presenting": state.get(settings.PRESENTER) == "on",
        },
        on_switched_change=lambda: None,
        on_opened_change=open_page,
        on_pressed_change=handle,
    )
