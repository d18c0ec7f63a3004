"""One person's browser. Streamlit starts a new session at every reload, so a cookie finds it."""

import re
import secrets
import time
from collections.abc import Callable
from functools import cache
from threading import RLock
from typing import Any, TypeVar

from ui.internals import is_connected
from ui.workspace.folder import Folder, Store

Kept = TypeVar("Kept")
COOKIE = "attention_lab_viewer"
AWAY_SECONDS = 600  # after this its runs end, and its models leave memory
_UNSAVED_SECONDS = 12 * 3600  # and after this, so does work that is not on disk

store = cache(Store.as_configured)


class Viewer:
    def __init__(self, token: str) -> None:
        self.token, self.seen = token, time.monotonic()
        self.folder = Folder(store(), token)
        self.sessions: dict[str, bool] = {}  # whether each of its tabs is presenting
        self.lock = RLock()  # its tabs and its runs are threads
        self._kept: dict[object, Any] = {}

    def kept(self, kind: Callable[["Viewer"], Kept]) -> Kept:
        """This viewer's one instance of a class."""
        with self.lock:
            if kind not in self._kept:
                self._kept[kind] = kind(self)
            instance: Kept = self._kept[kind]
        return instance

    def note_run(self, session: str, is_presenting: bool) -> None:
        others = {s: state for s, state in self.sessions.items() if is_connected(s)}
        self.sessions, self.seen = others | {session: is_presenting}, time.monotonic()

    def is_here(self) -> bool:
        if any(map(is_connected, self.sessions)):
            self.seen = time.monotonic()
        return time.monotonic() - self.seen < AWAY_SECONDS

    def is_presenting(self) -> bool:
        return any(state and is_connected(session) for session, state in self.sessions.items())


_VIEWERS: dict[str, Viewer] = {}
_LOCK = RLock()


def viewer_with(cookie: object) -> Viewer:
    """A new viewer, unless the cookie has the form of ours."""
    is_ours = isinstance(cookie, str) and re.fullmatch("[0-9a-f]{32}", cookie)
    token = str(cookie) if is_ours else secrets.token_hex(16)
    with _LOCK:
        if token not in _VIEWERS:
            _let_the_absent_go()
            _VIEWERS[token] = Viewer(token)
        return _VIEWERS[token]


def _let_the_absent_go() -> None:
    for viewer in [viewer for viewer in _VIEWERS.values() if not viewer.is_here()]:
        away = time.monotonic() - viewer.seen
        if away > (_UNSAVED_SECONDS if viewer.folder.has_unsaved else 2 * AWAY_SECONDS):
            _VIEWERS.pop(viewer.token).folder.forget()
