"""A model that writes, one token at a time."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

import pandas as pd
from torch import Tensor

from ....model.config import MAX_TOKENS
from ....plot.parts import percent
from ....sources import sampling
from ....sources.designs import Guess
from ....stage import (
    Button,
    Change,
    Choice,
    Numbers,
    Part,
    Scene,
    Setting,
    Stage,
    options,
    settings,
)
from ....stage.guesses import next_logits, top_tokens
from ....stage.markdown import literal
from ....stage.reading import Reading
from ....tables import all_weights, matrix_table
from ..guess_figure import guess_figure
from ..heads import pick_muted, shown_heads
from .figure import layers_figure

if TYPE_CHECKING:
    from ....sources.library_model import LibraryModel

NEXT_VIEW = options("next_view", "Show", {"bars": "the guess", "layers": "layer by layer"})
TEMPERATURE = Setting("temperature", "Temperature", 1, (0, 0.5, 1, 1.5))
TOP_K = Setting("top_k", "Keep the best", 0, (0, 3, 10, 50), names={0: "all"})
PLAYING = Setting(
    "playing", "Playing", 0, range(21), note="How many more tokens it writes by itself"
)
_GUESSES = 7


def _next_word(stage: Stage, choice: Choice) -> None:
    written, shown = stage[settings.WRITTEN], stage.bar.buttons(NEXT_VIEW, labelled=False)
    model, text = cast("LibraryModel", choice.model), choice.text.strip() + written
    temperature, top_k = stage.side.buttons(TEMPERATURE), stage.side.buttons(TOP_K)
    seed, muted = stage.side.whole_number(settings.SAMPLE_SEED), pick_muted(stage, choice)
    reading = replace(choice, text=text).read(muted)
    chances, whole = (
        sampling.chances(next_logits(model, text, heads), temperature, top_k)
        for heads in (muted, frozenset())
    )
    best, ids = top_tokens(model, chances, _GUESSES), model.read(text)[1].tolist()

    def taking(token: int, playing: int = 0) -> Change:
        more = model.tokenizer.added_by([token], ids)
        is_over = model.ends_text(token) or len(model.read(text)[0]) >= MAX_TOKENS - 3
        values: dict[Setting[Any], Any] = (
            {PLAYING: 0} if is_over else {settings.WRITTEN: written + more, PLAYING: playing}
        )
        return Change({settings.MODEL: choice.source, settings.WRITTEN: written, **values})

    at_random = sampling.drawn(chances, seed, len(ids) - len(model.read(choice.text.strip())[0]))
    if stage[PLAYING]:
        stage.tick = taking(at_random, stage[PLAYING] - 1)
    stage.bar.add(
        Button("Pause", "play", Change({PLAYING: 0}), primary=True)
        if stage[PLAYING]
        else Button("Play", "play", taking(at_random, 15), primary=True),
        Button("Step", "one_step", taking(at_random)),
        Button("Reset", "reset", Change({settings.WRITTEN: "", PLAYING: 0}), disabled=not written),
    )

    guesses = {name: float(chances[token]) for token, name in best.items()}
    if shown == "layers":
        _show_layers(stage, model, reading)
    else:
        (weights,), heads = shown_heads(stage, choice, all_weights(reading.trace))
        triangle = matrix_table(weights).where(reading.drawn.notna())
        before = whole[list(best)].tolist() if muted else []
        stage.chart(
            guess_figure(
                stage.palette,
                triangle,
                reading.labels,
                len(ids) - 1,
                heads,
                "Its guesses for the next token",
                guesses,
                before,
                clicks_guesses=True,
            ),
            clicks={f"guess {rank}": taking(token) for rank, token in enumerate(best, start=1)},
        )
        name = next(iter(guesses))
        so_far = (
            f"The model wrote: {literal(written[-150:])}"
            if written.strip()
            else "Click a guess to take it, or press Play."
        )
        stage.takeaway(
            "GPT is the same block with the future masked, run again and again: each pass "
            "guesses one more token.",
            f"Its best guess is “{literal(name)}” (**{percent(guesses[name])}**). {so_far}",
        )
    stage.numbers = lambda: Numbers({"guesses": pd.Series(guesses)})
    stage.method(
        r"p = \mathrm{softmax}(\text{scores} \,/\, \text{temperature})",
        "The last token's vector is scored against every token's row. Step and Play draw one at "
        "random by these chances, from the seed. A low temperature favours the best guess, and 0 "
        "always takes it. No word may look at a later one, so each new token adds one row and "
        "changes none above.\n\n*Layer by layer* reads every layer as if it were the last, at "
        "temperature 1. The lower ones were never trained for that, so it is a rough picture. "
        "What the model writes is its own, and may be false or rude.",
    )


def _show_layers(stage: Stage, model: "LibraryModel", reading: Reading) -> None:
    chances: Tensor = model.logits_by_layer(reading.trace).softmax(dim=-1)
    final = top_tokens(model, chances[-1], 3)
    leaders = [next(iter(top_tokens(model, row, 1).values())) for row in chances]
    stage.chart(
        layers_figure(
            stage.palette, matrix_table(chances[:, list(final)], None, final.values()), leaders
        )
    )
    others = [layer for layer, name in enumerate(leaders, start=1) if name != leaders[-1]]
    stage.takeaway(
        "The guess forms on the way up: each layer refines what the one below left."
        if others
        else "Here the first layer already leans to the final guess.",
        f"{literal(leaders[-1])} leads from layer {max(others, default=0) + 1} on.",
    )


SCENE = Scene(
    "next-word",
    "The next word",
    "How does this become GPT?",
    _next_word,
    [sampling.chances, sampling.drawn],
    shows="The triangle of causal attention, and the model's guesses for the next token",
    place=2,
    part=Part.ANSWER,
    settings=[
        NEXT_VIEW,
        TEMPERATURE,
        TOP_K,
        PLAYING,
        settings.WRITTEN,
        settings.SAMPLE_SEED,
        settings.AVERAGED,
        settings.MUTED,
    ],
    guess=Guess.NEXT,
    attention_suffices=True,
    uses_layer=True,
    uses_head=True,
)
