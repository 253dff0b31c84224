"""How a sheet writes the labelled numbers that a fight uses, as in HP 7/9 and AC 6 [13]."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from bot.readers.sheets.sheet_words import WORDS, any_of
from rules.characters.combat import (
    ASCENDING_BASE,
    WORST_AC,
    HitDice,
    HitPoints,
    Saves,
    descending,
)

FLAGS = re.IGNORECASE | re.VERBOSE | re.MULTILINE
_COMBAT = WORDS["combat"]
_LABEL = {name: any_of(labels) for name, labels in _COMBAT["labels"].items()}
_IS = r"\.? [ :=]{0,3}"
# Not the start of dice, or of a row of numbers such as an attack matrix.
_END = r"(?! \w | [./][0-9] | [ ]?% | [ ][0-9]+ (?:[ ][0-9]|$) )"
_NUMBER = rf"(?P<number> [-+]?[0-9]{{1,3}} ) {_END}"
_OTHER_WAY = r"(?: [ ]? \( (?P<other> [-+]?[0-9]{1,2} ) \) )?"
_POINTS = rf"(?: (?P<current>[0-9]{{1,3}}) (?:[ ]?/[ ]?|[ ]of[ ]) )? {_NUMBER}"
_WHICH_POINTS = rf"\b (?:current|max|maximum) [ ] {_LABEL['hit_points']} {_IS} ([0-9]{{1,3}}) \b"
_HIT_DICE = r"""
    (?: (?P<half> ½ | 1/2 | 0?\.5 | 1d4 ) | (?P<dice>[0-9]{1,2}) (?:d8)? )
    (?P<bonus> [ ]?[-+][ ]?[0-9]{1,2} )?+ (?!\w)
"""
_SAVE_NAMES = [any_of(names) for names in _COMBAT["saves"].values()]
_NAMED_SAVES = r"[\s,;/]{0,3}".join(
    rf"(?: {name} (?:[ /,&]{{1,3}}(?:or[ ])?)? ){{1,4}} {_IS} [0-9]{{1,2}}\b"
    for name in _SAVE_NAMES
)
_BARE_SAVES = r"[0-9]{1,2} (?:[ ,/]{1,2}[0-9]{1,2}){4}"
_WORN, _SUIT = any_of(_COMBAT["words"]["armour"]), any_of(_COMBAT["words"]["suits"])
_TECH_LEVEL = r"(?: \(?TL[ ]?[0-9]{1,2}+ (?: ,[ ]protection:? | [),] )? [ ]? )?"


def _points(match: re.Match[str]) -> HitPoints:
    return HitPoints(int(match["number"]), int(match["current"] or match["number"]))


def _current_and_full(match: re.Match[str]) -> HitPoints:
    return HitPoints(*sorted(map(int, match.groups()), reverse=True))


def _number(match: re.Match[str]) -> int:
    return int(match["number"])


def _from_ascending(match: re.Match[str]) -> int:
    return ASCENDING_BASE - _number(match)


def _armour_class(match: re.Match[str]) -> int:
    """A clumsy character's AC 10 [9] is descending, though a lone 10 is not."""
    first = _number(match)
    is_pair = match["other"] and first + int(match["other"]) == ASCENDING_BASE
    return first if is_pair and first <= WORST_AC else descending(first)


def _hit_dice(match: re.Match[str]) -> HitDice:
    return HitDice(int(match["dice"] or 0), int((match["bonus"] or "0").replace(" ", "")))


def _saves(match: re.Match[str]) -> Saves:
    return Saves(*map(int, re.findall("[0-9]+", match["five"])))


@dataclass(frozen=True)
class Part:
    """One way to write a field of a sheet."""

    field: str
    pattern: str
    read: Callable[[re.Match[str]], object]


OLD_SCHOOL = (
    # Hit points in brackets are only an average.
    Part(
        "hit_dice",
        rf"{_LABEL['hit_dice']} {_IS} {_HIT_DICE} (?:[ ]?\( (?:hp[ ]?)? [0-9]+ (?:[ ]?hp)? \))?",
        _hit_dice,
    ),
    Part("hit_points", rf"{_WHICH_POINTS} [\s,;]{{1,3}} {_WHICH_POINTS}", _current_and_full),
    Part(
        "hit_points",
        rf"(?:max\w*[ ])? (?<!current[ ]) {_LABEL['hit_points']} {_IS} {_POINTS}",
        _points,
    ),
    Part("hit_points", rf"(?:^|(?<=,)) [ ]? {_POINTS} [ ] hp \b (?!{_IS}[0-9])", _points),
    Part("armour_class", rf"{_LABEL['ascending_armour_class']} {_IS} {_NUMBER}", _from_ascending),
    Part("armour_class", rf"{_LABEL['armour_class']} {_IS} {_NUMBER} {_OTHER_WAY}", _armour_class),
    Part("thac0", rf"{_LABEL['thac0']} {_IS} {_NUMBER} {_OTHER_WAY}", _number),
    Part("thac0", rf"{_LABEL['attack_bonus']} {_IS} {_NUMBER}", _from_ascending),
    Part("morale", rf"{_LABEL['morale']} {_IS} {_NUMBER}", _number),
    Part(
        "saves",
        rf"(?:{_LABEL['saves']} {_IS} \s?)? (?P<five>{_NAMED_SAVES}) (?:[ ]\([^()\n]{{1,12}}\))?",
        _saves,
    ),
    Part(
        "saves",
        rf"{_LABEL['saves']} {_IS} (?P<five>{_BARE_SAVES}) {_END}",
        _saves,
    ),
)
TRAVELLER = (
    Part("hit_points", rf"{_LABEL['hits']} {_IS} {_POINTS}", _points),
    Part(
        "armour",
        rf"""
        (?: (?:{_WORN}[ ]){{0,2}} {_LABEL["armour"]} {_IS}
            (?:{_WORN}[ ]?){{0,2}} {_TECH_LEVEL} \(?\+?
          | {_LABEL["armour"]} : [^\d(),;:+]{{1,40}} {_TECH_LEVEL} (?: \(\+? | \+ )
          | (?:{_WORN}[ ]?){{1,2}} {_TECH_LEVEL} \(? (?:protection[ ])? \+
          | {_SUIT} [ ]? {_TECH_LEVEL} \( (?:protection[ ])? \+
        ) (?P<number>[0-9]{{1,2}}) {_END} \)?
        """,
        _number,
    ),
)
# A monster that saves as a fighter is no fighter.
SAVES_AS = re.compile(
    rf"""
    {_LABEL["saves"]} (?:[ ]as)? {_IS} [a-z-]{{1,12}} [ :]{{0,2}} [0-9]{{1,2}} \b (?![ ]\w[0-9])
    """,
    FLAGS,
)
NUMBER_LABEL = any_of(label for labels in _COMBAT["labels"].values() for label in labels)
NUMBER_START = rf"{NUMBER_LABEL} {_IS} (?:[-+−(]?[0-9½]|D[ ]?[0-9])"
