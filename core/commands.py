"""What each terminal command does. `cli.py` reads the arguments and reports the errors."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

from .parsing.scoring import score
from .parsing.treebank import read_treebank
from .sources.shelf import DEFAULT_MODEL, load
from .tables import attention_table, write_csv
from .training import build_shelf as builder
from .training import record as recorder
from .training.shelf_plan import ShelfPlan


def attend(text: str, model: str = DEFAULT_MODEL) -> None:
    write_csv(attention_table(load(model).trace(text)), sys.stdout)


def parse(text: str, model: str = DEFAULT_MODEL) -> None:
    write_csv(load(model).parse(text), sys.stdout)


def evaluate(file: Path, model: str = DEFAULT_MODEL) -> None:
    loaded = load(model)
    print(json.dumps(asdict(score(loaded.parser, loaded.vocabulary, read_treebank(file)))))


def build_shelf(treebank: Path, out: Path, jobs: int) -> None:
    for progress in builder.build_shelf(treebank, out, ShelfPlan(), jobs):
        print(progress, flush=True)


def record(treebank: Path, out: Path, jobs: int) -> None:
    for progress in recorder.record(treebank, out, recorder.RecordPlan(), jobs):
        print(progress, flush=True)
