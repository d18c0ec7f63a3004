"""The two lines under the sentence box: which model this is, and what it makes of the words."""

from contextlib import suppress

import core
from charts.words import UNKNOWN_MARK, shorten

from .markdown import literal
from .models import Choice
from .offered import has_pieces
from .scene import Scene
from .stage import Stage

_MOST_UNKNOWN_NAMED = 3


def model_line(scene: Scene, stage: Stage) -> str:
    """It never raises: the scene meets the same errors, and they are shown there."""
    if stage.model_line:
        return stage.model_line
    choice = stage.choice
    provenance, note = "not loaded", "Nothing has been read."
    if stage.source:
        note = f"**The choice of model has no effect here.** {stage.source}"
    elif not scene.uses_text:
        note = "This scene does not use the sentence."
    with suppress(core.InputError):
        provenance = str(choice.model.provenance)
        if scene.uses_text and not stage.source:
            note = _note_on_words(choice, scene)
    return f"**{choice.name}**, {provenance}  \n{note}"


def _note_on_words(choice: Choice, scene: Scene) -> str:
    pieces, _ = choice.model.read(choice.text)
    unknown = list(dict.fromkeys(piece.text for piece in pieces if not piece.is_known))
    named = ", ".join(literal(shorten(word)) for word in unknown[:_MOST_UNKNOWN_NAMED])
    if len(unknown) > _MOST_UNKNOWN_NAMED:
        named += f" and {len(unknown) - _MOST_UNKNOWN_NAMED} more"
    if has_pieces(choice.source):
        return f"{UNKNOWN_MARK} Unknown: {named}. " * bool(unknown) + _note_on_pieces(choice, scene)
    if not unknown:
        return "Every word is in the vocabulary."
    known = "the words of its own data" if choice.is_fixed else "English words"
    return (
        f"{UNKNOWN_MARK} Unknown, so read by ending and shape: {named}. "
        f"The model knows {known} only."
    )


def _note_on_pieces(choice: Choice, scene: Scene) -> str:
    if choice.special != "hidden":
        return "It reads word pieces, between two special tokens."
    share = choice.read().hidden_share if scene.uses_head else None
    note = "Special tokens are hidden, and rows are renormalised to sum to 1."
    if share is not None:
        note += f" Unmasked, they take {share.min():.0%} to {share.max():.0%} of this head's rows."
    return note
