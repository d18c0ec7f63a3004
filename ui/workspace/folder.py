"""One browser's files. They are on disk where that works, or in memory. See docs/hosting.md."""

import hashlib
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path
from threading import RLock

from platformdirs import user_data_path

from core.errors import InputError
from core.files import write_atomically

KEPT_DAYS = 200  # since the browser's last visit
UPLOAD = "upload"  # the data to train on. Such files have their own room, and never take work's
MOST_OF_ONE, MOST_ON_DISK, MOST_IN_MEMORY = 200_000_000, 2_000_000_000, 300_000_000
_SWEEP_SECONDS = 3600

Sizes = dict[tuple[str, str], int]  # by a folder's name and a file's


class Store:
    """Every browser's folder. With no `root`, nothing is written to disk."""

    def __init__(self, root: Path | None) -> None:
        self.root, self.lock = root, RLock()
        self.on_disk: Sizes = {}
        self.in_memory: dict[tuple[str, str], bytes] = {}
        self._swept = -float("inf")

    @classmethod
    def as_configured(cls) -> "Store":
        if os.environ.get("ATTENTION_LAB_SAVE", "").lower() in ("off", "0", "no", "false"):
            return cls(None)
        chosen = os.environ.get("ATTENTION_LAB_WORK")
        base = Path(chosen).expanduser() if chosen else user_data_path("attention-lab", False)
        return cls(base / "browsers")

    def sweep(self) -> None:
        """Now and then: removes what has expired or was cut off, and counts the rest."""
        with self.lock:
            if not self.root or time.monotonic() - self._swept < _SWEEP_SECONDS:
                return
            self._swept, self.on_disk = time.monotonic(), {}
            for folder in self.root.glob("[0-9a-f]" * 32):
                with suppress(OSError):
                    if time.time() - folder.stat().st_mtime > KEPT_DAYS * 86_400:
                        shutil.rmtree(folder)
                    for file in folder.glob("*"):
                        state = file.stat()
                        if file.suffix == ".partial" and time.time() - state.st_mtime > 60:
                            file.unlink()
                        else:
                            self.on_disk[folder.name, file.name] = state.st_size


class Folder:
    def __init__(self, store: Store, token: str) -> None:
        # A hash, so that a cookie never spells a path, and the disk gives no cookie away.
        self._store, self._name = store, hashlib.sha256(token.encode()).hexdigest()[:32]
        self._path = store.root / self._name if store.root else None
        self._trouble = ""

    @property
    def has_unsaved(self) -> bool:
        return bool(self._held())

    @property
    def trouble(self) -> str:
        """Why some work is not on disk, though it should be."""
        return self._trouble if self._store.root and self.has_unsaved else ""

    def note_visit(self) -> None:
        self._store.sweep()
        with suppress(OSError):
            if self._path:
                os.utime(self._path)

    def version(self, name: str) -> int:
        """0 if there is no such file. It changes when another process writes the file."""
        if (self._name, name) in self._store.in_memory:
            return -1
        with suppress(OSError):
            return (self._path / name).stat().st_mtime_ns if self._path else 0
        return 0

    def read(self, name: str) -> bytes:
        """Empty if there is no such file."""
        if held := self._store.in_memory.get((self._name, name)):
            return held
        with suppress(OSError):
            return (self._path / name).read_bytes() if self._path else b""
        return b""

    def write(self, name: str, data: bytes) -> None:
        store, key = self._store, (self._name, name)
        with store.lock:
            in_memory = {held: len(content) for held, content in store.in_memory.items()}
            own = {k: n for k, n in (store.on_disk | in_memory).items() if k[0] == self._name}
            if sum((own | {key: len(data)}).values()) > MOST_OF_ONE:
                raise InputError(
                    f"A browser can keep {MOST_OF_ONE // 10**6} MB. Remove a model or a lesson."
                )
            try:
                self._write_to_disk(name, data)
                store.in_memory.pop(key, None)
            except OSError as error:
                if not _fits(in_memory, key, len(data), MOST_IN_MEMORY):
                    kind = "uploaded data" if name == UPLOAD else "saved work"
                    raise InputError(f"The server's room for {kind} is full.") from error
                store.in_memory[key] = data
                self._trouble = (
                    f"Your work could not be saved ({error.strerror}). It lasts until the app "
                    "stops, so download what matters."
                )

    def remove(self, name: str) -> None:
        with self._store.lock, suppress(OSError):
            self._store.in_memory.pop((self._name, name), None)
            self._store.on_disk.pop((self._name, name), None)
            if self._path:
                (self._path / name).unlink()

    def forget(self) -> None:
        """Lets go of what only memory holds."""
        with self._store.lock:
            for key in self._held():
                del self._store.in_memory[key]

    def _held(self) -> list[tuple[str, str]]:
        return [key for key in list(self._store.in_memory) if key[0] == self._name]

    def _write_to_disk(self, name: str, data: bytes) -> None:
        key = self._name, name
        if not self._path or not _fits(self._store.on_disk, key, len(data), MOST_ON_DISK):
            raise OSError(0, "the folder for everyone's work is full")
        self._path.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(self._path / name, data)
        self._store.on_disk[key] = len(data)


def _fits(sizes: Sizes, key: tuple[str, str], size: int, most: int) -> bool:
    alike = (n for k, n in (sizes | {key: size}).items() if (k[1] == UPLOAD) == (key[1] == UPLOAD))
    return sum(alike) <= most
