"""One person's browser, and what it has trained or built.

Streamlit starts a new session at every reload, so this is found again by a random cookie.
"""

import re
import secrets
import time
from threading import Lock
from typing import Any, TypeVar

import streamlit as st

import core
from ui.internals import is_connected, session_id

Kept = TypeVar("Kept")
COOKIE = "attention_lab_viewer"
GRACE_SECONDS = 20  # enough for a reload, or a phone that changes network
MOST_BYTES = 300_000_000  # for all viewers together
_KEPT_SECONDS, _MOST_VIEWERS = 12 * 3600, 2000


class Viewer:
    def __init__(self, token: str) -> None:
        self.token, self.seen = token, time.monotonic()
        self.sessions: frozenset[str] = frozenset()
        self._kept: dict[type, Any] = {}

    def kept(self, kind: type[Kept]) -> Kept:
        """This viewer's one instance of a class. If it can be large, it should have `nbytes`."""
        instance: Kept = self._kept.get(kind) or self._kept.setdefault(kind, kind())
        return instance

    @property
    def nbytes(self) -> int:
        return sum(getattr(thing, "nbytes", 0) for thing in list(self._kept.values()))

    def is_here(self) -> bool:
        if any(map(is_connected, self.sessions)):
            self.seen = time.monotonic()
        return time.monotonic() - self.seen < GRACE_SECONDS


_VIEWERS: dict[str, Viewer] = {}
_LOCK = Lock()


def viewer() -> Viewer:
    if "viewer" not in st.session_state:
        st.session_state["viewer"] = _arrive()
    found: Viewer = st.session_state["viewer"]
    found.seen = time.monotonic()
    _VIEWERS.setdefault(found.token, found)  # one that was forgotten while it slept counts again
    return found


def require_room(nbytes: int) -> None:
    """Makes room by forgetting those who left, the longest gone first."""
    with _LOCK:
        held = sum(each.nbytes for each in list(_VIEWERS.values()))
        for gone in _absent() if held + nbytes > MOST_BYTES else ():
            if held + nbytes > MOST_BYTES:
                held -= _VIEWERS.pop(gone.token).nbytes
    if held + nbytes > MOST_BYTES:
        raise core.InputError(
            "The server's room for viewers' models and files is full. Remove one, or try later."
        )


def _arrive() -> Viewer:
    token = st.context.cookies.get(COOKIE)
    if not (isinstance(token, str) and re.fullmatch("[0-9a-f]{32}", token)):
        token = secrets.token_hex(16)
    with _LOCK:
        for gone in _absent():
            if time.monotonic() - gone.seen > _KEPT_SECONDS or len(_VIEWERS) > _MOST_VIEWERS:
                del _VIEWERS[gone.token]
        found = _VIEWERS.setdefault(token, Viewer(token))
        found.sessions = frozenset(filter(is_connected, found.sessions)) | {session_id()}
    return found


def _absent() -> list[Viewer]:
    return sorted((v for v in list(_VIEWERS.values()) if not v.is_here()), key=lambda v: v.seen)
