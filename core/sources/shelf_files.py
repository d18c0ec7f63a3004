"""A shelf on disk: JSON with a format version beside safetensors. See docs/models.md."""

import json
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from safetensors import SafetensorError
from torch import Generator, Tensor, nn

from ..errors import InputError
from ..files import write_atomically
from ..model.config import Config
from ..parsing.parser import Parser, word_parser
from ..text.vocabulary import Vocabulary

FORMAT_VERSION = 1
SHIPPED_SHELF = Path(__file__).resolve().parents[1] / "data" / "shelf"
MANIFEST = "manifest.json"
_VOCABULARY = "vocabulary.json"
_WORD_TABLE = "word_table"
_WORD_TABLE_KEY = "encoder.embedding.table"


def read_manifest(folder: Path) -> dict[str, Any]:
    return read_json(folder / MANIFEST)


def write_manifest(folder: Path, manifest: dict[str, Any]) -> None:
    write_json(folder / MANIFEST, manifest)


def read_words(folder: Path) -> tuple[Vocabulary, nn.Parameter]:
    """The vocabulary and the frozen word table that every model of the shelf shares."""
    stored = read_json(folder / _VOCABULARY)
    table = read_tensors(weights_path(folder, _WORD_TABLE))["table"]
    return Vocabulary(stored["words"], stored["buckets"]), nn.Parameter(table, requires_grad=False)


def write_words(folder: Path, vocabulary: Vocabulary, table: Tensor) -> None:
    """One byte for each entry of the table, which is most of a shelf's size."""
    words = {"buckets": vocabulary.buckets, "words": vocabulary.words}
    write_json(folder / _VOCABULARY, words, indent=0)
    write_tensors(weights_path(folder, _WORD_TABLE), {"table": table}, torch.float8_e4m3fn)


def trained_on(settings: dict[str, Any]) -> str:
    """The training data that these settings of a shelf or a parser describe, in words."""
    written = " and model-written sentences" if settings["recipe"].get("written_sentences") else ""
    return f"{settings['treebank']}{written}"


def model_name(config: Config, seed: int = 0) -> str:
    return config.name + f"-seed{seed}" * (seed != 0)


def read_parser(folder: Path, name: str, config: Config, word_table: nn.Parameter) -> Parser:
    parser = word_parser(config, word_table, Generator())
    weights = read_tensors(weights_path(folder, name))
    parser.load_state_dict({**weights, _WORD_TABLE_KEY: word_table}, assign=True)
    return parser.requires_grad_(False)


def write_parser(folder: Path, name: str, parser: Parser) -> None:
    weights = {key: value for key, value in parser.state_dict().items() if key != _WORD_TABLE_KEY}
    write_tensors(weights_path(folder, name), weights)


def weights_path(folder: Path, name: str) -> Path:
    return folder / f"{name}.safetensors"


def read_json_object(path: Path, if_damaged: InputError) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise if_damaged from error
    if not isinstance(content, dict):
        raise if_damaged
    return content


def read_json(path: Path) -> dict[str, Any]:
    content = read_json_object(path, _damaged(path))
    version = content.pop("format_version", None)
    if version != FORMAT_VERSION:
        raise InputError(f"{path.name} has format {version}; this release reads {FORMAT_VERSION}.")
    return content


def write_json(path: Path, content: dict[str, Any], indent: int | None = 1) -> None:
    text = json.dumps(
        {"format_version": FORMAT_VERSION, **content}, indent=indent, ensure_ascii=False
    )
    write_atomically(path, f"{text}\n".encode())


def read_tensors(path: Path) -> dict[str, Tensor]:
    try:
        tensors = safetensors.torch.load(path.read_bytes())
    except (OSError, SafetensorError) as error:
        raise _damaged(path) from error
    return {key: tensor.float() for key, tensor in tensors.items()}


def write_tensors(path: Path, tensors: dict[str, Tensor], kind: torch.dtype = torch.half) -> None:
    rounded = {key: tensor.detach().to(kind) for key, tensor in tensors.items()}
    write_atomically(path, safetensors.torch.save(rounded))


def _damaged(path: Path) -> InputError:
    return InputError(f"The data file {path.name} is missing or damaged. Restore or rebuild it.")
