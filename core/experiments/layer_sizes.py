"""How many parameters does a layer hold, and where?"""

from functools import lru_cache

import pandas as pd
import torch

from ..model.config import Config
from ..model.layer import EncoderLayer
from ..model.positions import Positions

PAPER = Config(d_model=512, heads=8, d_ff=2048, layers=1)  # one layer of Vaswani's base model


@lru_cache(maxsize=128)
def layer_parameters(config: Config) -> pd.DataFrame:
    """Counted on a real layer: a row for each tensor, with its part, name, kind and count."""
    with torch.device("meta"):  # shapes without memory
        layer = EncoderLayer(config, torch.Generator())
    rows = []
    for path, parameter in layer.named_parameters():
        steps = path.split(".")  # such as attention.w_q.weight
        rows.append((steps[0], steps[-2], steps[-1], parameter.numel()))
    return pd.DataFrame(rows, columns=["part", "name", "kind", "count"])


@lru_cache(maxsize=8)
def position_parameters(config: Config) -> int:
    return sum(table.numel() for table in Positions(config, torch.Generator()).parameters())


def part_sizes(config: Config) -> dict[str, int]:
    counts = layer_parameters(config).groupby("part", sort=False)["count"].sum()
    return {str(part): int(count) for part, count in counts.items()}


def attention_sizes(config: Config) -> dict[str, int]:
    rows = layer_parameters(config).to_numpy().tolist()
    attention = {(name, kind): count for part, name, kind, count in rows if part == "attention"}
    qkv = sum(attention[name, "weight"] for name in ("w_q", "w_k", "w_v"))
    return {
        "qkv_per_head": qkv // config.heads,
        "qkv": qkv,
        "output_projection": attention["w_o", "weight"],
        "total": qkv + attention["w_o", "weight"],
        "total_with_bias": sum(attention.values()),
    }
