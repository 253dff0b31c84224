"""Turns values into stored JSON and back. A document that does not fit its type is an error."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from bot.models.sheets import StoredSheet

FORMAT = 3

_T = TypeVar("_T")


def _from_format_1(kind: type | None, data: Any) -> Any:
    """Format 2 says which kind of sheet it holds. All its other new fields have defaults."""
    if kind is StoredSheet:
        return {"kind": "thief" if "level" in data else "traveller", "fields": data}
    return data


def _unchanged(_kind: type | None, data: Any) -> Any:
    """The step to a format whose new fields all have defaults."""
    return data


# Each step turns the data of the format that is its key into that of the next.
UPGRADES: dict[int, Callable[[type | None, Any], Any]] = {1: _from_format_1, 2: _unchanged}


def dump(value: object) -> str:
    """The value as JSON, with today's format number."""
    return to_json({"format": FORMAT, "value": value}).decode()


def raw(stored: str, kind: type | None = None) -> Any:
    """A stored `kind` as plain JSON data, upgraded to today's format."""
    document = from_json(stored)
    if document["format"] not in (*UPGRADES, FORMAT):
        raise ValueError(f"stored format {document['format']!r} is not known")
    data = document["value"]
    for older in range(document["format"], FORMAT):
        data = UPGRADES[older](kind, data)
    return data


def load(kind: type[_T], stored: str) -> _T:
    """The value that `dump` stored, in this format or an earlier one."""
    return build(kind, raw(stored, kind))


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
