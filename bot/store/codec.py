"""Turns values into stored JSON and back. A document that does not fit its type is an error."""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

FORMAT = 4

_T = TypeVar("_T")


def dump(value: object) -> str:
    """The value as JSON, with today's format number."""
    return to_json({"format": FORMAT, "value": value}).decode()


def raw(stored: str) -> Any:
    """A stored value as plain JSON data. Migrations leave no other format than today's."""
    document = from_json(stored)
    if document["format"] != FORMAT:
        raise ValueError(f"stored format {document['format']!r} is not known")
    return document["value"]


def load(kind: type[_T], stored: str) -> _T:
    """The value that `dump` stored."""
    return build(kind, raw(stored))


def build(kind: type[_T], data: object) -> _T:
    """A value from JSON data. An unknown key is refused: it may be a field that was renamed."""
    try:
        value: _T = _adapter(kind).validate_python(data, extra="forbid")  # type: ignore[arg-type]
    except ValidationError as error:
        # Its own text quotes the data, which may be a secret, and this goes to the process log.
        places = [each["loc"] for each in error.errors()]
        raise ValueError(f"a stored {kind.__name__} is wrong at {places}") from None
    return value


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
