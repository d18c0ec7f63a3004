"""Where a pretrained model's files are. Only `fetch` touches the network."""

import io
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

import huggingface_hub
from huggingface_hub import errors
from huggingface_hub.utils import tqdm, validate_repo_id  # type: ignore[attr-defined]

from ..errors import InputError
from .bert_files import (
    CONFIG,
    TOKENIZER,
    TOKENIZER_CONFIG,
    VOCABULARY,
    WEIGHTS,
    read_config,
)

Progress = Callable[[int, int], None]  # bytes so far, and in all


class NotDownloadedError(InputError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is not on this machine. Get it with: python cli.py fetch {name}")
        self.name = name


def is_hub_name(name: str) -> bool:
    try:
        validate_repo_id(name)
    except errors.HFValidationError:
        return False
    return True


def cached_folder(name: str) -> Path | None:
    """Only if it is whole: another program may have cached the weights without the tokenizer."""
    weights = huggingface_hub.try_to_load_from_cache(name, WEIGHTS) if is_hub_name(name) else None
    if not isinstance(weights, str):
        return None
    folder = Path(weights).parent
    has_tokenizer = (folder / TOKENIZER).exists() or (folder / VOCABULARY).exists()
    return folder if has_tokenizer and (folder / CONFIG).exists() else None


def folder_of(name: str) -> Path:
    if folder := Path(name) if _is_folder(name) else cached_folder(name):
        return folder
    if "/" not in name or not is_hub_name(name):
        raise InputError(f"There is no folder {name}.")
    if isinstance(config := huggingface_hub.try_to_load_from_cache(name, CONFIG), str):
        read_config(Path(config).parent, name)  # no download would help another architecture
    raise NotDownloadedError(name)


def is_at_hand(name: str) -> bool:
    return _is_folder(name) or cached_folder(name) is not None


def fetch(name: str, progress: Progress) -> None:
    if is_at_hand(name):
        return
    if not is_hub_name(name):
        raise InputError(f"{name} is not a model's name, such as google-bert/bert-base-uncased.")
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # it logs every retry
    try:
        read_config(_download(name, CONFIG).parent, name)
        try:
            _download(name, TOKENIZER)
        except errors.RemoteEntryNotFoundError:
            _download(name, VOCABULARY)
            _download(name, TOKENIZER_CONFIG)
        _download(name, WEIGHTS, progress)
    except InputError:
        raise
    except errors.RemoteEntryNotFoundError as error:
        raise InputError(f"The model hub has no {name} with a tokenizer and {WEIGHTS}.") from error
    except errors.RepositoryNotFoundError as error:
        raise InputError(f"The model hub has no public model named {name}.") from error
    except Exception as error:  # the client's transport errors share no base class
        raise InputError(
            f"Could not download {name}. Check the network and the free disk space, and try again."
        ) from error


def progress_line(done: int, total: int) -> str:
    return f"{done / 1e6:,.0f} of {total / 1e6:,.0f} MB"


def _is_folder(name: str) -> bool:
    try:
        return bool(name) and Path(name).is_dir()
    except (OSError, ValueError):
        return False


def _download(name: str, file: str, progress: Progress = lambda *_: None) -> Path:
    class Reporter(tqdm):
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs | {"disable": False, "file": io.StringIO()})  # type: ignore[no-untyped-call]

        def display(self, *_: Any, **__: Any) -> None:
            if self.total:
                progress(int(self.n), int(self.total))

    return Path(huggingface_hub.hf_hub_download(name, file, tqdm_class=Reporter))
