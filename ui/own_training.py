"""One viewer's file, and the training on it."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import core
from core.sources import saved
from core.training.corpus import read_corpus
from core.training.own_run import OwnRun
from core.training.sample_treebank import sample_treebank

from .jobs import CORPORA, Checkpoint, Job
from .own_models import own_models
from .viewer import require_room, viewer

_CHECKED_AT_ONCE = 500_000  # bytes: a larger file is read in the background, when training starts
_LARGEST_MODEL = 14_000_000  # bytes, at the app's bounds


@dataclass(frozen=True)
class DataFile:
    name: str
    data: bytes
    summary: str


class Training:
    """What the page shows of a run. The corpus is let go as soon as the run ends."""

    def __init__(self, file: DataFile, config: core.Config, epochs: int, seed: int) -> None:
        self.config, self.epochs, self.seed = config, epochs, seed
        self.file_name, self.is_on_sample = file.name, file is sample()
        self.slot = own_models().free_slot()
        require_room(_LARGEST_MODEL)
        self.share_read, self.steps, self.seconds_left = 0.0, 0, 0.0
        self.losses: list[float] = []
        self.scores: list[float] = []
        self.baseline: float | None = None
        models = own_models()

        def work(checkpoint: Checkpoint) -> None:
            def note(share: float) -> None:
                self.share_read = share
                checkpoint()

            corpus = read_corpus(file.data, file.name, "The file", note)
            run = OwnRun(corpus, config, epochs, seed)
            self.losses, self.steps = run.losses, run.steps
            for ended_epoch in run.advance():
                self.seconds_left = run.seconds_left
                if ended_epoch and run.model:
                    models.put(self.slot, run.model, corpus.held_out_trees)
                    self.baseline = run.model.history.baseline
                    self.scores.append(run.model.history.score)
                checkpoint()

        self.job = Job(CORPORA, viewer(), work)


class Workshop:
    def __init__(self) -> None:
        self.upload: DataFile | None = None
        self.training: Training | None = None
        self.latest_slot = ""  # of the model last trained or uploaded
        self.fault = ""  # why the last run could not start

    @property
    def nbytes(self) -> int:
        return len(self.upload.data) if self.upload else 0

    @property
    def file(self) -> DataFile:
        return self.upload or sample()

    @property
    def busy_slot(self) -> str:
        return self.training.slot if self.training and self.training.job.is_active else ""

    def start(self, config: core.Config, epochs: int, seed: int) -> None:
        if not self.busy_slot:
            try:
                self.training = Training(self.file, config, epochs, seed)
                self.latest_slot, self.fault = self.training.slot, ""
            except core.InputError as error:
                self.fault = str(error)

    def take_model(self, data: bytes) -> str:
        """Returns its slot."""
        slot = own_models().free_slot(reserved=self.busy_slot)
        model = saved.from_bytes(data, "The file")
        require_room(model.nbytes)
        own_models().put(slot, model)
        self._show(slot)
        return slot

    def take_data(self, name: str, data: bytes) -> None:
        require_room(len(data) - self.nbytes)
        if len(data) <= _CHECKED_AT_ONCE:
            summary = read_corpus(data, name, "The file", lambda _: None).summary
        else:
            summary = f"{len(data) / 1e6:,.1f} MB, which are read when training starts."
            with suppress(_SeenEnough):
                read_corpus(data, name, "The file", lambda share: _stop_past(share * len(data)))
        self.upload = DataFile(name, data, summary)
        self._show("")

    def _show(self, slot: str) -> None:
        if not self.busy_slot:
            self.training, self.latest_slot = None, slot


class _SeenEnough(Exception):
    pass


def _stop_past(bytes_read: float) -> None:
    if bytes_read > _CHECKED_AT_ONCE / 2:
        raise _SeenEnough


@cache
def sample() -> DataFile:
    data, name = sample_treebank(), "hindi-sample.conllu"
    return DataFile(name, data, read_corpus(data, name, name, lambda _: None).summary)


def workshop() -> Workshop:
    return viewer().kept(Workshop)
