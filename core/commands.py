"""What each terminal command does. `cli.py` reads the arguments and reports the errors."""

import json
import sys
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from .experiments.head_roles import Tally, best_heads
from .parsing.scoring import score
from .parsing.treebank import read_treebank
from .sources import hub
from .sources.load import load
from .sources.shelf import DEFAULT_MODEL
from .tables import attention_table, write_csv
from .training import analyse as analyser
from .training import build_shelf as builder
from .training import record as recorder
from .training import top_parser
from .training.shelf_plan import ShelfPlan


def attend(text: str, model: str = DEFAULT_MODEL) -> None:
    write_csv(attention_table(load(model).trace(text)), sys.stdout)


def parse(text: str, model: str = DEFAULT_MODEL) -> None:
    write_csv(load(model).parse(text), sys.stdout)


def evaluate(file: Path, model: str = DEFAULT_MODEL) -> None:
    print(json.dumps(asdict(score(load(model), read_treebank(file)))))


def heads(file: Path, model: str = DEFAULT_MODEL) -> None:
    tally = Tally(load(model), read_treebank(file))
    write_csv(best_heads(tally, tally).drop(columns="cases"), sys.stdout)


def fetch(name: str) -> None:
    def show(done: int, total: int) -> None:
        print(f"\r{hub.progress_line(done, total)}", end="", flush=True)

    hub.fetch(name, show)
    print(f"\r{name} is ready: {load(name).provenance}.")


def build_shelf(treebank: Path, out: Path, jobs: int) -> None:
    _print_each(builder.build_shelf(treebank, out, ShelfPlan(), jobs))


def build_parser(name: str, treebank: Path, out: Path) -> None:
    _print_each(top_parser.build_parser(name, treebank, out))


def record(treebank: Path, out: Path, jobs: int) -> None:
    _print_each(recorder.record(treebank, out, recorder.RecordPlan(), jobs))


def analyse(treebank: Path, out: Path, jobs: int) -> None:
    _print_each(analyser.analyse(treebank, out, analyser.analysed_models(), jobs))


def _print_each(progress: Iterable[str]) -> None:
    for line in progress:
        print(line, flush=True)
