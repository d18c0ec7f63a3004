"""The sinusoid formula."""

import pandas as pd

from ....experiments.position_codes import sinusoids, wavelengths, waves
from ....model.config import MAX_TOKENS
from ....model.positions import position_angles, sinusoidal_encoding
from ....plot.parts import number
from ....stage import Choice, Numbers, Scene, Setting, Stage, settings
from .figure import formula_figure

BASE = Setting("base", "Base", 10_000, (10, 100, 10_000))
TABLE_ROWS = Setting("table_rows", "Positions", 64, (4, 16, 64, MAX_TOKENS))
_WAVES = 4


def _the_formula(stage: Stage, _: Choice) -> None:
    base = stage.bar.buttons(BASE)
    d_model = stage.side.buttons(settings.WIDTH)
    length = stage.side.buttons(TABLE_ROWS)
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


SCENE = Scene(
    "formula",
    "The formula",
    "What is in the table?",
    _the_formula,
    [position_angles, sinusoidal_encoding],
    shows="The table, its waves and their wavelengths",
    place=4,
    settings=[BASE, TABLE_ROWS, settings.WIDTH],
    source="Its numbers come from the formula below.",
)
