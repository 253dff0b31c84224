"""Reads the name before a colon, as in `orla:`, `party:` and `guard x4:`."""

import re
from collections.abc import Sequence

from bot.readers.line.skills import skill_names
from bot.readers.line.values import MAX_GROUP, Names, Roller, Who
from rules.errors import Unreadable
from rules.text import folded
from rules.words import PARTY, singular

_MOST_COLONS = 6
# Matches "guard x4" and "4x guard".
_SEVERAL = re.compile(
    r"""
      (?P<name>.+?) \s? (?: \s x | [×*] ) \s? (?P<count>[0-9]+)
    | (?P<count_first>[0-9]+) \s? [x×*] \s (?P<name_last>.+)
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Matches "4 guards".
_COUNTED = re.compile(r"(?P<count>[2-9]|[12][0-9]) (?P<name>\D+(?:s|men))", re.IGNORECASE)
_PARTY_FIRST = re.compile(rf" *(?P<word>{PARTY.pattern})[ ,]+(?=[^ :])", re.IGNORECASE)
# What ends a side: the label's mark, or the word before the opponent.
SIDE_END = re.compile(r"#|(?<![^\s,])(?:vs\.?|versus|against)(?![^\W\d_])", re.IGNORECASE)


class UnknownName(Unreadable):
    """The name before a colon is of nobody whom the caller may roll for."""

    def __init__(self, message: str, text: str, position: int, name: str) -> None:
        super().__init__(message, text, position)
        self.name = name


def read_who(text: str, start: int, names: Names, is_opponent: bool) -> tuple[Who, int]:
    """Who the side that begins at `start` rolls for, and the position of its other words."""
    colons = [start + found.start() for found in re.finditer(":", text[start:])][:_MOST_COLONS]
    places: dict[str, list[int]] = {}
    for place, sheet in enumerate(names.characters if colons else ()):
        places.setdefault(folded(sheet.name), []).append(place)
    # A whole name comes first, since it may hold a colon, a #, "vs", "party" or "x4".
    for colon in reversed(colons):
        typed = text[start:colon].strip()
        for name, count in ((typed, 1), _name_and_count(typed)):
            if named := places.get(folded(name)):
                return _character(named, name, count, names, text, start), colon + 1
    if not colons or SIDE_END.search(text[: colons[0]], start):
        if party := _party_first(text, start, names):
            return Who(Roller.PARTY), party.end()
        return (Who(Roller.NPC) if is_opponent else Who()), start
    name, count = _name_and_count(text[start : colons[0]].strip())
    return _by_part_of_name(name, count, names, is_opponent, text, start), colons[0] + 1


def _party_first(text: str, start: int, names: Names) -> re.Match[str] | None:
    """The party needs no colon, unless one of the caller's own skills starts with that word."""
    found = _PARTY_FIRST.match(text, start)
    own = skill_names([names.active]) if found and names.active else []
    return None if found and any(_has_words(x, found["word"]) for x in own) else found


def _has_words(name: str, words: str) -> bool:
    return f" {folded(words)} " in f" {folded(name)} "


def places_of(typed: str, names: Sequence[str]) -> list[int]:
    """Which of the names `typed` is the whole of, or else some whole words of."""
    whole = [n for n, name in enumerate(names) if folded(name) == folded(typed)]
    part = whole or [n for n, name in enumerate(names) if _has_words(name, typed)]
    # "goblin 2" is one of the Goblins.
    each = (" ".join(map(singular, name.split())) for name in names)
    return part or [n for n, name in enumerate(each) if folded(name) == folded(typed)]


def _name_and_count(typed: str) -> tuple[str, int]:
    if found := _SEVERAL.fullmatch(typed):
        return found["name"] or found["name_last"], int(found["count"] or found["count_first"])
    if found := _COUNTED.fullmatch(typed):
        return singular(found["name"]), int(found["count"])
    return typed, 1


def _by_part_of_name(
    name: str, count: int, names: Names, is_opponent: bool, text: str, start: int
) -> Who:
    wanted = folded(name)
    if not wanted:
        raise _refusal("Put a name before the colon, as in orla: recon.", text, start)
    if wanted in PARTY:
        if count != 1:
            raise _refusal("The party rolls once each. Leave the number out.", text, start)
        return Who(Roller.PARTY)
    sheets = [sheet.name for sheet in names.characters]
    named = (
        places_of(name, sheets)
        or [n for n, sheet in enumerate(sheets) if f" {wanted}" in f" {folded(sheet)}"]
        or (places_of(singular(name), sheets) if count > 1 else [])
    )
    if named:
        return _character(named, name, count, names, text, start)
    # "goblins" are all the numbered copies of a foe.
    one = folded(singular(name))
    copies = sum(bool(re.fullmatch(rf"{re.escape(one)} [0-9]+", folded(x))) for x in sheets)
    if copies and (named := places_of(one, sheets)):
        return _character(named, name, copies, names, text, start)
    if is_opponent:
        return Who(Roller.NPC, name=name[:60], count=_checked(count, text, start))
    known = ", ".join(sheet.name for sheet in names.characters[:10])
    advice = f"You can roll for {known}." if known else "/character add makes one."
    problem = f"You have no character called “{name}” to roll for. {advice}"
    raise UnknownName(problem, text, _refusal(problem, text, start).position, name)


def _character(named: list[int], name: str, count: int, names: Names, text: str, start: int) -> Who:
    # A foe's own name, which comes before its numbered copies, stands for them all.
    copy = re.compile(rf"{re.escape(names.characters[named[0]].name)} [0-9]+")
    if not all(copy.fullmatch(names.characters[n].name) for n in named[1:]):
        both = " or ".join(names.characters[n].name for n in named[:5])
        raise _refusal(f"“{name}” could be {both}. Say which, or rename one.", text, start)
    return Who(Roller.CHARACTER, named[0], count=_checked(count, text, start))


def _checked(count: int, text: str, start: int) -> int:
    if not 1 <= count <= MAX_GROUP:
        raise _refusal(f"A group is 1 to {MAX_GROUP}, not {count}.", text, start)
    return count


def _refusal(message: str, text: str, start: int) -> Unreadable:
    return Unreadable(message, text, len(text) - len(text[start:].lstrip()))
