"""The shape of everything that is stored as JSON. `python -m tests.stored_types` pins it afresh.

Read the pin's diff before committing it. A new field with a default is safe, and so is a new enum
value. Any other change needs a migration that rewrites what is stored.
"""

import dataclasses
import typing
from enum import Enum
from operator import itemgetter
from pathlib import Path
from types import NoneType, UnionType

from pydantic_core import to_json

import cogs  # noqa: F401  (Each feature registers its scenes as it is imported.)
from bot.models.entries import Kind
from bot.play.old_school.stored import RolledThrow
from bot.play.rolls.subjects import Words
from bot.play.tables.rolling import TableRoll
from bot.play.traveller.rolled_check import RolledCheck
from bot.store.characters import SHEET_KINDS, StoredSheet
from bot.store.scenes import KINDS
from rules.dice import Thrown
from rules.dungeon.clock import Clock
from rules.dungeon.encounters import Met
from rules.random_tables.table import Outline
from rules.settings import Settings

DATA = Path(__file__).parent / "data"
PIN = DATA / "stored-types.txt"


def columns():
    """Each place that holds JSON, and the type that it holds."""

    return {
        "channels.clock": Clock,
        "snapshots.clock": Clock,
        "channels.settings": Settings,
        **{
            f"scenes.scene[{name}]": kind for kind, name in sorted(KINDS.items(), key=itemgetter(1))
        },
        "characters.sheet": StoredSheet,
        **{f"characters.sheet[{name}]": kind for name, kind in SHEET_KINDS.items()},
        "log.kind": Kind,
        "log.again[check]": RolledCheck,
        "log.again[attack]": RolledThrow,
        "log.again[throw]": RolledThrow,
        "log.again[roll]": str,
        "log.again[table]": TableRoll,
        "log.again[note]": Words,
        "log.again[damage]": int,
        "log.again[encounter]": Met,
        "log.thrown": Thrown,
        "random_tables.outline": Outline,
    }


def classes(hints):
    """The dataclasses and enums that these types are made of, in the order of their names."""
    found, waiting = set(), list(hints)
    while waiting:
        hint = waiting.pop()
        if not isinstance(hint, type):
            waiting += typing.get_args(hint)
        elif hint not in found and (dataclasses.is_dataclass(hint) or issubclass(hint, Enum)):
            found.add(hint)
            if dataclasses.is_dataclass(hint):
                field_hints = typing.get_type_hints(hint)
                waiting += [field_hints[field.name] for field in dataclasses.fields(hint)]
    return sorted(found, key=lambda each: (each.__name__, each.__module__))


def describe(places):
    """A line for each place, for each field with its type and default, and for each enum."""
    lines = [f"{place}: {_name(hint)}" for place, hint in places.items()]
    for each in classes(places.values()):
        if issubclass(each, Enum):
            lines.append(f"{each.__name__} is {' | '.join(_json(member) for member in each)}")
            continue
        hints = typing.get_type_hints(each)
        lines += [
            f"{each.__name__}.{field.name}: {_name(hints[field.name])}{_default(field)}"
            for field in dataclasses.fields(each)
        ]
    return "".join(f"{line}\n" for line in lines)


def _name(hint):
    origin, parts = typing.get_origin(hint), [_name(part) for part in typing.get_args(hint)]
    if origin in (UnionType, typing.Union):
        return " | ".join(parts)
    if origin:
        return f"{origin.__name__}[{', '.join(parts)}]"
    return {NoneType: "None", Ellipsis: "..."}.get(hint) or getattr(hint, "__name__", repr(hint))


def _default(field):
    if field.default_factory is not dataclasses.MISSING:
        return f" = {_json(field.default_factory())}"
    return "" if field.default is dataclasses.MISSING else f" = {_json(field.default)}"


def _json(value):
    return to_json(value).decode()


if __name__ == "__main__":
    PIN.write_text(describe(columns()), encoding="utf-8")
