"""Trains a small parser on a frozen pretrained model."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import torch
from torch import Tensor

from ..model.config import Config
from ..parsing.batches import Packed
from ..parsing.scoring import in_batches, score
from ..parsing.splits import describe, read_split
from ..parsing.treebank import Sentence
from ..sources import bert_files, hub, top_parsers
from ..sources.pretrained import PretrainedModel
from .loop import train
from .parsing_task import ParsingTask
from .recipe import Recipe

CONFIG = Config(d_model=128, heads=4, layers=2, positions="rotary")
RECIPE = Recipe(epochs=10, dropout=0.15, word_dropout=0.05, learning_rate=0.0015)


def build_parser(
    name: str, treebank: Path, out: Path, config: Config = CONFIG, recipe: Recipe = RECIPE
) -> Iterator[str]:
    """Yields a line of progress for each step."""
    folder, described = hub.folder_of(name), describe(treebank)
    model = PretrainedModel(name, folder)
    out.mkdir(parents=True, exist_ok=True)
    yield f"Reading the training sentences with {name}"
    sentences, features = frozen_features(model, read_split(treebank, "train"))
    yield "Training the parser"
    generator, width = torch.Generator().manual_seed(recipe.seed), features[0].shape[-1]
    parser = top_parsers.new_parser(config, width, generator)
    task = ParsingTask(parser, sentences, Packed.of(features), recipe, generator)
    for _ in train(task, recipe, generator):
        pass
    description = described | {
        "model": name,
        "fingerprint": model.fingerprint,
        "download_bytes": (folder / bert_files.WEIGHTS).stat().st_size,
        "width": width,
        "config": asdict(config),
        "recipe": asdict(recipe),
    }
    top_parsers.write_weights(out, name, parser)
    model.parser = top_parsers.read(out, description)  # half precision, as it ships
    for split in ("dev", "test"):
        description[f"{split}_uas"] = score(model, read_split(treebank, split)).uas
        yield f"{description[f'{split}_uas']:.2f} UAS on {split}"
    top_parsers.write_description(out, description)


def frozen_features(
    model: PretrainedModel, treebank: Sequence[Sentence]
) -> tuple[list[Sentence], list[Tensor]]:
    """The model never changes, so each sentence passes through it once."""
    sentences, features = [], []
    for group, words in in_batches(model, treebank):
        vectors = model.features(words).half()
        sentences += group
        features += [rows[: len(sentence)] for rows, sentence in zip(vectors, group, strict=True)]
    return sentences, features
