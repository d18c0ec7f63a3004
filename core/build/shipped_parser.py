"""Trains a parser that ships, on a treebank and on model-written sentences."""

from collections.abc import Callable, Sequence
from functools import partial

import torch
from torch import Generator, nn

from ..model.config import MAX_TOKENS, Config
from ..parsing.batches import Packed
from ..parsing.parser import Parser, word_parser
from ..parsing.treebank import Sentence
from ..text.vocabulary import Vocabulary
from ..training.loop import train
from ..training.parsing_task import ParsingTask
from ..training.recipe import Recipe
from .frames import written_sentences
from .held_out import shares_a_link


def teach(
    parser: Parser,
    inputs_of: Callable[[Sequence[Sentence]], Packed],
    treebank: Sequence[Sentence],
    recipe: Recipe,
    generator: Generator,
    longest: int = MAX_TOKENS,
) -> None:
    """Trains in place, on the sentences of up to `longest` words."""
    real = [s for s in treebank if len(s) <= longest and not shares_a_link(s)]
    written = written_sentences(recipe.written_sentences)
    sentences = real + [sentence for sentence in written if len(sentence) <= longest]
    inputs, count = inputs_of(sentences), len(sentences) - len(real)
    task = ParsingTask(parser, sentences, inputs, recipe, generator, written=count)
    for _ in train(task, recipe, generator):
        pass


def trained_parser(
    treebank: Sequence[Sentence],
    config: Config,
    vocabulary: Vocabulary,
    table: nn.Parameter,
    recipe: Recipe,
    longest: int = MAX_TOKENS,
) -> Parser:
    generator = torch.Generator().manual_seed(recipe.seed)
    parser = word_parser(config, table, generator)
    teach(parser, partial(word_ids, vocabulary), treebank, recipe, generator, longest)
    return parser


def word_ids(vocabulary: Vocabulary, sentences: Sequence[Sentence]) -> Packed:
    """Encodes each spelling only once."""
    spellings: dict[str, int] = {}
    numbers = [spellings.setdefault(word.form, len(spellings)) for s in sentences for word in s]
    lengths = torch.tensor([len(sentence) for sentence in sentences])
    return Packed(vocabulary.encode(list(spellings))[numbers], lengths)
