"""Reads a BERT folder, as the model hub lays it out, into our own encoder."""

import hashlib
import re
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from tokenizers import BertWordPieceTokenizer, Tokenizer
from torch import Tensor

from ..errors import InputError
from ..model.config import Config
from ..model.embedding import PieceEmbedding
from ..model.encoder import Encoder
from .shelf_files import read_json_object

CONFIG, WEIGHTS = "config.json", "model.safetensors"
TOKENIZER, VOCABULARY, TOKENIZER_CONFIG = "tokenizer.json", "vocab.txt", "tokenizer_config.json"
_REQUIRED = {"hidden_act": "gelu", "position_embedding_type": "absolute", "is_decoder": False}
# From their names for the weights to ours, applied in this order.
_RENAMINGS = {
    r"^bert\.": "",
    r"LayerNorm\.(gamma|weight)": "LayerNorm.gain",
    r"LayerNorm\.beta": "LayerNorm.bias",
    r"^embeddings\.word_embeddings\.weight": "embedding.pieces",
    r"^embeddings\.token_type_embeddings\.weight": "embedding.token_types",
    r"^embeddings\.position_embeddings\.weight": "positions.table",
    r"^embeddings\.LayerNorm": "input_norm",
    r"^encoder\.layer\.": "layers.",
    r"attention\.self\.(q|k|v)\w+": r"attention.w_\1",
    r"attention\.output\.dense": "attention.w_o",
    r"attention\.output\.LayerNorm": "attention_norm",
    r"intermediate\.dense": "feed_forward.w_1",
    r"output\.dense": "feed_forward.w_2",
    r"output\.LayerNorm": "feed_forward_norm",
}


def read_config(folder: Path, name: str) -> Config:
    stored = _read_json(folder / CONFIG, name)
    if (kind := stored.get("model_type")) != "bert":
        raise InputError(
            f"{name} has the architecture {kind or 'unknown'}. Only BERT models load here."
        )
    for key, wanted in _REQUIRED.items():
        if stored.get(key, wanted) != wanted:
            raise InputError(
                f"{name} has {key} {stored[key]}. Only BERT's own, {wanted}, loads here."
            )
    try:
        return Config(
            d_model=stored["hidden_size"],
            heads=stored["num_attention_heads"],
            layers=stored["num_hidden_layers"],
            d_ff=stored["intermediate_size"],
            max_length=stored["max_position_embeddings"],
            positions="learned",
            activation="gelu",
            input_norm=True,
            norm_eps=stored.get("layer_norm_eps", 1e-12),
        )
    except KeyError as missing:
        raise InputError(f"The {CONFIG} of {name} has no {missing}.") from missing


def read_encoder(folder: Path, name: str) -> Encoder:
    config = read_config(folder, name)
    try:
        weights = {_our_name(key): value for key, value in load_file(folder / WEIGHTS).items()}
    except (OSError, SafetensorError) as error:
        raise _damaged(WEIGHTS, name) from error
    try:
        pieces, types = len(weights["embedding.pieces"]), len(weights["embedding.token_types"])
        with torch.device("meta"):  # no memory, and no time spent on a random start
            encoder = Encoder(
                config, PieceEmbedding(pieces, types, config.d_model), torch.Generator()
            )
        encoder.load_state_dict({k: weights[k].float() for k in encoder.state_dict()}, assign=True)
    except (KeyError, RuntimeError) as error:
        raise InputError(f"The {WEIGHTS} of {name} does not fit its {CONFIG}.") from error
    return encoder.requires_grad_(False)


def read_tokenizer(folder: Path, name: str, rows: int) -> Tokenizer:
    """`rows` is the size of the model's table of pieces."""
    try:
        if (folder / TOKENIZER).exists():
            tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        else:
            has_settings = (folder / TOKENIZER_CONFIG).exists()
            settings = _read_json(folder / TOKENIZER_CONFIG, name) if has_settings else {}
            older = BertWordPieceTokenizer(
                str(folder / VOCABULARY), lowercase=settings.get("do_lower_case", True)
            )
            tokenizer = Tokenizer.from_str(older.to_str())
    except Exception as error:  # the tokenizers library raises nothing narrower
        raise _damaged(TOKENIZER, name) from error
    if tokenizer.get_vocab_size() > rows:
        raise InputError(f"The tokenizer of {name} has more pieces than its {WEIGHTS}.")
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def fingerprint(encoder: Encoder) -> str:
    """Tells one set of weights from another, under any name, without reading them all."""
    samples: list[Tensor] = [tensor.flatten()[:64] for tensor in encoder.state_dict().values()]
    return hashlib.sha256(torch.cat(samples).numpy().tobytes()).hexdigest()[:16]


def _our_name(name: str) -> str:
    for theirs, ours in _RENAMINGS.items():
        name = re.sub(theirs, ours, name)
    return name


def _read_json(path: Path, name: str) -> dict[str, Any]:
    return read_json_object(path, _damaged(path.name, name))


def _damaged(file: str, name: str) -> InputError:
    return InputError(f"The {file} of {name} is missing or damaged.")
