"""Models with random weights."""

from functools import lru_cache

import torch
from torch import Tensor, nn

from ..errors import require_seed
from ..model.config import Config
from ..model.embedding import random_word_table
from ..parsing.parser import word_parser
from .model import Model, Provenance
from .shelf import shared_words
from .word_model import WordModel


def untrained(config: Config, seed: int = 0) -> Model:
    """The shelf's vocabulary with every weight random, the word table too.

    With a shelf model's config and seed, all but the word table is where its training began.
    """
    require_seed(seed)
    vocabulary, _ = shared_words()
    table = nn.Parameter(_word_table(vocabulary.rows, seed).clone())
    parser = word_parser(config, table, torch.Generator().manual_seed(seed))
    return WordModel(config.name, parser.requires_grad_(False), vocabulary, Provenance(seed))


@lru_cache(maxsize=2)  # drawing it takes longer than building the rest of a model
def _word_table(rows: int, seed: int) -> Tensor:
    # Its own stream, or the table's first rows would repeat the draws of the other weights.
    return random_word_table(rows, torch.Generator().manual_seed(seed ^ 0x5EED0000)).detach()
