"""The pages, as Streamlit knows them."""

from pathlib import Path

import streamlit as st

from core.stage.catalogue import PAGES

_FOLDER = Path(__file__).resolve().parents[2] / "pages"
LESSONS = "lesson"
TITLES = PAGES | {LESSONS: "Lessons"}
_REGISTERED = "pages_registered"


def script_of(page: str) -> Path:
    return _FOLDER / f"{page}.py"


def navigation() -> st.Page:
    """Returns the page that the URL names. `menus.py` draws the menu."""
    st.set_page_config(page_title="Attention Lab", layout="wide")
    pages = {name: st.Page(script_of(name), title=title) for name, title in TITLES.items()}

    # Streamlit gives the default page no path of its own, so the default only forwards.
    def home() -> None:
        query = st.query_params.to_dict()  # such links have always meant the matrix
        st.switch_page(pages["attention" if query else "overview"], query_params=query)

    st.session_state[_REGISTERED] = True
    return st.navigation(
        [st.Page(home, default=True, visibility="hidden"), *pages.values()], position="hidden"
    )


def ensure_navigation() -> None:
    """On a server's first request, Streamlit runs a script in pages/ without app.py.

    Widgets drawn in that run would all be replaced at the first click, so it starts again.
    """
    if _REGISTERED not in st.session_state:
        navigation()
        st.rerun()
