"""The two lines under the sentence box: which model this is, and what it makes of the words."""

from contextlib import suppress

from ..errors import InputError
from ..plot.words import UNKNOWN_MARK, shorten
from .choice import Choice
from .markdown import literal
from .needs import Needs
from .stage import Stage

_MOST_UNKNOWN_NAMED = 3


def describe_origin(stage: Stage, needs: Needs) -> None:
    """Says where the numbers come from, on the screen and for an export."""
    choice = stage.choice
    if stage.model_line:  # the scene makes its own models
        stage.provenance = ". ".join(map(str.strip, stage.model_line.split("\n")))
    else:
        record, note = _record_and_note(stage, needs)
        stage.model_line, stage.provenance = f"{record}  \n{note}", stage.source or record
    stage.sentence = choice.text if needs.uses_text and not stage.source else ""
    parts = [f"layer {choice.layer}"] * needs.uses_layer + [f"head {choice.head}"] * needs.uses_head
    chosen = stage.bar.chosen + stage.side.chosen
    stage.selection = "; ".join(parts + [f"{setting.label}: {value}" for setting, value in chosen])


def _record_and_note(stage: Stage, needs: Needs) -> tuple[str, str]:
    """It never raises: the scene meets the same errors, and they are shown there."""
    choice = stage.choice
    provenance, note = "not loaded", "Nothing has been read."
    if stage.source:
        note = f"**The choice of model has no effect here.** {stage.source}"
    elif not needs.uses_text:
        note = "This scene does not use the sentence."
    with suppress(InputError):
        provenance = str(choice.model.provenance)
        if needs.uses_text and not stage.source:
            note = _note_on_words(choice, needs)
    return f"**{choice.name}**, {provenance}", note


def _note_on_words(choice: Choice, needs: Needs) -> str:
    pieces, _ = choice.model.read(choice.text)
    unknown = list(dict.fromkeys(piece.text for piece in pieces if not piece.is_known))
    named = ", ".join(literal(shorten(word)) for word in unknown[:_MOST_UNKNOWN_NAMED])
    if len(unknown) > _MOST_UNKNOWN_NAMED:
        named += f" and {len(unknown) - _MOST_UNKNOWN_NAMED} more"
    if choice.model.tokenizer.splits_words:
        return f"{UNKNOWN_MARK} Unknown: {named}. " * bool(unknown) + _note_on_pieces(choice, needs)
    if not unknown:
        return "Every word is in the vocabulary."
    known = "the words of its own data" if choice.model.provenance.outcome else "English words"
    return (
        f"{UNKNOWN_MARK} Unknown, so read by ending and shape: {named}. "
        f"The model knows {known} only."
    )


def _note_on_pieces(choice: Choice, needs: Needs) -> str:
    if choice.special != "hidden":
        return "It reads word pieces, between two special tokens."
    share = choice.read().hidden_share if needs.uses_head else None
    note = "Special tokens are hidden, and rows are renormalised to sum to 1."
    if share is not None:
        note += f" Unmasked, they take {share.min():.0%} to {share.max():.0%} of this head's rows."
    return note
