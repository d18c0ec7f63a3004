"""Reading users' files so that a fault is named by its line, and writing files whole."""

import codecs
import io
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from .errors import InputError

Progress = Callable[[float], None]  # the share of the file that has been read
_LINES_BETWEEN_REPORTS = 20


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
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def numbered_lines(
    data: bytes, name: str, progress: Progress = lambda _: None
) -> Iterator[tuple[int, str]]:
    """Without the blanks around them. `name` is what a message calls the data."""
    source = io.BytesIO(data)
    # Not splitlines(): it also breaks at characters that a word may hold.
    for number, line in enumerate(io.TextIOWrapper(source, _encoding(data, name)), start=1):
        if "\0" in line:
            raise LineError(name, number, "this is not UTF-8 text; save it as UTF-8")
        if number % _LINES_BETWEEN_REPORTS == 0:
            progress(source.tell() / len(data))
        yield number, line.lstrip("\ufeff").strip()


def decoded(data: bytes, name: str) -> str:
    return data.decode(_encoding(data, name)).lstrip("\ufeff")


def _encoding(data: bytes, name: str) -> str:
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "utf-16" if is_utf16 else "utf-8"
    try:
        data.decode(encoding)
    except UnicodeDecodeError as error:
        number = 1 + (data.count(b"\n", 0, error.start) or data.count(b"\r", 0, error.start))
        fault = f"this is not {encoding.upper()}; save it as UTF-8"
        raise LineError(name, number, fault) from error
    return encoding
