"""The models that one viewer trained or uploaded. A URL names one by its slot."""

import logging
from collections.abc import Sequence

import core
from core.parsing.treebank import Sentence, as_conllu, sentences_in
from core.sources import saved
from core.sources.own_model import OwnModel
from core.stage.host import SLOTS
from ui.workspace.viewer import Viewer

_LOG = logging.getLogger(__name__)


class OwnModels:
    def __init__(self, viewer: Viewer) -> None:
        self._folder = viewer.folder
        # Replaced and never changed, since a training thread may add a model.
        self.by_slot: dict[str, OwnModel] = {}
        self.held_out: dict[str, Sequence[Sentence]] = {}  # of those trained here on a treebank
        for slot in (slot for slot in SLOTS if self._folder.version(f"{slot}.zip")):
            try:
                self.by_slot[slot] = saved.from_bytes(self._folder.read(f"{slot}.zip"), slot)
                if trees := self._folder.read(f"{slot}.conllu"):
                    self.held_out[slot] = list(sentences_in(trees.decode(), slot))
            except ValueError:
                _LOG.exception("A saved model cannot be read, and its file is left as it is")

    def free_slot(self, reserved: str = "") -> str:
        if free := [s for s in SLOTS if not self._folder.version(f"{s}.zip") and s != reserved]:
            return free[0]
        raise core.InputError(
            f"You have {len(SLOTS)} models, which is the most. Download one and remove it, below."
        )

    def put(self, slot: str, model: OwnModel, held_out: Sequence[Sentence] = ()) -> None:
        if held_out is not self.held_out.get(slot):
            self._folder.write(f"{slot}.conllu", as_conllu(held_out))
        self._folder.write(f"{slot}.zip", saved.to_bytes(model))
        self.held_out, self.by_slot = self.held_out | {slot: held_out}, self.by_slot | {slot: model}

    def remove(self, slot: str) -> None:
        self._folder.remove(f"{slot}.zip")
        self._folder.remove(f"{slot}.conllu")
        self.by_slot = {name: model for name, model in self.by_slot.items() if name != slot}
        self.held_out = {name: trees for name, trees in self.held_out.items() if name != slot}
