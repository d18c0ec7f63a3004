"""One viewer's files, and the training on them."""

import json
from contextlib import suppress
from dataclasses import asdict, replace

import core
from core.files import decoded
from core.parsing.treebank import as_conllu, sentences_in
from core.sources import saved
from core.stage.host import DataFile, OwnData, OwnProgress, Upload, sample_file
from core.stage.measured import MOST_WORDS, leading
from core.training.corpus import read_corpus
from core.training.own_run import OwnRun
from core.training.sample_treebank import sample_treebank
from ui.workspace.folder import UPLOAD
from ui.workspace.jobs import Checkpoint, Job
from ui.workspace.line import Line
from ui.workspace.own_models import OwnModels
from ui.workspace.viewer import Viewer

_CHECKED_AT_ONCE = 500_000  # bytes: a larger file is read in the background, when training starts
LARGE_FILES, _SMALL_FILES = Line(2, spare=1), Line(40, spare=1)  # 50 MB take 0.5 GB to train on
_ABOUT_UPLOAD, _TREEBANK = "upload.json", "scoring.conllu"


class OwnFiles:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer, self._folder, self._models = viewer, viewer.folder, viewer.kept(OwnModels)
        self.upload: DataFile | None = None
        self.treebank = Upload()
        self.progress: OwnProgress | None = None
        self.job: Job | None = None
        self.latest_slot = ""  # of the model last trained or uploaded
        with suppress(ValueError, TypeError):  # there is none
            self.treebank = Upload(list(sentences_in(self._folder.read(_TREEBANK).decode(), "")))
        with suppress(ValueError, TypeError):
            self.upload = DataFile(**json.loads(self._folder.read(_ABOUT_UPLOAD)))

    @property
    def file(self) -> DataFile:
        return self.upload or sample_file()

    @property
    def busy_slot(self) -> str:
        return self.progress.slot if self.progress and self.job and self.job.is_active else ""

    def start(self, config: core.Config, epochs: int, seed: int) -> None:
        if self.busy_slot:
            return
        file, slot = self.file, self._models.free_slot()
        is_on_sample = file is sample_file()
        progress = OwnProgress(file.name, is_on_sample, config, epochs, seed, slot)

        def work(checkpoint: Checkpoint) -> None:
            def note(share: float) -> None:
                progress.share_read = share
                checkpoint()

            data = sample_treebank() if is_on_sample else self._folder.read(UPLOAD)
            corpus = read_corpus(data, file.name, "The file", note)
            run = OwnRun(corpus, config, epochs, seed)
            progress.losses, progress.steps = run.losses, run.steps
            for ended_epoch in run.advance():
                checkpoint()
                progress.seconds_left = run.seconds_left
                if ended_epoch and run.model:
                    self._models.put(slot, run.model, corpus.held_out_trees)
                    progress.baseline = run.model.history.baseline
                    progress.scores.append(run.model.history.score)

        line = LARGE_FILES if file.size > _CHECKED_AT_ONCE else _SMALL_FILES
        self.progress, self.latest_slot = progress, slot
        self.job = Job(work, self._viewer, line)

    def stop(self) -> None:
        if self.job:
            self.job.stop()
            self.job.wait(2)

    def now(self) -> OwnData:
        progress = None
        if self.progress and self.job:
            is_active = self.job.is_active  # first, so that an ended run has all its results
            progress = replace(self.progress, is_active=is_active, hold_up=self.job.hold_up)
        return OwnData(self.file, progress, self._models.by_slot, self.latest_slot)

    def remove(self, slot: str) -> None:
        self._models.remove(slot)
        if slot == self.latest_slot:
            self._show("")

    def take(self, name: str, data: bytes) -> str:
        """Returns the slot, if the file is a saved model."""
        if data.startswith(b"PK\x03") or name.lower().endswith(".zip"):
            slot = self._models.free_slot(reserved=self.busy_slot)
            self._models.put(slot, saved.from_bytes(data, "The file"))
            self._show(slot)
            return slot
        if self.busy_slot:
            raise core.InputError("A model is training on your other file. Stop it first.")
        file = DataFile(name, len(data), _summary(name, data))
        self._folder.write(UPLOAD, data)
        self._folder.write(_ABOUT_UPLOAD, json.dumps(asdict(file)).encode())
        self.upload = file
        self._show("")
        return ""

    def take_treebank(self, _: str, data: bytes) -> None:
        """To score models on."""
        sentences = list(leading(sentences_in(decoded(data, "The file"), "The file"), MOST_WORDS))
        self._folder.write(_TREEBANK, as_conllu(sentences))
        self.treebank = Upload(sentences)

    def forget_treebank(self) -> None:
        self._folder.remove(_TREEBANK)
        self.treebank = Upload()

    def _show(self, slot: str) -> None:
        if not self.busy_slot:
            self.progress, self.job, self.latest_slot = None, None, slot


class _SeenEnough(Exception):
    pass


def _summary(name: str, data: bytes) -> str:
    """A large file is checked only at its start."""

    def stop_soon(share: float) -> None:
        if share * len(data) > _CHECKED_AT_ONCE:
            raise _SeenEnough

    with suppress(_SeenEnough):
        return read_corpus(data, name, "The file", stop_soon).summary
    return f"{len(data) / 1e6:,.1f} MB, which are read when training starts."
