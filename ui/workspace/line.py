"""A line to wait in, so that only a few things compute at once and the lecturer goes first."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event, Lock

Waiting = Callable[[int], None]  # is told its place in line, from 1, and may raise to leave it
_TELL_SECONDS = 0.4


@dataclass(eq=False)
class _Ticket:
    goes_first: bool
    called: Event = field(default_factory=Event)


class Line:
    def __init__(self, at_once: int, spare: int = 0) -> None:
        """The `spare` places are kept for those who go first."""
        self._at_once, self._spare = at_once, spare
        self._waiting: list[_Ticket] = []
        self._inside = 0
        self._lock = Lock()

    @contextmanager
    def turn(self, goes_first: bool = False, waiting: Waiting = lambda _: None) -> Iterator[None]:
        ticket = _Ticket(goes_first)
        with self._lock:
            self._waiting.append(ticket)
            self._waiting.sort(key=lambda each: not each.goes_first)
            self._call()
        try:
            while not ticket.called.wait(_TELL_SECONDS):
                if ticket in (line := list(self._waiting)):
                    waiting(line.index(ticket) + 1)
            yield
        finally:
            with self._lock:
                if ticket.called.is_set():
                    self._inside -= 1
                else:
                    self._waiting.remove(ticket)
                self._call()

    def _call(self) -> None:
        while self._waiting:
            if self._inside >= self._at_once + (self._spare if self._waiting[0].goes_first else 0):
                return
            self._inside += 1
            self._waiting.pop(0).called.set()
