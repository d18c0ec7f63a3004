"""One viewer's file, and the training on it."""

from contextlib import suppress
from dataclasses import replace

import core
from core.sources import saved
from core.stage.host import DataFile, OwnData, OwnProgress, sample_file
from core.training.corpus import read_corpus
from core.training.own_run import OwnRun
from ui.workspace.jobs import CORPORA, Checkpoint, Job
from ui.workspace.own_models import own_models
from ui.workspace.viewer import require_room, viewer

_CHECKED_AT_ONCE = 500_000  # bytes: a larger file is read in the background, when training starts
_LARGEST_MODEL = 14_000_000  # bytes, at the app's bounds


class Training:
    """A run on a file. The corpus is let go as soon as the run ends."""

    def __init__(self, file: DataFile, config: core.Config, epochs: int, seed: int) -> None:
        models = own_models()
        slot, is_on_sample = models.free_slot(), file is sample_file()
        require_room(_LARGEST_MODEL)
        self.progress = progress = OwnProgress(file.name, is_on_sample, config, epochs, seed, slot)

        def work(checkpoint: Checkpoint) -> None:
            def note(share: float) -> None:
                progress.share_read = share
                checkpoint()

            corpus = read_corpus(file.data, file.name, "The file", note)
            run = OwnRun(corpus, config, epochs, seed)
            progress.losses, progress.steps = run.losses, run.steps
            for ended_epoch in run.advance():
                progress.seconds_left = run.seconds_left
                if ended_epoch and run.model:
                    models.put(slot, run.model, corpus.held_out_trees)
                    progress.baseline = run.model.history.baseline
                    progress.scores.append(run.model.history.score)
                checkpoint()

        self.job = Job(CORPORA, viewer(), work)


class OwnFiles:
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
        return self.upload or sample_file()

    @property
    def busy_slot(self) -> str:
        return self.training.progress.slot if self.training and self.training.job.is_active else ""

    def start(self, config: core.Config, epochs: int, seed: int) -> None:
        if not self.busy_slot:
            try:
                self.training = Training(self.file, config, epochs, seed)
                self.latest_slot, self.fault = self.training.progress.slot, ""
            except core.InputError as error:
                self.fault = str(error)

    def stop(self) -> None:
        if self.training:
            self.training.job.stop()

    def now(self) -> OwnData:
        progress = None
        if self.training:
            job = self.training.job
            is_active = job.is_active  # first, so that a run which has ended has all its results
            progress = replace(self.training.progress, is_active=is_active, hold_up=job.hold_up)
        return OwnData(self.file, progress, own_models().by_slot(), self.latest_slot, self.fault)

    def take(self, name: str, data: bytes) -> str:
        """Returns the slot, if the file is a saved model."""
        self.fault = ""
        if data.startswith(b"PK\x03") or name.lower().endswith(".zip"):
            return self._take_model(data)
        self._take_data(name, data)
        return ""

    def _take_model(self, data: bytes) -> str:
        slot = own_models().free_slot(reserved=self.busy_slot)
        model = saved.from_bytes(data, "The file")
        require_room(model.nbytes)
        own_models().put(slot, model)
        self._show(slot)
        return slot

    def _take_data(self, name: str, data: bytes) -> None:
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


def own_files() -> OwnFiles:
    return viewer().kept(OwnFiles)
