"""Reading users' files so that a fault is named by its line, and writing files whole."""

import os
import re
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

import webencodings

from .errors import InputError

Progress = Callable[[float], None]  # the share of the file that has been read
_LINES_BETWEEN_REPORTS = 20
# Not splitlines(): it also breaks at characters that a word may hold.
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


class LineError(InputError):
    def __init__(self, name: str, number: int, fault: str) -> None:
        super().__init__(f"{name}, line {number}: {fault}.")


def read_bytes(path: Path, most: int = -1) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def write_atomically(path: Path, data: bytes) -> None:
    partial = path.with_name(f"{path.name}.{os.getpid()}-{threading.get_ident()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_file(path: Path, data: bytes) -> None:
    """For a file that a person named."""
    try:
        write_atomically(path, data)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error


def numbered_lines(text: str, progress: Progress = lambda _: None) -> Iterator[tuple[int, str]]:
    """Without the blanks around them."""
    for number, line in enumerate(_LINE.finditer(text), start=1):
        if number % _LINES_BETWEEN_REPORTS == 0:
            progress(line.end() / len(text))
        yield number, line[0].lstrip("\ufeff").strip()


def decoded(data: bytes, name: str) -> str:
    """UTF-8, or what a byte-order mark says. `name` is what a message calls the data."""
    if kind := _other_kind(data):
        raise InputError(f"{name} is {kind}.")
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        number = len(error.object[: error.start + 1].splitlines())
        raise LineError(name, number, "this is not UTF-8; save it as UTF-8") from error
    if "\0" in text:
        raise LineError(name, 1, "this is not UTF-8 text; save it as UTF-8")
    return text


def _other_kind(data: bytes) -> str:
    """What a file is, and what to do, if people are likely to take it for plain text."""
    if data.startswith(b"PK\x03"):
        if b"word/document.xml" in data:
            return "a Word document; save it as plain text"
        return "a zip file; unzip it, and use the file inside"
    kinds = {b"{\\rtf": "an RTF document", b"%PDF": "a PDF"}
    return next((f"{k}; save it as plain text" for s, k in kinds.items() if data.startswith(s)), "")
