"""The muted heads, as the setting spells them."""

from collections.abc import Iterable

from ..errors import InputError
from ..experiments.pruning import Head
from . import settings
from .controls import Button
from .setting import Change
from .stage import Stage


def spelled(head: Head) -> str:
    return f"{head[0] + 1}.{head[1] + 1}"


def muting(muted: Iterable[Head]) -> Change:
    return Change({settings.MUTED: ",".join(map(spelled, sorted(muted)))})


def muted_heads(stage: Stage, heads: Iterable[Head]) -> frozenset[Head]:
    by_name = {spelled(head): head for head in heads}
    names = [name.strip() for name in stage[settings.MUTED].split(",") if name.strip()]
    if not set(names) <= set(by_name):
        stage.offer = Button("Mute none", "offer", muting([]))
        raise InputError("This link mutes a head that the model does not have.")
    return frozenset(by_name[name] for name in names)
