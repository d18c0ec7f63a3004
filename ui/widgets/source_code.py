"""The lines of the core that compute a scene, read from its source."""

import inspect
import textwrap
from collections.abc import Callable, Sequence

import streamlit as st

from core.stage import settings
from ui import state
from ui.widgets import controls


def show_code(functions: Sequence[Callable[..., object]]) -> None:
    controls.buttons(settings.CODE)
    if state.get(settings.CODE) == "shown":
        st.code("\n\n".join(map(_listing, functions)), language="python")


def _listing(function: Callable[..., object]) -> str:
    path = function.__module__.replace(".", "/")
    return f"# {path}.py\n{textwrap.dedent(inspect.getsource(function))}"
