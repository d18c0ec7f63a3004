"""What the schemas of stored files share."""

from pydantic import BaseModel, ConfigDict, ValidationError


class Schema(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


def first_fault(error: ValidationError) -> tuple[tuple[int | str, ...], str]:
    """Where it is, and what is wrong there, in words for a person."""
    fault = error.errors()[0]
    own = {
        "missing": "it is missing",
        "extra_forbidden": "there is no such field",
        "unexpected_keyword_argument": "there is no such field",
        "string_type": "it must be text in quotes",
        "string_too_short": "it is empty",
    }
    message = fault["msg"].replace("Input should", "it must").replace("String should", "it must")
    return fault["loc"], own.get(fault["type"], message.removeprefix("Value error, ").rstrip("."))
