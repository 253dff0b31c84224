"""Takes a fight's labelled numbers and weapons out of a sheet, before the rest is read.

A part that is out of range, or is given a second time, is left out.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from rules.characters.combat import (
    ASCENDING_BASE,
    MAX_WEAPONS,
    WORST_AC,
    HitDice,
    HitPoints,
    Saves,
    descending,
)
from rules.characters.damage import can_be_hurt
from rules.characters.sheet_words import WORDS, any_of
from rules.characters.sheets import Character, Monster, Reading, Traveller, ordered
from rules.characters.typed_fields import Field, FieldKind, plain
from rules.characters.typed_skills import pieces, read_skills, skills_start
from rules.characters.typed_weapons import WEAPON, Listed, exact_weapon, read_weapon, settled
from rules.errors import Refusal

_FLAGS = re.IGNORECASE | re.VERBOSE | re.MULTILINE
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
_TECH_LEVEL = r"(?: \(?TL[ ]?[0-9]{1,2}\)?[ ]? )?"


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
class _Part:
    """One way to write a field of a sheet."""

    field: str
    pattern: str
    read: Callable[[re.Match[str]], object]


_OLD_SCHOOL = (
    # Hit points in brackets are only an average.
    _Part(
        "hit_dice",
        rf"{_LABEL['hit_dice']} {_IS} {_HIT_DICE} (?:[ ]?\( (?:hp[ ]?)? [0-9]+ (?:[ ]?hp)? \))?",
        _hit_dice,
    ),
    _Part("hit_points", rf"{_WHICH_POINTS} [\s,;]{{1,3}} {_WHICH_POINTS}", _current_and_full),
    _Part(
        "hit_points",
        rf"(?:max\w*[ ])? (?<!current[ ]) {_LABEL['hit_points']} {_IS} {_POINTS}",
        _points,
    ),
    _Part("hit_points", rf"(?:^|(?<=,)) [ ]? {_POINTS} [ ] hp \b (?!{_IS}[0-9])", _points),
    _Part("armour_class", rf"{_LABEL['ascending_armour_class']} {_IS} {_NUMBER}", _from_ascending),
    _Part("armour_class", rf"{_LABEL['armour_class']} {_IS} {_NUMBER} {_OTHER_WAY}", _armour_class),
    _Part("thac0", rf"{_LABEL['thac0']} {_IS} {_NUMBER} {_OTHER_WAY}", _number),
    _Part("thac0", rf"{_LABEL['attack_bonus']} {_IS} {_NUMBER}", _from_ascending),
    _Part("morale", rf"{_LABEL['morale']} {_IS} {_NUMBER}", _number),
    _Part(
        "saves",
        rf"(?:{_LABEL['saves']} {_IS} \s?)? (?P<five>{_NAMED_SAVES}) (?:[ ]\([^()\n]{{1,12}}\))?",
        _saves,
    ),
    _Part(
        "saves",
        rf"{_LABEL['saves']} {_IS} (?P<five>{_BARE_SAVES}) {_END}",
        _saves,
    ),
)
_TRAVELLER = (
    _Part("hit_points", rf"{_LABEL['hits']} {_IS} {_POINTS}", _points),
    _Part(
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
_SAVES_AS = re.compile(
    rf"""
    {_LABEL["saves"]} (?:[ ]as)? {_IS} [a-z-]{{1,12}} [ :]{{0,2}} [0-9]{{1,2}} \b (?![ ]\w[0-9])
    """,
    _FLAGS,
)
_NUMBER_LABEL = any_of(label for labels in _COMBAT["labels"].values() for label in labels)
_OWN_LABEL = (
    f"(?:{_NUMBER_LABEL}|{any_of([*_COMBAT['words']['gear'], *_COMBAT['words']['attack']])})"
)
# In prose, the lines from one of a fight's labels to the next heading of another kind.
_HEADING = rf"{any_of(WORDS['labels']['prose'])} (?: :(?![ ]?[0-9]) | $ )"
_SECTION = re.compile(rf"^{_OWN_LABEL} .* (?: \n (?!{_HEADING}) .* )*+", _FLAGS)


@dataclass
class Parts:
    """What a sheet gives a fight, gathered as it is taken out of the text."""

    old_school: bool
    values: dict[str, Any] = field(default_factory=dict)
    weapons: list[Listed] = field(default_factory=list)
    taken: dict[str, str] = field(default_factory=dict)
    """The words that gave each of the `values`."""
    unused: list[str] = field(default_factory=list)
    causes: list[str] = field(default_factory=list)
    """Why parts were not taken."""

    def take_from(self, fields: list[Field]) -> list[Field]:
        """The fields without their parts."""
        return [rest for each in fields if (rest := self._rest_of(each))]

    def take(self, text: str) -> str:
        """The text with a line end in place of each part."""
        for part in _OLD_SCHOOL if self.old_school else _TRAVELLER:
            text = re.sub(part.pattern, partial(self._take_number, part), text, flags=_FLAGS)
        self.unused += _SAVES_AS.findall(text)
        return WEAPON.sub(self._take_weapon, _SAVES_AS.sub("\n", text))

    def given_to(self, sheet: Character, left_out: Iterable[str] = ()) -> Reading:
        """The sheet with these parts, and whatever of them it has no place for."""
        values = {name: value for name, value in self.values.items() if hasattr(sheet, name)}
        # Beside STR, DEX and END, Hits are only their sum.
        if can_be_hurt(sheet):
            values.pop("hit_points", None)
        unused = [*self.unused, *(x for name, x in self.taken.items() if name not in values)]
        weapons = []
        for listed in self.weapons:
            weapon, notes = settled(listed, sheet)
            weapons.append(weapon)
            unused += notes
        return Reading(replace(sheet, weapons=tuple(weapons), **values), (*unused, *left_out))

    def _rest_of(self, whole: Field) -> Field | None:
        if whole.kind not in (FieldKind.FACT, FieldKind.PROSE):
            return whole if whole.exact else replace(whole, text=self.take(whole.text))
        if whole.exact and (listed := exact_weapon(whole.text)):
            self.weapons.append(listed)
            return None
        text = plain(f"{whole.label}: {whole.text}")
        rest = _SECTION.sub(lambda section: self.take(section[0]), text)
        if rest == text:
            return whole
        rest = ", ".join(x for x in pieces(rest) if not re.fullmatch(_OWN_LABEL, x, re.I))
        # A number ends its field, so the skills after Armour: 2 are not prose.
        is_number = re.match(rf"{_NUMBER_LABEL}: [0-9]+,.*\Z", text, re.I)
        return Field(FieldKind.OTHER if is_number else whole.kind, rest) if rest else None

    def _take_number(self, part: _Part, match: re.Match[str]) -> str:
        try:
            value = part.read(match)
            replace(_blank("?", self.old_school), **{part.field: value})  # type: ignore[arg-type]
        except Refusal as error:
            self.causes.append(str(error))
            self.unused.append(match[0])
            return "\n"
        self.taken.setdefault(part.field, match[0])
        if self.values.setdefault(part.field, value) != value:
            self.causes.append(f"It already has {self.taken[part.field]}.")
            self.unused.append(match[0])
        return "\n"

    def _take_weapon(self, match: re.Match[str]) -> str:
        try:
            listed, before = read_weapon(match)
        except Refusal as error:
            self.causes.append(str(error))
            return match[0]
        if not listed or len(self.weapons) >= MAX_WEAPONS:
            return match[0]
        if listed not in self.weapons:
            self.weapons.append(listed)
        return f"{before}\n"


def _blank(name: str, old_school: bool) -> Character:
    return Monster(name) if old_school else Traveller(name, (), ())


def parts_start(text: str) -> int:
    """Where the first of a fight's labelled numbers starts, or else the end of the text."""
    found = re.search(rf"{_NUMBER_LABEL} {_IS} (?:[-+−(]?[0-9½]|D[ ]?[0-9])", text, _FLAGS)
    return found.start() if found else len(text)


def is_part(piece: str) -> bool:
    """Whether an item of a list is a labelled number, a skill or a weapon, and so names no foe."""
    text = plain(piece)
    games = (Parts(old_school).take(text) for old_school in (True, False))
    return bool(text) and (
        0 in (parts_start(text), skills_start(text)) or any(x.startswith("\n") for x in games)
    )


def read_foe(name: str, text: str) -> Character:
    """A foe with no sheet, from numbers such as "AC 6, HD 1-1, ML 7" or "Hits 24, Armour 2"."""
    text = plain(text)
    signs = (r"[0-9]dd?\b", *(part.pattern for part in _TRAVELLER))
    is_traveller = skills_start(text) < len(text) or any(re.search(x, text, _FLAGS) for x in signs)
    parts = Parts(old_school=not is_traveller)
    rest = parts.take(text)
    sheet, unread = _blank(name, parts.old_school), pieces(rest)
    if is_traveller:
        skills, unread = read_skills(rest)
        sheet = Traveller(name, (), ordered(skills))
    if unread := [*(parts.unused if parts.causes else ()), *unread]:
        advice = "Give its numbers as in AC 6, HD 1-1, ML 7, or as in Hits 24, Armour 2."
        cause = next(iter(parts.causes), advice)
        raise Refusal(f"I can't use “{unread[0][:40]}” for {name}. {cause}")
    return parts.given_to(sheet).character
