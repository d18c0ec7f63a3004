"""Does a word's output depend on where the word stands?"""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from ..model.config import NO_INTERVENTION, Intervention
from ..sources.model import Model
from ..tables import matrix_table


@dataclass(frozen=True)
class Reversal:
    forwards: pd.DataFrame  # (token, d_model)
    backwards: pd.DataFrame  # the same, for the words in reverse order
    moved: pd.Series  # for each word, in forward order: the distance between its two outputs


def reverse(
    model: Model, words: Sequence[str], intervention: Intervention = NO_INTERVENTION
) -> Reversal:
    forwards, backwards = model.word_vectors([words, words[::-1]], intervention)[-1]
    moved = (forwards - backwards.flip(0)).norm(dim=-1)
    return Reversal(matrix_table(forwards), matrix_table(backwards), pd.Series(moved.numpy()))
