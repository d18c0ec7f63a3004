"""Trains a shelf from a treebank folder. Stopped and run again, it goes on where it was."""

import hashlib
import multiprocessing
import signal
from collections.abc import Iterator
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from typing import Any

import torch

from ..errors import InputError
from ..model.config import MAX_TOKENS, Config
from ..model.embedding import random_word_table
from ..parsing.parser import Parser
from ..parsing.scoring import score
from ..parsing.treebank import Sentence, read_treebank
from ..sources import shelf_files
from ..vocabulary import Vocabulary
from .loop import train
from .parsing_task import ParsingTask
from .recipe import Recipe
from .shelf_plan import ShelfPlan

_SPLITS = ("train", "dev", "test")
_TREEBANK_NAMES = {"en_ewt-ud": "UD English EWT"}


def build_shelf(treebank: Path, folder: Path, plan: ShelfPlan, jobs: int) -> Iterator[str]:
    """Yields a line of progress for each finished step."""
    settings = _settings(treebank, plan)
    folder.mkdir(parents=True, exist_ok=True)
    # Workers have one thread each, so the result does not depend on `jobs`.
    with multiprocessing.get_context("spawn").Pool(jobs, _start_worker) as pool:
        if (folder / shelf_files.MANIFEST).exists():
            manifest = shelf_files.read_manifest(folder)
            if manifest.get("settings") != settings:
                raise InputError(f"{folder} holds a shelf with other settings. Use a new folder.")
        else:
            yield "Learning the shared word table"
            pool.apply(_build_word_table, (treebank, folder, plan))
            reach = _sentences_reaching(treebank)
            manifest = {"settings": settings, "sentences_reaching_position": reach, "models": {}}
            shelf_files.write_manifest(folder, manifest)
        models = manifest["models"]
        missing = [
            config
            for config in plan.configs
            if config.name not in models
            or not shelf_files.weights_path(folder, config.name).exists()
        ]
        yield f"{len(missing)} of {len(plan.configs)} models to train"
        build = partial(_build_model, treebank, folder, plan.recipe)
        for name, entry in pool.imap_unordered(build, missing):
            models[name] = entry
            shelf_files.write_manifest(folder, {**manifest, "models": dict(sorted(models.items()))})
            yield f"{name}: {entry['dev_uas']:.2f} UAS on dev"


def _settings(treebank: Path, plan: ShelfPlan) -> dict[str, Any]:
    for split in _SPLITS:
        _sentences(treebank, split)  # a malformed file should stop us now, not after training
    paths = {split: _split_path(treebank, split) for split in _SPLITS}
    prefix = paths["train"].stem.removesuffix("train").strip("-_.") or treebank.resolve().name
    return {
        "treebank": _TREEBANK_NAMES.get(prefix, prefix),
        "sha256": {split: hashlib.sha256(p.read_bytes()).hexdigest() for split, p in paths.items()},
        **{key: value for key, value in asdict(plan).items() if key != "configs"},
    }


def _split_path(treebank: Path, split: str) -> Path:
    found = sorted(treebank.glob(f"*{split}.conllu"))
    if len(found) != 1:
        raise InputError(f"{treebank} needs one file named *{split}.conllu, and has {len(found)}.")
    return found[0]


@cache
def _sentences(treebank: Path, split: str) -> list[Sentence]:
    return read_treebank(_split_path(treebank, split))


def _sentences_reaching(treebank: Path) -> list[int]:
    """For each position, how many training sentences have a word there."""
    lengths = [len(s) for s in _sentences(treebank, "train") if len(s) <= MAX_TOKENS]
    return [sum(length > position for length in lengths) for position in range(MAX_TOKENS)]


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def _build_word_table(treebank: Path, folder: Path, plan: ShelfPlan) -> None:
    words = (word.form for sentence in _sentences(treebank, "train") for word in sentence)
    vocabulary = Vocabulary.counted(words, plan.min_word_count, plan.buckets)
    recipe = plan.word_table_recipe
    table = random_word_table(vocabulary.rows, torch.Generator().manual_seed(recipe.seed))
    _trained_parser(treebank, plan.word_table_config, vocabulary, table, recipe)
    shelf_files.write_words(folder, vocabulary, table)


def _build_model(
    treebank: Path, folder: Path, recipe: Recipe, config: Config
) -> tuple[str, dict[str, Any]]:
    vocabulary, table = shelf_files.read_words(folder)
    shelf_files.write_parser(folder, _trained_parser(treebank, config, vocabulary, table, recipe))
    stored = shelf_files.read_parser(folder, config, table)  # score what ships: half precision
    return config.name, {
        "config": asdict(config),
        "seed": recipe.seed,
        "dev_uas": score(stored, vocabulary, _sentences(treebank, "dev")).uas,
        "test_uas": score(stored, vocabulary, _sentences(treebank, "test")).uas,
    }


def _trained_parser(
    treebank: Path,
    config: Config,
    vocabulary: Vocabulary,
    table: torch.nn.Parameter,
    recipe: Recipe,
) -> Parser:
    generator = torch.Generator().manual_seed(recipe.seed)
    parser = Parser(config, table, generator)
    task = ParsingTask(parser, vocabulary, _sentences(treebank, "train"), recipe, generator)
    for _ in train(task, recipe, generator):
        pass
    return parser
