"""The sinusoid formula, and how a position joins its word."""

import numpy as np
import pandas as pd

import core
from charts.parts import number
from charts.sinusoids import formula_figure, sum_figure
from core.experiments.position_codes import sinusoids, wavelengths, waves, word_plus_position
from core.model.encoder import Encoder
from core.model.positions import position_angles
from ui import settings, snippets
from ui.models import Choice
from ui.scene import Scene
from ui.stage import Numbers, Stage

_WAVES = 4


def _the_formula(stage: Stage, _: Choice) -> None:
    base = stage.bar.buttons(settings.BASE)
    d_model = stage.side.buttons(settings.WIDTH)
    length = stage.side.buttons(settings.TABLE_ROWS)
    table, lengths = sinusoids(length, d_model, base), wavelengths(d_model, base)
    pairs = [wave * max(1, d_model // 16) for wave in range(min(_WAVES, d_model // 2))]
    stage.chart(formula_figure(stage.palette, table, waves(length, d_model, base, pairs), lengths))

    real = lengths[lengths["in_table"]]["wavelength"]
    stage.takeaway(
        f"{d_model} dimensions make {len(real)} pairs, so i runs from **0 to {len(real) - 1}**. "
        f"The wavelengths grow from {real.iloc[0]:.2f} to **{real.iloc[-1]:,.0f}** positions. "
        f"Letting i run to {d_model - 1} would need {2 * d_model} columns and reach "
        f"{lengths['wavelength'].iloc[-1]:,.0f}."
    )
    stage.numbers = lambda: Numbers(
        {"table": table, "wavelengths": real},
        f"wavelengths = 2 * torch.pi * {base} ** (torch.arange(0, {d_model}, 2) / {d_model})\n"
        f"table = core.sinusoidal_encoding({length}, {d_model}, base={base})",
    )
    stage.method(
        rf"PE_{{pos,\,2i}} = \sin\frac{{pos}}{{{base}^{{2i/{d_model}}}}} \qquad "
        rf"PE_{{pos,\,2i+1}} = \cos\frac{{pos}}{{{base}^{{2i/{d_model}}}}} \qquad 0 \le i < "
        rf"{d_model // 2}",
        "Each i fills two columns, a sine and a cosine of one speed. The base sets how slow the "
        f"slowest pair is. The table's first corner:\n\n{_corner(table)}",
    )


def _corner(table: pd.DataFrame) -> str:
    rows = [
        f"| {position} | " + " | ".join(number(value, 6) for value in row) + " |"
        for position, row in enumerate(table.to_numpy()[:4, :4])
    ]
    return "\n".join(
        ["| pos | sin, i = 0 | cos, i = 0 | sin, i = 1 | cos, i = 1 |", "|---" * 5 + "|", *rows]
    )


def _word_plus_position(stage: Stage, choice: Choice) -> None:
    reading = choice.read()
    tables = word_plus_position(reading.trace)
    stage.chart(sum_figure(stage.palette, tables, reading.labels))
    word, position, _ = (np.linalg.norm(table, axis=1).mean() for table in tables.values())
    stage.takeaway(
        f"A word's vector has length **{word:.1f}** on average, and a position's "
        f"**{position:.1f}**. "
        + (
            "This model adds no position, so its input is the embedding alone."
            if choice.config.positions in ("none", "rotary")
            else f"They are added, not joined, so the input is still {choice.config.d_model} wide."
        )
    )
    stage.numbers = lambda: Numbers(
        {name: table.set_axis(reading.tokens) for name, table in tables.items()},
        f"{snippets.trace(choice)}\nembedding, position = trace.embeddings[0], trace.positions",
    )
    stage.method(
        r"x_{pos} = \mathrm{embedding}(\text{word}_{pos}) + PE_{pos}",
        "This sum is what the first layer reads; BERT normalises it first. Type a word twice: its "
        "two embeddings are the same, and only the positions tell them apart. Orange is positive "
        "and blue is negative.",
    )


THE_FORMULA = Scene(
    "formula",
    "The formula",
    "What is in the table?",
    _the_formula,
    [position_angles, core.sinusoidal_encoding],
    source="Its numbers come from the formula below.",
)
WORD_PLUS_POSITION = Scene(
    "word-plus-position",
    "Word + position",
    "How does a position get in?",
    _word_plus_position,
    [Encoder.embed, Encoder.forward],
)
