"""Tensors as tidy tables. Tables are for people, so they count from 1."""

from collections.abc import Iterable, Sequence
from typing import TextIO

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from .model.trace import Trace

ROOT = "(root)"  # the tokenizer splits brackets off, so no word is spelled like this


def all_weights(trace: Trace) -> Tensor:
    """(layer, head, query, key)"""
    return torch.stack([layer.attention.weights[0] for layer in trace.layers])


def as_tensor(table: pd.DataFrame) -> Tensor:
    return torch.tensor(table.to_numpy(dtype=float).copy())


def matrix_table(
    matrix: Tensor, rows: Iterable[str] | None = None, columns: Iterable[str] | None = None
) -> pd.DataFrame:
    """A matrix as it stands, with words for its rows and columns where it has them."""
    index, names = (None if words is None else list(words) for words in (rows, columns))
    return pd.DataFrame(matrix.numpy(), index=index, columns=names)


def weights_table(words: Sequence[str], weights: Tensor) -> pd.DataFrame:
    """One row for each cell of a (query, key) matrix."""
    query, key = np.indices(weights.shape).reshape(2, -1)
    spelling = np.array(words, dtype=object)
    return pd.DataFrame(
        {
            "query_index": query + 1,
            "query": spelling[query],
            "key_index": key + 1,
            "key": spelling[key],
            "weight": weights.flatten().numpy(),
        }
    )


def attention_table(trace: Trace) -> pd.DataFrame:
    """One row for each weight of each head of each layer."""
    heads = {
        (layer, head): weights_table(trace.tokens, weights)
        for layer, layer_weights in enumerate(all_weights(trace), start=1)
        for head, weights in enumerate(layer_weights, start=1)
    }
    return pd.concat(heads, names=["layer", "head"]).droplevel(-1).reset_index()


def parse_table(words: Sequence[str], probabilities: Tensor) -> pd.DataFrame:
    """As CoNLL-U counts: the word that points at itself has head 0, the root."""
    names = ["word_index", "word", "head_index", "head", "probability"]
    table = weights_table(words, probabilities).set_axis(names, axis="columns")
    is_root = table["word_index"] == table["head_index"]
    table.loc[is_root, "head_index"] = 0
    table.loc[is_root, "head"] = ROOT
    return table.sort_values(["word_index", "head_index"], ignore_index=True)


def write_csv(table: pd.DataFrame, file: TextIO) -> None:
    """A word that a spreadsheet would run as a formula gets an apostrophe in front."""
    safe = table.copy()
    for column in table.select_dtypes(exclude="number"):
        safe[column] = table[column].str.replace(r"^([=+@-].)", r"'\1", regex=True)
    safe.to_csv(file, index=False, lineterminator="\n")
