"""A user's model on disk: a folder, or the same two files in a zip. See docs/formats.md."""

import hashlib
import io
import json
import os
import re
import zipfile
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import safetensors.torch
from safetensors import SafetensorError
from torch import Generator

from ..errors import InputError, require_format, require_whole_number
from ..files import read_bytes, write_atomically
from ..model.config import Config
from ..model.embedding import random_word_table
from ..parsing.parser import word_parser
from ..text.vocabulary import LONGEST_WORD, Vocabulary
from .own_model import MOST_BUCKETS, MOST_WORDS, History, OwnModel, require_modest

FORMAT, FORMAT_VERSION = "attention-lab-model", 1
DESCRIPTION = "model.json"
_MOST_JSON_BYTES, _MOST_WEIGHT_BYTES = 10_000_000, 40_000_000
_CUT_SHORT = "It is damaged or cut short."


def is_saved(path: str | Path) -> bool:
    return os.path.isfile(path) or os.path.isfile(Path(path, DESCRIPTION))  # noqa: PTH113 (never raises)


def read(path: Path) -> OwnModel:
    if path.is_dir():
        return _opened(lambda file, most: read_bytes(path / file, most), str(path))
    return from_bytes(read_bytes(path, _MOST_JSON_BYTES + _MOST_WEIGHT_BYTES), str(path))


def from_bytes(data: bytes, name: str) -> OwnModel:
    """`name` is what a message calls the data."""

    def member(file: str, most: int) -> bytes:
        if not data.startswith(b"PK"):
            raise InputError("It is not a zip file." if data else "It is empty.")
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                # A zipped folder has the folder's name in front.
                found = [m for m in archive.infolist() if m.filename.split("/")[-1] == file]
                if not found:
                    raise InputError(f"It holds no {file}.")
                # Other methods unpack a whole block at once, however large.
                if found[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise InputError("It is not an ordinary zip file.")
                with archive.open(found[0]) as content:
                    return content.read(most)
        except InputError:
            raise
        except Exception as error:  # a broken zip raises errors that share no base class
            raise InputError(_CUT_SHORT) from error

    return _opened(member, name)


def to_bytes(model: OwnModel) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in _files(model).items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return data.getvalue()


def require_free(path: Path, force: bool) -> None:
    if path.exists() and path.is_dir() == _is_zip(path):
        wanted = "file" if _is_zip(path) else "folder"
        raise InputError(f"{path} is in the way: it is not a {wanted}.")
    if not force and (is_saved(path) or any(path.glob("*.safetensors"))):
        raise InputError(f"{path} already holds a model. Choose another place, or add --force.")


def write(model: OwnModel, path: Path) -> None:
    """A reader finds the old model or the new, whenever this is cut off."""
    if _is_zip(path):
        write_atomically(path, to_bytes(model))
        return
    path.mkdir(exist_ok=True)
    files = _files(model)
    for name, content in files.items():  # the description comes last, and names its own weights
        write_atomically(path / name, content)
    for old in path.glob(f"weights-{'[0-9a-f]' * 12}.safetensors"):
        if old.name not in files:
            old.unlink()


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _weights_name(checksum: str) -> str:
    return f"weights-{checksum[:12]}.safetensors"


def _files(model: OwnModel) -> dict[str, bytes]:
    weights = safetensors.torch.save(model.parser.state_dict())
    checksum = hashlib.sha256(weights).hexdigest()
    description = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "config": asdict(model.config),
        "history": asdict(model.history),
        "weights_sha256": checksum,
        "buckets": model.vocabulary.buckets,
        "words": model.vocabulary.words,
    }
    text = json.dumps(description, indent=1, ensure_ascii=False)
    return {_weights_name(checksum): weights, DESCRIPTION: f"{text}\n".encode()}


def _opened(file: Callable[[str, int], bytes], name: str) -> OwnModel:
    try:
        return _model(_description(file(DESCRIPTION, _MOST_JSON_BYTES)), file)
    except InputError as error:
        raise InputError(f"{name} cannot be opened as a model. {error}") from error


def _description(data: bytes) -> dict[str, Any]:
    try:
        description = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"Its {DESCRIPTION} is damaged or cut short.") from error
    if not isinstance(description, dict) or description.get("format") != FORMAT:
        raise InputError(f"Its {DESCRIPTION} was not written by Attention Lab.")
    require_format(description.get("format_version"), FORMAT_VERSION)
    return description


def _model(description: dict[str, Any], file: Callable[[str, int], bytes]) -> OwnModel:
    try:
        config, history = Config(**description["config"]), History(**description["history"])
        words, buckets, checksum = (
            description[key] for key in ("words", "buckets", "weights_sha256")
        )
        is_sound = re.fullmatch("[0-9a-f]{64}", checksum) and isinstance(words, list)
        if not is_sound or any(not isinstance(w, str) or len(w) > LONGEST_WORD for w in words):
            raise TypeError
    except (KeyError, TypeError) as error:
        raise InputError(f"Its {DESCRIPTION} has a missing, unknown or mistyped field.") from error
    require_modest(config)
    require_whole_number("The number of words", len(words), 0, MOST_WORDS)
    require_whole_number("buckets", buckets, 1, MOST_BUCKETS)
    weights = file(_weights_name(checksum), _MOST_WEIGHT_BYTES)
    if hashlib.sha256(weights).hexdigest() != checksum:
        raise InputError("Its weights are damaged or cut short.")

    vocabulary, generator = Vocabulary(words, buckets), Generator()
    parser = word_parser(config, random_word_table(vocabulary.rows, generator), generator)
    try:
        parser.load_state_dict(safetensors.torch.load(weights))
    except (SafetensorError, RuntimeError, KeyError) as error:
        raise InputError(f"Its weights do not have the sizes that {DESCRIPTION} gives.") from error
    if not all(parameter.isfinite().all() for parameter in parser.parameters()):
        raise InputError("Some of its weights are not finite numbers.")
    return OwnModel(parser.requires_grad_(False), vocabulary, history)
