"""Whether time and memory grow in step with an upload, up to the limit.

python -m benchmarks.big_files
"""

import multiprocessing
import resource
import time

import numpy as np
import psutil
import torch

from core import Config
from core.stage.host import UPLOAD_MEGABYTES
from core.training.corpus import read_corpus
from core.training.own_run import OwnRun
from core.training.sample_treebank import sample_treebank

SIZES = [UPLOAD_MEGABYTES * share for share in (0.125, 0.25, 0.5, 1)]


def made_up(kind: str, megabytes: float) -> bytes:
    """A megabyte or so, over and over. The text's words follow Zipf's law."""
    if kind == "treebank":
        piece = sample_treebank(3000)
    else:
        ranks = np.random.default_rng(0).zipf(1.2, (15_000, 15)) % 100_000
        piece = "".join(" ".join(f"w{rank:x}" for rank in row) + ".\n" for row in ranks).encode()
    return piece * round(megabytes * 1e6 / len(piece))


def measure(kind: str, megabytes: float) -> str:
    """From the bytes to the end of the first training step."""
    torch.set_num_threads(1)
    data = made_up(kind, megabytes)
    before, began = psutil.Process().memory_info().rss, time.perf_counter()
    corpus = read_corpus(data, "data", "data", lambda _: None)
    next(OwnRun(corpus, Config(), 1, 0).advance())
    seconds, size = time.perf_counter() - began, len(data) / 1e6
    grown = (1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1e6
    return f"| {kind} | {size:.0f} | {seconds:.1f} | {seconds / size:.2f} | {grown:.0f} |"


if __name__ == "__main__":
    print("| Kind | MB | Seconds | Seconds per MB | Peak extra MB |\n|---|---|---|---|---|")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for kind in ("treebank", "text"):
            for megabytes in SIZES:
                print(pool.apply(measure, (kind, megabytes)), flush=True)
