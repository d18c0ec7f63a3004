"""The task for plain text: guess each masked word from the others."""

from collections.abc import Iterator

import torch
from torch import Generator, Tensor, nn

from ..model.dropout import NO_DROPOUT, Dropout
from ..model.embedding import UNKNOWN, WORD_TABLE_WIDTH
from ..model.encoder import Encoder
from ..model.fused import fused_output
from ..model.linear import Linear
from ..parsing.batches import Packed, count_groups, group_by_length, shuffled_groups
from .corpus import Corpus
from .recipe import Recipe

MASKED_SHARE = 0.15
_SCORING_ROUNDS = 3


class MaskedTask:
    def __init__(
        self, encoder: Encoder, corpus: Corpus, recipe: Recipe, generator: Generator
    ) -> None:
        self.encoder, self.corpus, self.recipe = encoder, corpus, recipe
        # Its result is compared with each word's own row of the table. It is not saved.
        self.read_out = Linear(encoder.config.d_model, WORD_TABLE_WIDTH, generator)
        self.network = nn.ModuleList([encoder, self.read_out])
        self.lengths = corpus.training.lengths.tolist()
        self.steps_per_epoch = count_groups(self.lengths, recipe.batch_tokens)

    def losses(self, generator: Generator) -> Iterator[Tensor]:
        dropout = Dropout(self.recipe.dropout, generator)
        for group in shuffled_groups(self.lengths, self.recipe.batch_tokens, generator):
            guesses = self._guesses(self.corpus.training, group, generator, dropout)
            yield nn.functional.cross_entropy(*guesses)

    @torch.no_grad()
    def held_out_score(self) -> tuple[float, float]:
        """Ours, and that of always the commonest word. An unknown word counts as wrong."""
        held_out, generator = self.corpus.held_out, torch.Generator().manual_seed(0)
        lengths = held_out.lengths.tolist()
        groups = list(group_by_length(lengths, self.recipe.batch_tokens, range(len(lengths))))
        counts = self.corpus.training.rows[:, 0].bincount(minlength=2)
        commonest = int(counts[1:].argmax()) + 1
        ours = by_rote = asked = 0
        for group in groups * _SCORING_ROUNDS:
            scores, words = self._guesses(held_out, group, generator, NO_DROPOUT)
            scores[:, UNKNOWN] = -torch.inf
            ours += int(((scores.argmax(dim=-1) == words) & (words != UNKNOWN)).sum())
            by_rote += int((words == commonest).sum())
            asked += len(words)
        return 100 * ours / asked, 100 * by_rote / asked

    def _guesses(
        self, sentences: Packed, group: list[int], generator: Generator, dropout: Dropout
    ) -> tuple[Tensor, Tensor]:
        """Scores over the vocabulary for each masked word, and the words themselves."""
        ids, is_word = sentences.padded(group)
        draws = torch.rand(is_word.shape, generator=generator).where(is_word, 1)
        masked = (draws < MASKED_SHARE) | (draws == draws.min())  # at least one
        ids, is_word, masked = (t.to(self.read_out.weight.device) for t in (ids, is_word, masked))
        words = ids[masked][:, 0].long()
        ids[masked] = UNKNOWN  # its endings and shape too, which would give it away
        output = fused_output(self.encoder, ids, is_word, dropout)[masked]
        table = self.encoder.get_parameter("embedding.table")
        return self.read_out(output) @ table[: 1 + len(self.corpus.vocabulary.words)].T, words
