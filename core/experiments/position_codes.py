"""Ways to write a position as numbers, from the raw index to the sinusoids."""

import math

import numpy as np
import pandas as pd

from ..model.positions import sinusoidal_encoding
from ..model.trace import Trace
from ..tables import matrix_table

BASE = 10_000


def raw_index(length: int) -> pd.DataFrame:
    """The index added to word features of size 1, and the word's share of the sum's energy."""
    position = np.arange(length)
    return pd.DataFrame({"code": position, "word_share": 1 / (1 + position**2)})


def fractions(length: int) -> pd.Series:
    return pd.Series(np.arange(length) / length)


def sinusoids(length: int, d_model: int, base: float = BASE) -> pd.DataFrame:
    return matrix_table(sinusoidal_encoding(length, d_model, base).double())


def by_offset(length: int, d_model: int) -> pd.DataFrame:
    """How two positions' sinusoids compare. Only the offset between them matters."""
    table = sinusoidal_encoding(length, d_model).double()
    distance, dot = (table - table[0]).norm(dim=-1), table @ table[0]
    return pd.DataFrame({"distance": distance.numpy(), "dot_product": dot.numpy()})


def wavelengths(d_model: int, base: float) -> pd.DataFrame:
    """For each i below d_model. Only those below d_model / 2 have columns in the table."""
    i = np.arange(d_model)
    wavelength = 2 * math.pi * float(base) ** (2 * i / d_model)
    return pd.DataFrame({"wavelength": wavelength, "in_table": 2 * i < d_model})


def word_plus_position(trace: Trace) -> dict[str, pd.DataFrame]:
    return {
        "embedding": matrix_table(trace.embeddings[0]),
        "position": matrix_table(trace.positions),
        "sum": matrix_table(trace.embeddings[0] + trace.positions),
    }
