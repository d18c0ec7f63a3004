"""Light or dark, for the charts."""

from pathlib import Path

import streamlit as st

from charts.style import DARK, LIGHT, Palette

_WATCHER = Path(__file__).with_name("theme_watcher.js").read_text(encoding="utf-8")


def palette() -> Palette:
    return DARK if st.context.theme.type == "dark" else LIGHT


def follow_theme() -> None:
    """Streamlit does not run the page again when its theme is switched, so this does."""
    st.components.v2.component("theme_watcher", js=_WATCHER)(
        key="theme_watcher", data=st.context.theme.type, on_switched_change=lambda: None
    )
