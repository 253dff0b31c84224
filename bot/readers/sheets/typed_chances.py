"""Finds an old-school character's own chances in a typed sheet, as in Tightrope 60%."""

import re
from collections.abc import Iterator

from bot.readers.sheets.sheet_words import WORDS, all_in, any_of, is_counted
from bot.readers.sheets.typed_skills import pieces
from rules.characters.combat import MAX_NAME
from rules.characters.sheets import ChanceKind, SheetChance
from rules.characters.skills import key
from rules.errors import Refusal
from rules.text import plain_signs

_CHANCE_NAMES = {name: [name, *others] for name, others in WORDS["old_school"]["chances"].items()}
KNOWN_CHANCE = any_of(all_in(_CHANCE_NAMES))
_ON_A_D6 = ("Hear Noise", "Listen", "Secret Doors", "Room Traps", "Force Door")

# 60%; +5; 3 in 6; 1-2 on a d6; 60
_AMOUNT = r"""
    (?: (?:1-)?(?P<in_six>[0-9]) (?: [ -]?in[ -]?6 | /6 | [ ]on[ ](?:a[ ]|1)?d6 )
      | 1-(?P<up_to>[1-6])
      | (?P<sign>[-+])? (?P<number>[0-9]{1,3}) (?P<percent>[ ]?%)?
    ) (?![\w/]|[.,][0-9])
"""
_CHANCE = re.compile(
    rf"""
    (?<![\w'’]) (?= [^\d%]{{1,64}}+ [0-9] )    # a quick way to pass over prose
    (?P<name> [^\W\d] [^\d%+]{{0,60}}? ) (?P<gap> [ :=(]{{0,3}} ) {_AMOUNT} \)?
    """,
    re.I | re.X,
)
_ENDS_IN_CHANCE = re.compile(rf"{KNOWN_CHANCE}$", re.I)


def stored_names(typed: str) -> list[str]:
    """The stored name of a known chance. Find/Remove Traps has two, and an unknown one none."""
    return [name for name, ways in _CHANCE_NAMES.items() if key(typed) in map(key, ways)]


def read_chances(text: str, labelled: bool) -> tuple[list[SheetChance], list[str]]:
    """The chances in `text`, and the pieces that are something else.

    An unknown name needs a % or an "in 6", unless the text is `labelled` or is a list of chances.
    """
    parts = pieces(text)
    items = [_CHANCE.fullmatch(part) for part in parts]
    is_list = labelled or (all(items) and any(map(_is_surely_a_chance, filter(None, items))))
    chances: list[SheetChance] = []
    unread = []
    for part in parts:
        position = 0
        for match in _CHANCE.finditer(part):
            name = match["name"].strip(" :=-(")
            last = _ENDS_IN_CHANCE.search(name)
            is_own_item = is_list and match[0] == part
            name = last[0] if last and not is_own_item else name
            if found := list(_chances(name, match, is_own_item)):
                chances += found
                unread.append(part[position : match.start() + match["name"].rindex(name)])
                position = match.end()
        unread.append(part[position:])
    return chances, [piece.strip(" .:-/") for piece in unread if key(piece)]


def _is_surely_a_chance(match: re.Match[str]) -> bool:
    return bool(match["percent"] or match["in_six"] or stored_names(match["name"]))


def _chances(name: str, match: re.Match[str], is_own_item: bool) -> Iterator[SheetChance]:
    """The chances that a name and a number give. `is_own_item`: they fill a place in a list."""
    known = stored_names(re.sub(r" ?\([A-Z]{2}\)$", "", name))
    kind, value = _amount(match, on_a_d6=any(each in _ON_A_D6 for each in known))
    is_marked = bool(match["percent"] or match["in_six"])
    if known:
        # PP 12 is as likely to be platinum as Pick Pockets.
        if is_marked or is_own_item or not is_counted(name):
            yield from (SheetChance(each, kind, value) for each in known if value)
    elif kind is not ChanceKind.ADJUSTMENT and not is_counted(name) and len(name) <= MAX_NAME:
        is_bare_chance = is_own_item and kind is ChanceKind.PERCENT and 6 < value < 100
        # Initials with a bare number are a stat line's scores or saves, as in ML 8 and W 13.
        is_bare_chance = is_bare_chance and len(name) > 2
        is_name = (is_own_item or name[0].isupper()) and len(name.split()) <= 4 and ":" not in name
        if value and is_name and (is_marked or is_bare_chance):
            yield SheetChance(name, kind, value)


def _amount(match: re.Match[str], on_a_d6: bool) -> tuple[ChanceKind, int]:
    if faces := match["in_six"] or match["up_to"]:
        return ChanceKind.IN_SIX, int(faces)
    number = int(match["number"])
    # With no space before it, a minus is the hyphen of Climb-87.
    if match["sign"] == "+" or (match["sign"] and match["gap"]):
        return ChanceKind.ADJUSTMENT, int(match["sign"] + match["number"])
    is_faces = on_a_d6 and number <= 6 and not match["percent"]
    return ChanceKind.IN_SIX if is_faces else ChanceKind.PERCENT, number


def exact_chance(skill: str, amount: str) -> SheetChance:
    """A chance whose name is taken as it is."""
    match = _CHANCE.fullmatch(f"skill {plain_signs(amount)}")
    if not match:
        raise Refusal(f"Give {skill} a chance, as in 60%, +5 or 3 in 6.")
    return SheetChance(skill, *_amount(match, on_a_d6=False))
