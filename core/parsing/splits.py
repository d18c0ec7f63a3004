"""A treebank folder: one file each for train, dev and test."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import InputError
from .treebank import Sentence, read_treebank

_SPLITS = ("train", "dev", "test")
_TREEBANK_NAMES = {"en_ewt-ud": "UD English EWT"}


@cache
def read_split(treebank: Path, split: str) -> list[Sentence]:
    return read_treebank(_split_path(treebank, split))


def describe(treebank: Path) -> dict[str, Any]:
    """Its name, and a checksum of each split."""
    for split in _SPLITS:
        read_split(treebank, split)  # a malformed file should stop us now, not after training
    paths = {split: _split_path(treebank, split) for split in _SPLITS}
    prefix = paths["train"].stem.removesuffix("train").strip("-_.") or treebank.resolve().name
    return {
        "treebank": _TREEBANK_NAMES.get(prefix, prefix),
        "sha256": {split: hashlib.sha256(p.read_bytes()).hexdigest() for split, p in paths.items()},
    }


def _split_path(treebank: Path, split: str) -> Path:
    found = sorted(treebank.glob(f"*{split}.conllu"))
    if len(found) != 1:
        raise InputError(f"{treebank} needs one file named *{split}.conllu, and has {len(found)}.")
    return found[0]
