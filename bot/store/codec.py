"""Values as stored JSON, which always carries its format number."""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

FORMAT = 1

_T = TypeVar("_T")


def dump(value: object) -> str:
    return to_json({"format": FORMAT, "value": value}).decode()


def raw(stored: str) -> Any:
    """The value as plain JSON data."""
    document = from_json(stored)
    if document["format"] != FORMAT:
        raise ValueError(f"stored format {document['format']!r} is not known")
    return document["value"]


def load(kind: type[_T], stored: str) -> _T:
    return build(kind, raw(stored))


def build(kind: type[_T], data: object) -> _T:
    try:
        value: _T = _adapter(kind).validate_python(data)  # type: ignore[arg-type]
    except ValidationError as error:
        # Its own text quotes the data, which may be a secret, and this goes to the process log.
        places = [each["loc"] for each in error.errors()]
        raise ValueError(f"a stored {kind.__name__} is wrong at {places}") from None
    return value


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
