"""Measures the recorded results on the shipped shelf. Run again, it goes on where it was."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..experiments.parts import PARTS
from ..model.config import POSITION_KINDS, Config
from ..parsing.parser import Parser
from ..parsing.scoring import score
from ..parsing.splits import describe, read_split
from ..sources.shelf import load, shared_words
from ..sources.shelf_files import model_name, read_json, write_json
from .parsing_task import trained_parser
from .recipe import Recipe
from .shelf_plan import SEEDS
from .workers import worker_pool

Rows = list[dict[str, Any]]


@dataclass(frozen=True, kw_only=True)
class RecordPlan:
    seeds: tuple[int, ...] = SEEDS
    longest_trained: int = 16
    length_edges: tuple[int, ...] = (0, 4, 8, 12, 16, 20, 24, 32, 48)
    recipe: Recipe = field(default_factory=Recipe)


def record(treebank: Path, file: Path, plan: RecordPlan, jobs: int) -> Iterator[str]:
    """Yields a line of progress for each finished run."""
    settings = describe(treebank) | {
        key: list(value) if isinstance(value, tuple) else value
        for key, value in asdict(plan).items()
    }
    results = read_json(file) if file.exists() else {"settings": settings, "runs": {}}
    if results.get("settings") != settings:
        raise InputError(f"{file} holds results with other settings. Use a new file.")
    runs, wanted = results["runs"], _runs(treebank, plan)
    missing = [(name, run) for name, run in wanted.items() if name not in runs]
    write_json(file, results)  # a path that cannot be written should stop us now
    yield f"{len(missing)} of {len(wanted)} runs to do"
    with worker_pool(jobs) as pool:
        for name, rows in pool.imap_unordered(_do, missing):
            runs[name] = rows
            write_json(file, {**results, "runs": dict(sorted(runs.items()))})
            yield name


def _runs(treebank: Path, plan: RecordPlan) -> dict[str, Callable[[], Rows]]:
    runs: dict[str, Callable[[], Rows]] = {}
    for seed in plan.seeds:
        runs[f"by_length/reference/{seed}"] = partial(_trained_on_all, treebank, plan, seed)
        for kind in POSITION_KINDS:
            runs[f"by_length/{kind}/{seed}"] = partial(trained_short, treebank, plan, kind, seed)
        for part in PARTS:
            runs[f"switched_off/{part}/{seed}"] = partial(_switched_off, treebank, part, seed)
    return runs


def _do(named_run: tuple[str, Callable[[], Rows]]) -> tuple[str, Rows]:
    name, run = named_run
    return name, run()


def _switched_off(treebank: Path, part: str, seed: int) -> Rows:
    model, test = load(model_name(Config(), seed)), read_split(treebank, "test")
    uas = score(model.parser, model.vocabulary, test, PARTS[part].switched_off).uas
    return [{"part": part, "seed": seed, "uas": uas}]


def trained_short(treebank: Path, plan: RecordPlan, kind: str, seed: int) -> Rows:
    """A learned table gets spare rows. They have no effect on training, and keep their start."""
    short = [s for s in read_split(treebank, "train") if len(s) <= plan.longest_trained]
    recipe = replace(plan.recipe, seed=seed)
    parser = trained_parser(short, Config(positions=kind), *shared_words(), recipe)
    return by_length(treebank, plan, parser, {"kind": kind, "seed": seed})


def _trained_on_all(treebank: Path, plan: RecordPlan, seed: int) -> Rows:
    parser = load(model_name(Config(), seed)).parser
    return by_length(treebank, plan, parser, {"kind": "reference", "seed": seed})


def by_length(treebank: Path, plan: RecordPlan, parser: Parser, run: dict[str, Any]) -> Rows:
    vocabulary, _ = shared_words()
    rows = []
    for below, longest in pairwise(plan.length_edges):
        if sentences := [s for s in read_split(treebank, "test") if below < len(s) <= longest]:
            result = score(parser, vocabulary, sentences)
            lengths = {"shortest": below + 1, "longest": longest}
            rows.append(run | lengths | {"uas": result.uas, "sentences": result.sentences})
    return rows
