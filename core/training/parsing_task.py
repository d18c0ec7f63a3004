"""The shelf's task: each word's head, helped along by its part of speech and its relation."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import torch
from torch import Generator, Tensor, nn

from ..model.config import Config
from ..model.dropout import Dropout
from ..model.embedding import hide_words
from ..model.fused import fused_output
from ..model.linear import Linear
from ..parsing.batches import Packed, count_groups, gold_heads, shuffled_groups
from ..parsing.parser import Parser, word_parser
from ..parsing.treebank import Sentence
from ..vocabulary import Vocabulary
from .loop import train
from .recipe import Recipe

_IGNORED = -100  # the label that cross_entropy skips
_MOST_LABELS = 256  # rarer tags or relations are not asked for


class ParsingTask:
    def __init__(
        self,
        parser: Parser,
        sentences: Sequence[Sentence],
        inputs: Packed,  # what the parser's embedding takes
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
        self.labels = Packed(_labels(sentences, tags, relations), inputs.lengths)
        self.lengths = inputs.lengths.tolist()
        self.steps_per_epoch = count_groups(self.lengths, recipe.batch_tokens)

    def losses(self, generator: Generator) -> Iterator[Tensor]:
        for group in shuffled_groups(self.lengths, self.recipe.batch_tokens, generator):
            yield self._loss(group, generator)

    def _loss(self, group: list[int], generator: Generator) -> Tensor:
        ids, is_word = self.ids.padded(group)
        labels, _ = self.labels.padded(group)
        heads, tags, relations = labels.where(is_word[..., None], _IGNORED).unbind(-1)
        # Hiding whole words teaches the model to read endings and shape, as it must for new ones.
        hidden = torch.rand(is_word.shape, generator=generator) < self.recipe.word_dropout
        hide_words(ids, hidden)
        dropout = Dropout(self.recipe.dropout, generator)
        device = self.tagger.weight.device
        ids, is_word, heads, tags, relations = (
            t.to(device) for t in (ids, is_word, heads, tags, relations)
        )
        words = fused_output(self.parser.encoder, ids, is_word, dropout)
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
    ids = Packed.of([vocabulary.encode([word.form for word in words]) for words in sentences])
    for _ in train(ParsingTask(parser, sentences, ids, recipe, generator), recipe, generator):
        pass
    return parser


def _numbered(names: Iterable[str]) -> dict[str, int]:
    common = sorted(name for name, _ in Counter(names).most_common(_MOST_LABELS))
    return {name: number for number, name in enumerate(common)}


def _labels(
    sentences: Sequence[Sentence], tags: dict[str, int], relations: dict[str, int]
) -> Tensor:
    """(word, 3): each word's head, tag and relation."""
    labels = array("q")
    for sentence in sentences:
        for word, head in zip(sentence, gold_heads(sentence), strict=True):
            labels.extend(
                (head, tags.get(word.tag, _IGNORED), relations.get(word.relation, _IGNORED))
            )
    return torch.frombuffer(labels, dtype=torch.int64).view(-1, 3)


def _cross_entropy(scores: Tensor, labels: Tensor) -> Tensor:
    total = nn.functional.cross_entropy(scores.flatten(0, 1), labels.flatten(), reduction="sum")
    return total / (labels != _IGNORED).sum().clamp(min=1)
