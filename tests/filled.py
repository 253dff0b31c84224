"""Builds a stored value from its type hints, with every text and every user id filled in."""

from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from types import NoneType, UnionType
from typing import Union, get_args, get_origin, get_type_hints

MARK = "xyzzy"
# An id is taken for a user's unless its name says that it is one of these things'.
_THINGS = (
    *("call", "chain", "channel", "character", "check", "contest", "guild", "interaction"),
    *("application", "upload", "job", "next", "parent", "scene", "table", "attempt"),
)


def is_user_id(name):
    """Whether a field or a column of this name holds the id of a user, or of several."""
    *words, last = name.split("_")
    return bool(words) and last in ("id", "ids") and words[-1] not in _THINGS


@dataclass(frozen=True)
class Filler:
    """Each text is `MARK` and its field's path. `variant` picks among flags, enums and unions."""

    user_id: int
    variant: int

    def build(self, hint, path=""):
        origin, arguments = get_origin(hint), get_args(hint)
        if origin in (Union, UnionType):
            return self.build(self._pick([x for x in arguments if x is not NoneType]), path)
        if origin is tuple and ... not in arguments:
            return tuple(self.build(x, path) for x in arguments)
        if origin in (tuple, list, frozenset):
            return origin([self.build(arguments[0], path)])
        if origin is dict:
            return {self.build(arguments[0], path): self.build(arguments[1], path)}
        if is_dataclass(hint):
            hints = get_type_hints(hint)
            names = [x.name for x in fields(hint) if x.init]
            return hint(**{x: self.build(hints[x], f"{path}.{x}") for x in names})
        if issubclass(hint, Enum):
            return self._pick(list(hint))
        if hint is int and is_user_id(path.rpartition(".")[2]):
            return self.user_id
        if path.endswith(".sides"):
            return 6
        return {str: f"{MARK}{path}", bool: self._pick([False, True]), int: 1}[hint]

    def _pick(self, choices):
        return choices[self.variant % len(choices)]


def leaves(value, path=""):
    """Each plain value inside `value`, with its field's path."""
    if is_dataclass(value):
        for field in fields(value):
            yield from leaves(getattr(value, field.name), f"{path}.{field.name}")
    elif isinstance(value, dict):
        yield from leaves(tuple(value.items()), path)
    elif isinstance(value, tuple | list | frozenset):
        for each in value:
            yield from leaves(each, path)
    else:
        yield path, value
