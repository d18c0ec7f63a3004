"""The models that one viewer trained or uploaded. A URL names one by its slot."""

import weakref
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

import core
from core.parsing.treebank import Sentence
from core.sources.own_model import OwnModel

from .viewer import viewer

SLOTS = ("own-1", "own-2", "own-3", "own-4")
Function = TypeVar("Function", bound=Callable[..., Any])


class OwnModels:
    def __init__(self) -> None:
        self._models: dict[str, OwnModel] = {}
        self.held_out: dict[str, Sequence[Sentence]] = {}  # of those trained here on a treebank

    @property
    def nbytes(self) -> int:
        return sum(model.nbytes for model in self.by_slot().values())

    def by_slot(self) -> dict[str, OwnModel]:
        return dict(self._models)  # a copy: a training thread may add to it

    def get(self, slot: str) -> OwnModel:
        if slot not in self._models:
            raise core.InputError(
                "This link names a model that is not in this browser. Upload it under Train, "
                "Your own data, or pick another in the sidebar."
            )
        return self._models[slot]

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


def weakly_cached(function: Function, size: int = 64) -> Function:
    """`lru_cache` for a function of a model, which does not keep a removed model in memory."""

    @lru_cache(maxsize=size)
    def by_reference(model: weakref.ref[Any], *arguments: Hashable) -> Any:
        return function(model(), *arguments)

    @wraps(function)
    def cached(model: object, *arguments: Hashable) -> Any:
        return by_reference(weakref.ref(model), *arguments)

    return cast(Function, cached)
