"""Processes that train or score side by side, and go on where a stopped run was."""

import multiprocessing
import signal
from collections.abc import Callable, Collection, Iterator, Mapping
from multiprocessing.pool import Pool
from typing import TypeVar

import torch

from ..errors import require_whole_number

Result = TypeVar("Result")


def resume(
    work: Mapping[str, Callable[[], Result]],
    done: Collection[str],
    keep: Callable[[str, Result], str],
    jobs: int,
    noun: str,
) -> Iterator[str]:
    """Does the work that is not done. `keep` stores a result, and gives its line of progress."""
    missing = [item for item in work.items() if item[0] not in done]
    with worker_pool(jobs) as pool:
        yield f"{len(missing)} of {len(work)} {noun}"
        for name, result in pool.imap_unordered(_do, missing):
            yield keep(name, result)


def _do(named: tuple[str, Callable[[], Result]]) -> tuple[str, Result]:
    return named[0], named[1]()


def worker_pool(jobs: int) -> Pool:
    """Workers have one thread each, so a result does not depend on `jobs`."""
    require_whole_number("--jobs", jobs, 1, 64)
    return multiprocessing.get_context("spawn").Pool(jobs, _start_worker)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
