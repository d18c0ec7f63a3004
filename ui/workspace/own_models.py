"""The models that one viewer trained or uploaded. A URL names one by its slot."""

from collections.abc import Sequence

import core
from core.parsing.treebank import Sentence
from core.sources.own_model import OwnModel
from core.stage.host import SLOTS
from ui.workspace.viewer import viewer


class OwnModels:
    def __init__(self) -> None:
        self._models: dict[str, OwnModel] = {}
        self.held_out: dict[str, Sequence[Sentence]] = {}  # of those trained here on a treebank

    @property
    def nbytes(self) -> int:
        return sum(model.nbytes for model in self.by_slot().values())

    def by_slot(self) -> dict[str, OwnModel]:
        return dict(self._models)  # a copy: a training thread may add to it

    def free_slot(self, reserved: str = "") -> str:
        if free := [slot for slot in SLOTS if slot not in self._models and slot != reserved]:
            return free[0]
        raise core.InputError(
            f"You have {len(SLOTS)} models, which is the most. Download one and remove it, below."
        )

    def put(self, slot: str, model: OwnModel, held_out: Sequence[Sentence] = ()) -> None:
        self._models[slot], self.held_out[slot] = model, held_out

    def remove(self, slot: str) -> None:
        self._models.pop(slot, None)
        self.held_out.pop(slot, None)


def own_models() -> OwnModels:
    return viewer().kept(OwnModels)
