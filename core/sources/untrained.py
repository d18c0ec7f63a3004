"""Models with random weights."""

import torch

from ..errors import require_whole_number
from ..model.config import Config
from ..model.embedding import random_word_table
from ..parsing.parser import Parser
from .model import Model, Provenance
from .shelf import shared_words


def untrained(config: Config, seed: int = 0) -> Model:
    """The shelf's vocabulary with every weight random, the word table too.

    With a shelf model's config and seed, all but the word table is where its training began.
    """
    require_whole_number("seed", seed, 0, 2**63 - 1)
    vocabulary, _ = shared_words()
    # Its own stream, or the table's first rows would repeat the draws of the other weights.
    table = random_word_table(vocabulary.rows, torch.Generator().manual_seed(seed ^ 0x5EED0000))
    parser = Parser(config, table, torch.Generator().manual_seed(seed))
    return Model(parser.requires_grad_(False), vocabulary, Provenance(seed))
