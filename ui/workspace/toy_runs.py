"""One viewer's races and free runs: play, pause, step and reset."""

import time
from collections.abc import Mapping
from threading import Lock

from core.stage.host import SHORTEST_SECONDS, Runs
from core.training.toy_run import FRAMES, frame_gap
from core.training.toy_task import Toy
from ui.workspace.jobs import TOYS, Checkpoint, Job
from ui.workspace.viewer import require_room, viewer

_KEPT = 8  # races or runs for each viewer; an older one can be played again from its seed


class Playback(Runs):
    """Runs that a job advances."""

    def __init__(self, toys: Mapping[str, Toy], seed: int) -> None:
        super().__init__(toys, seed)
        self.job: Job | None = None
        self._advancing = Lock()
        first = [run.frames[0] for run in self.by_name.values()]
        frames = (FRAMES + 2) * sum(f.attention.nbytes + f.positions.nbytes for f in first)
        # Each weight also has a gradient and AdamW's two moments.
        self.nbytes = frames + 4 * sum(run.weight_bytes for run in self.by_name.values())

    @property
    def is_playing(self) -> bool:
        return self.job is not None and self.job.is_active

    @property
    def hold_up(self) -> str:
        return self.job.hold_up if self.job else ""

    def play(self, until: int | None = None) -> None:
        """With `until`, only that far and at full speed."""
        viewer().kept(Playbacks).pause_all()
        last = self.toy.steps if until is None else until
        pace = SHORTEST_SECONDS / self.toy.steps if until is None else 0
        self.job = Job(TOYS, viewer(), lambda checkpoint: self._advance(last, pace, checkpoint))
        if until is not None:
            self.job.wait(0.7)

    def pause(self) -> None:
        if self.job:
            self.job.stop()

    def step(self) -> None:
        self.play(until=self.reached + frame_gap(self.toy))

    def _advance(self, last: int, pace: float, checkpoint: Checkpoint) -> None:
        with self._advancing:
            due = time.monotonic()
            while self.falls_short_of(last):
                checkpoint()
                self.advance()
                due += pace
                time.sleep(max(0, due - time.monotonic()))


class Playbacks:
    def __init__(self) -> None:
        self._by_plan: dict[tuple[tuple[Toy, ...], int], Playback] = {}

    @property
    def nbytes(self) -> int:
        return sum(playback.nbytes for playback in list(self._by_plan.values()))

    def of(self, toys: Mapping[str, Toy], seed: int, afresh: bool = False) -> Playback:
        plan = tuple(toys.values()), seed
        found = self._by_plan.get(plan)
        if found is None or afresh:
            if found:
                found.pause()
            # One that was never played is no loss, so turning knobs does not push out a run.
            worth = [item for item in self._by_plan.items() if item[1].job and item[0] != plan]
            worth.sort(key=lambda item: item[1].is_playing)
            self._by_plan = dict(worth[1 - _KEPT :])
            found = Playback(toys, seed)
            require_room(found.nbytes)
            self._by_plan[plan] = found
        return found

    def pause_all(self) -> None:
        """A viewer plays one at a time, which leaves the lane to others."""
        for playback in list(self._by_plan.values()):
            playback.pause()


def playback_of(toys: Mapping[str, Toy], seed: int, afresh: bool = False) -> Playback:
    return viewer().kept(Playbacks).of(toys, seed, afresh)
