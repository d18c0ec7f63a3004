"""Work that runs outside the page script, so that no click restarts it. A few run at once."""

import logging
import threading
import time
from collections.abc import Callable

import core
from core.stage.markdown import escaped
from ui.workspace.viewer import Viewer

Checkpoint = Callable[[], None]  # work calls it often. It does not return once the job should end
_LOG = logging.getLogger(__name__)


class _Ended(Exception):
    pass


class Lane:
    """A line of jobs, of which the first few run."""

    def __init__(self, at_once: int) -> None:
        self.at_once = at_once
        self.jobs: list[Job] = []


# Two lanes, so that a student's long upload never holds up the lecturer's race.
TOYS, CORPORA = Lane(2), Lane(1)
CHORES = Lane(4)  # downloads, and loading ahead


class Job:
    def __init__(
        self, lane: Lane, viewer: Viewer | None, work: Callable[[Checkpoint], None]
    ) -> None:
        """It ends when its viewer leaves, if it has one, or when the server stops."""
        self.failure = ""
        self._lane, self._viewer, self._is_wanted = lane, viewer, True
        lane.jobs.append(self)
        # Not a daemon: torch can abort a process that exits under one.
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=False)
        self._thread.start()

    @property
    def is_active(self) -> bool:
        """Running, or waiting its turn."""
        return self._is_wanted and self._thread.is_alive()

    @property
    def place_in_line(self) -> int:
        """0 once it runs."""
        line = list(self._lane.jobs)
        return max(0, line.index(self) + 1 - self._lane.at_once) if self in line else 0

    @property
    def hold_up(self) -> str:
        """Why it waits, or has failed, as Markdown."""
        if self.is_active and (place := self.place_in_line):
            return (
                f"The server is training for others. This run is number **{place}** in line, and "
                "starts by itself."
            )
        return escaped(self.failure)

    def stop(self) -> None:
        self._is_wanted = False
        self.wait(1)

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def _checkpoint(self) -> None:
        time.sleep(0)  # lets a waiting page script have the interpreter at once
        is_awaited = self._viewer is None or self._viewer.is_here()
        if not (self._is_wanted and is_awaited and threading.main_thread().is_alive()):
            raise _Ended

    def _run(self, work: Callable[[Checkpoint], None]) -> None:
        try:
            while self.place_in_line:
                self._checkpoint()
                time.sleep(0.1)
            work(self._checkpoint)
        except _Ended:
            pass
        except core.InputError as error:
            self.failure = str(error)
        except Exception:
            _LOG.exception("A job failed")
            self.failure = "This run failed. The terminal says why."
        finally:
            self._lane.jobs.remove(self)
