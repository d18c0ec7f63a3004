"""A translation, with the attention between its two sentences."""

from dataclasses import replace

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from ....errors import InputError
from ....model.config import MAX_TOKENS
from ....model.trace import Trace
from ....plot.words import shorten
from ....sources.designs import Guess
from ....sources.library_attention import attend
from ....sources.model import Model
from ....stage import Change, Choice, Menu, Numbers, Part, Scene, Stage, options, settings
from ....stage.caching import weakly_cached
from ....stage.markdown import literal
from ....tables import all_weights, matrix_table
from ....text.pieces import mean_of_pieces
from ..heads import shown_heads
from .figure import translation_figure

LANGUAGE = options("language", "Into", {"german": "German", "french": "French"})
_EXAMPLES = {
    "Turn off the lights.": "german",
    "She bought the red book.": "french",
    "They sat on the bank of the river.": "german",
}


def _translation(model: Model, prompt: str) -> tuple[str, Trace]:
    target = model.generate(prompt, max_tokens=MAX_TOKENS - 20).strip()
    if not any(map(str.isalnum, target)):
        raise InputError("The model wrote no words for this text. Try an English sentence.")
    return target, model.trace(prompt, target=target)


_cached_translation = weakly_cached(_translation, 2)


def _translate(stage: Stage, choice: Choice) -> None:
    language = LANGUAGE.shown(stage.bar.buttons(LANGUAGE))
    changes = {
        text: Change({settings.TEXT: text, LANGUAGE: into}) for text, into in _EXAMPLES.items()
    }
    stage.bar.add(Menu("Try", "try_translation", changes))
    choice.model.words(choice.text)  # the request alone must not pass for a sentence
    request = f"translate English to {language}: "
    target, trace = _cached_translation(choice.model, request + choice.text.strip())
    assert trace.decoder
    read, wrote = (
        replace(choice, text=text, tokens="words", special="hidden").token_view
        for text in (request + choice.text.strip(), target)
    )
    skipped = len(choice.model.words(request))
    typed = [index for index, token in enumerate(read.tokens) if (token.word or 0) >= skipped]
    source_pieces, target_pieces = read.members[typed], wrote.members
    source, words = (
        [shorten(read.tokens[index].text) for index in typed],
        [shorten(token.text) for token in wrote.tokens],
    )

    layers = trace.decoder.layers
    (own, across, back), heads = shown_heads(
        stage,
        choice,
        all_weights(trace),
        torch.cat([layer.cross_attention.weights for layer in layers if layer.cross_attention]),
        torch.cat([layer.attention.weights for layer in layers]),
    )
    cross = _by_word(across, target_pieces, source_pieces)
    # The decoder's row for a token is the step that writes it, and reads the token before.
    decoder = _by_word(back.roll(-1, dims=-1).tril(-1), target_pieces, target_pieces)
    encoder = _by_word(own, source_pieces, source_pieces)
    masked = decoder.where(np.tri(len(decoder), dtype=bool))
    stage.chart(translation_figure(stage.palette, encoder, cross, masked, source, words, heads))

    stage.takeaway(
        "By cross-attention: each word that it writes looks back at your sentence.",
        f"The model wrote: {literal(target[:200])}",
    )
    stage.numbers = lambda: Numbers(
        {
            "cross": cross.set_axis(words).set_axis(source, axis="columns"),
            "encoder": encoder,
            "decoder": decoder,
        }
    )
    stage.method(
        r"\mathrm{softmax}(@Q{Q_{\text{translation}}}\,@K{K_{\text{sentence}}}^\top)\, "
        r"@V{V_{\text{sentence}}}",
        f"The model reads *{request}* and your sentence once. It then writes its likeliest token "
        "again and again. A row is the step that writes that word.\n\nPieces are merged into "
        "words. The weight on the request and on the start and end tokens is left out, and each "
        "row is scaled to sum to 1 again. The translation is the model's own, and may be wrong.",
    )


def _by_word(weights: Tensor, queries: Tensor, keys: Tensor) -> pd.DataFrame:
    merged = mean_of_pieces(weights, queries) @ keys.mT
    return matrix_table(merged / merged.sum(dim=-1, keepdim=True).clamp(min=1e-30))


SCENE = Scene(
    "translate",
    "Translate",
    "How does it translate?",
    _translate,
    [attend],
    shows="Cross-attention from a translation to its source, between both self-attentions",
    place=3,
    part=Part.ATTENTION,
    settings=[LANGUAGE, settings.AVERAGED],
    guess=Guess.TRANSLATION,
    attention_suffices=True,
    uses_layer=True,
    uses_head=True,
)
