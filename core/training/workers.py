"""Processes that train or score side by side."""

import multiprocessing
import signal
from multiprocessing.pool import Pool

import torch

from ..errors import require_whole_number


def worker_pool(jobs: int) -> Pool:
    """Workers have one thread each, so a result does not depend on `jobs`."""
    require_whole_number("--jobs", jobs, 1, 64)
    return multiprocessing.get_context("spawn").Pool(jobs, _start_worker)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
