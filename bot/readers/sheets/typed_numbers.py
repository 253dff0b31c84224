"""How a sheet writes the labelled numbers that a fight uses, as in HP 7/9 and AC 6 [13]."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from bot.readers.sheets.sheet_words import COMBAT_LABEL, WORDS, all_in, any_of, patterns
from bot.readers.sheets.typed_weapons import DICE, RANGE, read_damage
from rules.characters.combat import (
    ASCENDING_BASE,
    WORST_AC,
    Damage,
    HitDice,
    HitPoints,
    Saves,
    descending,
)
from rules.characters.skills import key
from rules.errors import Refusal
from rules.fight.classes import saves_as

FLAGS = re.IGNORECASE | re.VERBOSE | re.MULTILINE
_COMBAT = WORDS["combat"]
_LABEL = COMBAT_LABEL
_IS = r"\.? [ :=]{0,3}"
# Not the start of dice, or of a row of numbers such as an attack matrix.
_END = r"(?! \w | -$ | [./][0-9] | [ ]?% | [ ][0-9]+ (?:[ ][0-9]|$) )"
_NUMBER = rf"(?P<number> [-+]?[0-9]{{1,3}} ) {_END}"
_ITEM_START = r"(?:^|(?<=[,;:])) [ ]?"
_OTHER_WAY = r"(?: [ ]? \( (?P<other> [-+]?[0-9]{1,2} ) \) )?"
_CURRENT = r"(?: (?P<current>[0-9]{1,3}) (?:[ ]?/[ ]?|[ ]of[ ]) )?"
_POINTS = rf"{_CURRENT} {_NUMBER}"
_WHICH_POINTS = rf"\b (?:current|max|maximum) [ ] {_LABEL['hit_points']} {_IS} ([0-9]{{1,3}}) \b"
_HIT_DICE = r"""
    (?: (?P<half> ½ | 1/2 | 0?\.5 | 1[-d]4[ ]?hp | 1d4 )
      | (?P<dice>[0-9]{1,2}) (?: d (?P<sides>[0-9]{1,2}) )? )
    (?P<bonus> [ ]?[-+][ ]?[0-9]{1,2} )?+ (?! \w | /[0-9] )
"""
_SAVE_NAMES = patterns(_COMBAT["saves"])
_SAVE_NAME = any_of(all_in(_COMBAT["saves"]))
_NAMED_SAVE = rf"""
    (?: {_SAVE_NAME} (?:[ /,&]{{1,3}}(?:(?:or|and)[ ])?)? ){{1,4}}+ {_IS} [0-9]{{1,2}}\b
"""
_BARE_SAVES = r"[0-9]{1,2} (?:[ ,/]{1,2}[0-9]{1,2}){4}"
_CLASS_LETTERS = WORDS["old_school"]["class_letters"]
_CLASSES = {key(x): name for letters, name in _CLASS_LETTERS.items() for x in (letters, name)}
_NORMAL_HUMAN = any_of(["nm", "nh", *WORDS["old_school"]["levelless"]])
_CLASS = any_of([*_CLASS_LETTERS, *WORDS["old_school"]["classes"], *WORDS["old_school"]["races"]])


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
    dice, bonus = int(match["dice"] or 0), int((match["bonus"] or "0").replace(" ", ""))
    if 0 < dice < -bonus and not match["sides"]:
        raise Refusal("That is a range of Hit Dice.")
    return HitDice(dice, bonus, int(match["sides"] or 8) if dice else 8)


def _bare_saves(match: re.Match[str]) -> Saves:
    return Saves(*map(int, re.findall("[0-9]+", match["five"])))


def _named_saves(match: re.Match[str]) -> Saves:
    found = {
        next(x for x, names in _SAVE_NAMES.items() if re.search(names, words, FLAGS)): int(number)
        for words, number in re.findall(r"(\D+)([0-9]+)", match["five"])
    }
    if len(found) < len(_SAVE_NAMES):
        raise Refusal("Those are not the five saving throws.")
    return Saves(**found)


def _saves_as(match: re.Match[str]) -> Saves:
    name = match["class"] or "fighter"
    return saves_as(_CLASSES.get(key(name)) or name, int(match["level"] or 0))


def _appearing(match: re.Match[str]) -> Damage:
    if dice := read_damage(match["dice"] or match["outdoors"]):
        return dice
    raise Refusal("No dice give that range.")


@dataclass(frozen=True)
class Part:
    """One way to write a field of a sheet."""

    field: str
    pattern: str
    read: Callable[[re.Match[str]], object]


def _points_first(label: str, after: str = _ITEM_START) -> Part:
    """As in "19 hit points", by default where that starts an item of a list."""
    pattern = rf"{after} {_CURRENT} (?P<number>[0-9]{{1,3}}) [ ]? {label} (?!{_IS}[0-9])"
    return Part("hit_points", pattern, _points)


# The second is for 9hp, with no space.
_HIT_POINTS = rf"(?:{_LABEL['hit_points']}|(?<=[0-9])hp\b)"
_SAVES = rf"{_LABEL['saves']} (?:[ :]{{1,2}}as\b(?:[ ]an?\b)?)?"
_AVERAGE = r"(?:[ ]?\( (?P<unused> (?:hp[ ]?)? [0-9]+ (?:[ ]?hp)? ) \))?"
OLD_SCHOOL = (
    _points_first(_HIT_POINTS, after=f"{_LABEL['hit_dice']} {_IS}"),
    # Hit points in brackets are only an average, and so are left out.
    Part("hit_dice", rf"{_LABEL['hit_dice']} {_IS} {_HIT_DICE} {_AVERAGE}", _hit_dice),
    Part("hit_dice", rf"{_ITEM_START} {_HIT_DICE} [ ] {_LABEL['hit_dice']} (?=[,;]|$)", _hit_dice),
    Part("hit_points", rf"{_WHICH_POINTS} [\s,;]{{1,3}} {_WHICH_POINTS}", _current_and_full),
    Part("hit_points", rf"{_HIT_POINTS} {_IS} {DICE} [ ]? \( {_POINTS} \)", _points),
    Part("hit_points", rf"(?:max\w*[ ])? (?<!current[ ]) {_HIT_POINTS} {_IS} {_POINTS}", _points),
    _points_first(_HIT_POINTS),
    Part("armour_class", rf"{_LABEL['ascending_armour_class']} {_IS} {_NUMBER}", _from_ascending),
    Part("armour_class", rf"{_LABEL['armour_class']} {_IS} {_NUMBER} {_OTHER_WAY}", _armour_class),
    Part("thac0", rf"{_LABEL['thac0']} {_IS} {_NUMBER} {_OTHER_WAY}", _number),
    Part("thac0", rf"{_LABEL['attack_bonus']} {_IS} {_NUMBER}", _from_ascending),
    Part("morale", rf"{_LABEL['morale']} {_IS} {_NUMBER}", _number),
    Part("loyalty", rf"{_LABEL['loyalty']} {_IS} {_NUMBER}", _number),
    Part(
        "saves",
        rf"""
        (?:{_SAVES} {_IS} \s?)? (?P<five> {_NAMED_SAVE} (?: [\s,;/]{{0,3}} {_NAMED_SAVE} ){{4}} )
        (?: [ ]\( (?: [0-9]{{1,2}} | {_NORMAL_HUMAN} | {_CLASS} [ ]?[0-9]{{1,2}} ) \) )?
        """,
        _named_saves,
    ),
    Part("saves", rf"{_SAVES} {_IS} (?P<five>{_BARE_SAVES}) {_END}", _bare_saves),
    Part(
        "saves",
        rf"""
        {_SAVES} {_IS}
        (?: {_NORMAL_HUMAN} | (?P<class>{_CLASS}) [ :]{{0,2}} (?P<level>[0-9]{{1,2}}) \b )
        (?! [ ,/]{{1,2}} [wp] [ ]?[0-9] )
        """,
        _saves_as,
    ),
    Part(
        "appearing",
        rf"""
        {_LABEL["appearing"]} {_IS}
        (?: (?P<dice> {DICE} | {RANGE} ) | 0 [ ] \( (?P<outdoors> {DICE} | {RANGE} ) \) )
        """,
        _appearing,
    ),
)
TRAVELLER = (
    Part("hit_points", rf"{_LABEL['hits']} {_IS} {_POINTS}", _points),
    _points_first(_LABEL["hits"]),
)
NUMBER_LABEL = any_of(all_in(_COMBAT["labels"]))
_WORDED = "|".join(
    f"(?-i:{any_of([x])})" if x.isupper() else any_of([x]) for x in _COMBAT["unused"]["worded"]
)
_UNUSED_START = rf"""(?:
    {any_of(_COMBAT["unused"]["numbered"])} {_IS} (?=\(?[0-9])
  | {any_of(_COMBAT["unused"]["titled"])} :
  | (?:{_WORDED}) [.:]? [ ] (?=\w) | {_LABEL["appearing"]} {_IS} (?=[0-9])
)"""
_FIGHTING = any_of([*_COMBAT["words"]["attack"], *_COMBAT["words"]["damage"]])
# The label of any field of a stat block, where a value follows it.
FIELD_START = rf"""(?:
    {NUMBER_LABEL} (?: \.?: | {_IS} (?=[-+(]?[0-9½]|\.5) )
  | {_SAVES} {_IS} (?= {_SAVE_NAME} | {_CLASS} | {_NORMAL_HUMAN} )
  | {_FIGHTING} (?: \.?: | {_IS} (?= [0-9] | \([0-9]+[ ]?× ) )
  | (?-i: \b(?:Att|Atk|Attacks|Dam|Damage|Dmg) ) [ ] (?=\w)
  | {_UNUSED_START}
)"""
# A value runs to the next field. An alignment or a treasure type is two words at most.
UNUSED_FIELD = re.compile(
    rf"""
    (?:{_WORDED}) [.:]? [ ] (?!{FIELD_START}) \w+ (?: [ ] {any_of(WORDS["alignments"])} )?
  | {_UNUSED_START} [ ]?
    (?: (?=\(?[0-9]) (?: ,?[0-9] | [^\w\n,;(] | d(?=[0-9]) | \( [^()\n]{{0,30}} \) )*+ )?
  | {_SAVES} {_IS} [a-z-]{{1,12}} [ :]{{0,2}} [0-9]{{1,2}} \b (?![ ]\w[0-9])
    """,
    FLAGS,
)
STAT_LABEL = f"(?:{NUMBER_LABEL}|{_FIGHTING}|{any_of(all_in(_COMBAT['unused']))})"
