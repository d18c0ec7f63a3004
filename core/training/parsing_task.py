"""The shelf's task: each word's head, helped along by its part of speech and its relation."""

from collections.abc import Iterable, Iterator, Sequence

import torch
from torch import Generator, Tensor, nn

from ..model.config import Config
from ..model.dropout import Dropout
from ..model.embedding import hide_words
from ..model.linear import Linear
from ..parsing.batches import gold_heads, group_by_length, pad
from ..parsing.parser import Parser, word_parser
from ..parsing.treebank import Sentence
from ..vocabulary import Vocabulary
from .loop import train
from .recipe import Recipe

_IGNORED = -100  # the label that cross_entropy skips


class ParsingTask:
    def __init__(
        self,
        parser: Parser,
        sentences: Sequence[Sentence],
        inputs: Sequence[Tensor],  # for each sentence, what the parser's embedding takes
        recipe: Recipe,
        generator: Generator,
    ) -> None:
        config = parser.encoder.config
        tags = _numbered(word.tag for sentence in sentences for word in sentence)
        relations = _numbered(word.relation for sentence in sentences for word in sentence)
        self.parser = parser
        self.recipe = recipe
        # These two read-outs only shape training, and are not saved.
        self.tagger = Linear(config.d_model, len(tags), generator)
        self.labeller = Linear(config.d_model, len(relations), generator)
        self.network = nn.ModuleList([parser, self.tagger, self.labeller])
        self.ids = inputs
        self.labels = [_labels(sentence, tags, relations) for sentence in sentences]
        self.lengths = [len(sentence) for sentence in sentences]
        self.steps_per_epoch = len(self._groups(range(len(sentences))))

    def losses(self, generator: Generator) -> Iterator[Tensor]:
        groups = self._groups(torch.randperm(len(self.ids), generator=generator).tolist())
        for index in torch.randperm(len(groups), generator=generator).tolist():
            yield self._loss(groups[index], generator)

    def _groups(self, order: Sequence[int]) -> list[list[int]]:
        return list(group_by_length(self.lengths, self.recipe.batch_tokens, order))

    def _loss(self, group: list[int], generator: Generator) -> Tensor:
        ids, is_word = pad([self.ids[index] for index in group])
        labels, _ = pad([self.labels[index] for index in group])
        heads, tags, relations = labels.where(is_word[..., None], _IGNORED).unbind(-1)
        # Hiding whole words teaches the model to read endings and shape, as it must for new ones.
        hidden = torch.rand(is_word.shape, generator=generator) < self.recipe.word_dropout
        hide_words(ids, hidden)
        dropout = Dropout(self.recipe.dropout, generator)
        words = self.parser.encoder(ids, is_word, dropout=dropout).output
        arc_loss = _cross_entropy(self.parser.arc_scorer(words, is_word), heads)
        tag_loss = _cross_entropy(self.tagger(words), tags)
        relation_loss = _cross_entropy(self.labeller(words), relations)
        return arc_loss + self.recipe.label_loss_weight * (tag_loss + relation_loss)


def trained_parser(
    treebank: Sequence[Sentence],
    config: Config,
    vocabulary: Vocabulary,
    table: nn.Parameter,
    recipe: Recipe,
) -> Parser:
    generator = torch.Generator().manual_seed(recipe.seed)
    parser = word_parser(config, table, generator)
    sentences = [sentence for sentence in treebank if len(sentence) <= config.max_length]
    ids = [vocabulary.encode([word.form for word in sentence]) for sentence in sentences]
    for _ in train(ParsingTask(parser, sentences, ids, recipe, generator), recipe, generator):
        pass
    return parser


def _numbered(names: Iterable[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(sorted(set(names)))}


def _labels(sentence: Sentence, tags: dict[str, int], relations: dict[str, int]) -> Tensor:
    words = zip(sentence, gold_heads(sentence), strict=True)
    return torch.tensor([(head, tags[word.tag], relations[word.relation]) for word, head in words])


def _cross_entropy(scores: Tensor, labels: Tensor) -> Tensor:
    return nn.functional.cross_entropy(scores.flatten(0, 1), labels.flatten())
