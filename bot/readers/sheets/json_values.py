"""Takes values out of an uploaded JSON document, any part of which may be of the wrong type."""

import re
from typing import Any

from rules.errors import Refusal
from rules.text import one_line

Json = dict[str, Any]

# Longer than any name that is kept, so a longer one is still refused, but quick to tidy.
_LONGEST_TEXT = 200


def as_object(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def as_objects(value: object) -> list[Json]:
    return [as_object(each) for each in value] if isinstance(value, list) else []


def as_text(value: object) -> str:
    return one_line(value[:_LONGEST_TEXT]) if isinstance(value, str) else ""


def at(holder: object, *path: str) -> object:
    """The value at a path of keys, or None."""
    for step in path:
        holder = as_object(holder).get(step)
    return holder


def is_true(value: object) -> bool:
    """Whether a flag is set, which Foundry sometimes saves as a string."""
    return value in (True, "true")


def whole(value: object) -> int | None:
    """A whole number, which Foundry sometimes saves as a string. None for anything else."""
    if not isinstance(value, int | float | str):
        return None
    match = re.fullmatch(r"([-+]?[0-9]{1,9})(?:\.0*)?", as_text(str(value)))
    return int(match[1]) if match else None


def number(holder: object, field: str, owner: str, default: int | None = None) -> int:
    """The whole number in a field. Without a `default`, a blank one is refused."""
    value = at(holder, field)
    found = default if value in (None, "") else whole(value)
    if found is None:
        raise Refusal(f"{owner[:60]} has no whole number as its {field} in that file.")
    return found
