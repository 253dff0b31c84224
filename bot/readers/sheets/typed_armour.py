"""Finds a Traveller's armour in a sheet: each suit, what is under it, and what it is against."""

import re
from dataclasses import dataclass

from bot.readers.sheets.sheet_words import COMBAT_LABEL, COMBAT_WORD, WORDS, any_of
from bot.readers.sheets.typed_numbers import FLAGS
from rules.characters.combat import Protection

_COMBAT = WORDS["combat"]
_LABEL = COMBAT_LABEL["armour"]
_WORN = any_of([*_COMBAT["words"]["armour"], *_COMBAT["words"]["under_armour"]])
_TECH_LEVEL = r"(?: \(?TL[ ]?[0-9]{1,2}+ (?: ,[ ]protection:? | [),] )? [ ]? )?"
_AGAINST = r"[ ] (?:vs\.?|versus|against) [ ]"
ARMOUR = re.compile(
    rf"""
    (?: (?:{_WORN}[ ]){{0,2}} {_LABEL} \.? [ :=]{{0,3}} (?:{_WORN}[ ]?){{0,2}} {_TECH_LEVEL} \(?\+?
      | {_LABEL} : [^\d(),;:+]{{1,40}} {_TECH_LEVEL} (?: \(\+? | \+ )
      | (?:{_WORN}[ ]?){{1,2}} {_TECH_LEVEL} \(? (?:protection[ ])? \+
      | {COMBAT_WORD["suits"]} [ ]? {_TECH_LEVEL} \( (?:protection[ ])? \+
    )
    (?P<points>[0-9]{{1,2}}) (?! \w | [./][0-9] | [ ]?% | [ ][0-9]+ (?:[ ][0-9]|$) )
    (?: {_AGAINST} (?P<only>[a-z]{{1,20}})\b (?:[ ]only)?
      | [ ,(/]{{1,3}} \+? (?P<more>[0-9]{{1,2}}) {_AGAINST} (?P<also>[a-z]{{1,20}})\b \)?
    )? \)?
    """,
    FLAGS,
)


@dataclass(frozen=True)
class Worn:
    """One piece of armour, and the words that gave it."""

    words: str
    points: int | None
    """None if it has only a `protection`."""
    is_under: bool = False
    protection: Protection | None = None


def read_armour(match: re.Match[str]) -> Worn:
    """The armour in a match of `ARMOUR`."""
    words, points = match[0], int(match["points"])
    implied = (x for name, x in _COMBAT["only_against"].items() if name in words.lower())
    if match["also"]:
        # In "+1, +6 vs lasers", the 6 includes the 1.
        more = int(match["more"]) - (points if int(match["more"]) > points else 0)
        return Worn(words, points, protection=Protection(more, match["also"].lower()))
    if only := match["only"] or next(implied, None):
        return Worn(words, None, protection=Protection(points, only.lower()))
    return Worn(words, points, bool(re.search(COMBAT_WORD["under_armour"], words, re.I)))


def protection_of(worn: list[Worn]) -> tuple[int | None, list[str]]:
    """The best suit's points with those of what is under it, and the suits that do not count."""
    points, unused = [], []
    for is_under in (False, True):
        layer = [x for x in worn if x.is_under is is_under and x.points is not None]
        if best := max(layer, key=lambda x: x.points or 0, default=None):
            points.append(best.points or 0)
            unused += [x.words for x in layer if x.points != best.points]
    return (sum(points) if points else None), unused
