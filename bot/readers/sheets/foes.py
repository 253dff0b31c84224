"""Reads a list of foes, as in `thug x3, boss` and `goblin x7, AC 6, HD 1-1, ML 7`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from bot.readers.sheets.typed_combat import is_part, parts_start
from rules.characters.combat import MAX_NAME
from rules.characters.sheets import Character
from rules.errors import Refusal
from rules.fight.fights import MAX_COMBATANTS
from rules.text import folded, one_line, plain_signs

MAX_LENGTH = 1000
_HOW = "List them as in thug x3, boss or as in goblin x7, AC 6, HD 1-1, ML 7."
# A comma or a semicolon that is not inside brackets.
_SEPARATOR = re.compile(r"[,;](?![^(\[]*[)\]])")
# Matches "thug x3", "thug (x3)", "3x thug" and "3 thugs".
_SEVERAL = re.compile(
    r"""
      (?P<name>.+?) (?: \s \(? x | \s? \(? [×*] ) \s? (?P<count>[0-9]+) \)?
    | (?P<count_first>[0-9]+) \s? [x×*]? \s (?P<name_last>.+)
    """,
    re.VERBOSE | re.IGNORECASE,
)
# A name has a letter, and nothing that would end it in a line or be meant as dice or a count.
_NO_NAME = re.compile(r"^[\W\d_]*$|[:#×*]|(?:\b|[0-9])d[0-9]|\bx ?-?[0-9]|\sx$", re.IGNORECASE)


@dataclass(frozen=True)
class Foes:
    """Some copies of one foe. `numbers` are the labelled ones that were typed after its name."""

    name: str
    count: int = 1
    numbers: str = ""

    def __str__(self) -> str:
        return ", ".join(filter(None, (f"{self.name} x{self.count}", self.numbers)))


def read_foes(typed: str) -> list[Foes]:
    """Each name with its count, and with the labelled numbers that follow it."""
    groups: list[list[str]] = []
    for piece in filter(None, map(one_line, _SEPARATOR.split(plain_signs(typed)))):
        if not is_part(piece):
            start = parts_start(piece)
            groups.append([piece[:start].strip(" :"), piece[start:]])
        elif groups:
            groups[-1].append(piece)
        else:
            raise Refusal(f"Whose is “{piece}”? A name comes first. {_HOW}")
    if not groups:
        raise Refusal(f"I found no foes in that. {_HOW}")
    return [_counted(name, ", ".join(filter(None, parts))) for name, *parts in groups]


def _counted(typed: str, numbers: str) -> Foes:
    name, count = typed, 1
    if found := _SEVERAL.fullmatch(typed):
        name = found["name"] or found["name_last"]
        count = int(found["count"] or found["count_first"])
    if _NO_NAME.search(name):
        raise Refusal(f"I can't read “{typed}” as a name and a count. {_HOW}")
    if len(name) > MAX_NAME - 4:
        raise Refusal(f"A foe's name can be {MAX_NAME - 4} characters long. Shorten “{name}”.")
    if not 1 <= count <= MAX_COMBATANTS:
        raise Refusal(f"A fight holds 1 to {MAX_COMBATANTS}, so “{typed}” needs another count.")
    return Foes(name[0].upper() + name[1:], count, numbers)


def sheet_named(name: str, sheets: Sequence[Character]) -> Character | None:
    """The sheet with this name, which may have been typed in the plural."""
    wanted = folded(name)
    spellings = (wanted, wanted.removesuffix("s"), wanted.removesuffix("es"))
    return next((x for each in spellings for x in sheets if folded(x.name) == each), None)


def sheet_near(name: str, sheets: Sequence[Character]) -> Character | None:
    """The sheet that this name may be a slip for, or a part of."""
    wanted, known = folded(name), {folded(x.name): x for x in sheets}
    near = get_close_matches(wanted, known, 1, cutoff=0.75)
    near += [x for x in known if f" {wanted}" in f" {x}"]
    return known[near[0]] if near else None
