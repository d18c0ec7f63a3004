"""The one error that the app and the terminal show to a person."""

from collections.abc import Iterable


class InputError(ValueError):
    """Bad input. The message is one plain sentence that names the cause."""


def require_whole_number(name: str, value: object, lowest: int, highest: int) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or not lowest <= value <= highest:
        raise InputError(
            f"{name} must be a whole number from {lowest:,} to {highest:,}, not {value!r}."
        )


def require_one_of(name: str, value: object, allowed: Iterable[object]) -> None:
    choices = list(allowed)
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")
