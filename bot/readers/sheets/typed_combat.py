"""Takes a fight's labelled numbers and weapons out of a sheet, before the rest is read.

A part that is out of range, or is given a second time, is left out.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from bot.readers.sheets.sheet_words import WORDS, any_of
from bot.readers.sheets.typed_fields import Field, FieldKind, plain
from bot.readers.sheets.typed_numbers import (
    FLAGS,
    NUMBER_LABEL,
    NUMBER_START,
    OLD_SCHOOL,
    SAVES_AS,
    TRAVELLER,
    Part,
)
from bot.readers.sheets.typed_skills import pieces, read_skills, skills_start
from bot.readers.sheets.typed_weapons import WEAPON, Listed, exact_weapon, read_weapon, settled
from rules.characters.combat import MAX_WEAPONS
from rules.characters.damage import can_be_hurt
from rules.characters.sheets import Character, Monster, Reading, Traveller, ordered
from rules.errors import Refusal

_WORDS = WORDS["combat"]["words"]
_OWN_LABEL = f"(?:{NUMBER_LABEL}|{any_of([*_WORDS['gear'], *_WORDS['attack']])})"
# In prose, the lines from one of a fight's labels to the next heading of another kind.
_HEADING = rf"{any_of(WORDS['labels']['prose'])} (?: :(?![ ]?[0-9]) | $ )"
_SECTION = re.compile(rf"^{_OWN_LABEL} .* (?: \n (?!{_HEADING}) .* )*+", FLAGS)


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
        for part in OLD_SCHOOL if self.old_school else TRAVELLER:
            text = re.sub(part.pattern, partial(self._take_number, part), text, flags=FLAGS)
        self.unused += SAVES_AS.findall(text)
        return WEAPON.sub(self._take_weapon, SAVES_AS.sub("\n", text))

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
        is_number = re.match(rf"{NUMBER_LABEL}: [0-9]+,.*\Z", text, re.I)
        return Field(FieldKind.OTHER if is_number else whole.kind, rest) if rest else None

    def _take_number(self, part: Part, match: re.Match[str]) -> str:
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
    found = re.search(NUMBER_START, text, FLAGS)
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
    signs = (r"[0-9]dd?\b", *(part.pattern for part in TRAVELLER))
    is_traveller = skills_start(text) < len(text) or any(re.search(x, text, FLAGS) for x in signs)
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
