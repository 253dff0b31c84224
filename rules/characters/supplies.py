"""What a character counts: torches, oil, rations, ammunition and anything else."""

import re
from dataclasses import dataclass
from enum import Enum

from rules.characters.skills import key
from rules.errors import Refusal
from rules.text import minus

MAX_SUPPLIES = 30
MAX_COUNT = 999_999_999
MAX_SUPPLY_NAME = 40
LOW = 3


class Staple(Enum):
    """A supply that the bot itself spends. Its value is its name on a sheet."""

    TORCHES = "torches"
    OIL = "flasks of oil"
    RATIONS = "rations"
    ARROWS = "arrows"
    BOLTS = "bolts"

    def counted(self, count: int) -> str:
        """As in "no torches", "1 torch" and "3 flasks of oil"."""
        one = re.sub(r"e?s\b", "", self.value)
        return (
            f"1 {one}" if count == 1 else f"{count:,} {self.value}" if count else f"no {self.value}"
        )


_STAPLES = {
    Staple.TORCHES: "torche?s?",
    Staple.OIL: "((flask|pint)s?(of)?)?(lamp|lantern)?oils?(1?(flask|pint)s?)?",
    Staple.RATIONS: "(days?(of)?)?(iron|standard|trail)?rations?(iron|standard)?(days?)?",
    Staple.ARROWS: "arrows?",
    Staple.BOLTS: "(crossbow)?(bolt|quarrel)s?",
}


def staple(name: str) -> Staple | None:
    """The staple that a name stands for, however a sheet spells it."""
    return next((x for x, spelt in _STAPLES.items() if re.fullmatch(spelt, key(name))), None)


def _identity(name: str) -> Staple | str:
    stems = (re.sub("(?<=..)(e?s|e)$", "", key(x)) for x in name.casefold().split(" of "))
    return staple(name) or "of".join(stems)


@dataclass(frozen=True)
class Supply:
    """Something on a sheet, and how many of it there are."""

    name: str
    count: int

    def __post_init__(self) -> None:
        if not key(self.name) or len(self.name) > MAX_SUPPLY_NAME:
            raise Refusal(
                f"A supply's name needs a letter, and {MAX_SUPPLY_NAME} characters at most."
            )
        if not 0 <= self.count <= MAX_COUNT:
            raise Refusal(
                f"The count of {self.name} cannot be {minus(self.count)}: "
                f"it runs from 0 to {MAX_COUNT:,}."
            )


Pack = tuple[Supply, ...]


def count_of(pack: Pack, name: str) -> int | None:
    """How many of a thing there are; None if it is not counted."""
    return next((x.count for x in pack if _identity(x.name) == _identity(name)), None)


def with_count(pack: Pack, name: str, count: int) -> Pack:
    """The pack with a count set. What is counted already keeps its name and its place."""
    if count_of(pack, name) is not None:
        return tuple(
            Supply(x.name, count) if _identity(x.name) == _identity(name) else x for x in pack
        )
    if len(pack) >= MAX_SUPPLIES:
        raise Refusal(f"A sheet counts {MAX_SUPPLIES} supplies at most.")
    known = staple(name)
    return (*pack, Supply(known.value if known else name, count))


def with_more(pack: Pack, name: str, more: int) -> Pack:
    """The pack with some of a thing added, or taken away."""
    had = count_of(pack, name) or 0
    if had + more < 0:
        raise Refusal(f"The count of {name} is {had:,}, so it cannot go down by {-more:,}.")
    return with_count(pack, name, had + more)


@dataclass(frozen=True)
class Spent:
    """One of a staple that a change to the clock took from a character."""

    character_id: int
    staple: Staple
