"""The one error that the app and the terminal show to a person."""

from collections.abc import Iterable
from reprlib import repr as _brief


class InputError(ValueError):
    """Bad input. The message is one plain sentence that names the cause."""


def require_whole_number(name: str, value: object, lowest: int, highest: int) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or not lowest <= value <= highest:
        raise InputError(
            f"{name} must be a whole number from {lowest:,} to {highest:,}, not {_brief(value)}."
        )


def require_seed(seed: object) -> None:
    require_whole_number("seed", seed, 0, 2**63 - 1)


def require_one_of(name: str, value: object, allowed: Iterable[object]) -> None:
    choices = list(allowed)
    if value not in choices:
        raise InputError(
            f"{name} must be one of {', '.join(map(repr, choices))}, not {_brief(value)}."
        )


def require_format(version: object, newest: int) -> None:
    """For files that users keep, which open in every later release."""
    if type(version) is int and version > newest:
        raise InputError(
            f"It has format {version}, from a newer release; this one reads up to format {newest}. "
            "Update Attention Lab."
        )
    require_whole_number("format_version", version, 1, newest)
