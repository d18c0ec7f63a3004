"""Where one browser tab's state lives. Without a browser, as for a handout, a dict stands in."""

from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import streamlit as st

_STAND_IN = ContextVar[dict[str, Any] | None]("stand_in", default=None)


def session() -> MutableMapping[Any, Any]:
    stand_in = _STAND_IN.get()
    return st.session_state if stand_in is None else stand_in


def is_detached() -> bool:
    return _STAND_IN.get() is not None


@contextmanager
def detached() -> Iterator[None]:
    token = _STAND_IN.set({})
    try:
        yield
    finally:
        _STAND_IN.reset(token)
