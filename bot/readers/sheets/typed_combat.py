"""Takes a fight's labelled numbers, weapons and supplies out of a sheet, before the rest is read.

A part that is out of range, or is given a second time, is left out.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from bot.readers.sheets.sheet_words import COMBAT_LABEL, COMBAT_WORD, LABEL
from bot.readers.sheets.typed_armour import ARMOUR, Worn, protection_of, read_armour
from bot.readers.sheets.typed_attacks import ATTACKS, as_weapons, with_damage_joined
from bot.readers.sheets.typed_fields import Field, FieldKind, plain, unquoted
from bot.readers.sheets.typed_numbers import (
    FLAGS,
    NUMBER_LABEL,
    OLD_SCHOOL,
    STAT_LABEL,
    TRAVELLER,
    UNUSED_FIELD,
    Part,
)
from bot.readers.sheets.typed_skills import pieces
from bot.readers.sheets.typed_supplies import sorts_in, without_list, without_staples
from bot.readers.sheets.typed_weapons import WEAPON, Listed, exact_weapon, read_weapon, settled
from bot.readers.supplies import Change
from rules.characters.combat import (
    MAX_NAME,
    MAX_WEAPONS,
    UNARMOURED,
    HitDice,
    Weapon,
    ability_modifier,
)
from rules.characters.damage import can_be_hurt
from rules.characters.sheets import Adventurer, Character, Monster, Reading, Traveller
from rules.characters.skills import key
from rules.characters.supplies import Pack, with_more
from rules.errors import Refusal

_OWN_LABEL = f"(?:{NUMBER_LABEL}|{COMBAT_WORD['gear']}|{COMBAT_WORD['attack']})"
# In prose, the lines from one of a fight's labels to the next heading of another kind.
_HEADING = rf"{LABEL['prose']} (?: :(?![ ]?[0-9]) | $ )"
_SECTION = re.compile(rf"^{_OWN_LABEL} .* (?: \n (?!{_HEADING}) .* )*+", FLAGS)
# A web page's table is copied with each value on the line below its label.
_ABOVE_VALUE = re.compile(
    rf"(?: ^ {STAT_LABEL} :? \n )++ (?P<above> (?= [-(]?[0-9½] | D[ ]?[0-9] ) )?", FLAGS
)


@dataclass
class Parts:
    """What a sheet gives a fight, gathered as it is taken out of the text."""

    old_school: bool
    values: dict[str, Any] = field(default_factory=dict)
    weapons: list[Listed] = field(default_factory=list)
    taken: dict[str, str] = field(default_factory=dict)
    """The words that gave each of the `values`."""
    unused: list[str] = field(default_factory=list)
    worn: list[Worn] = field(default_factory=list)
    has_attacks: bool = False
    """Whether any weapon stood under a label for attacks."""
    in_prose: dict[Listed, str] = field(default_factory=dict)
    """The weapons that were only part of a phrase, with their words."""
    supplies: Pack = ()
    counted: set[tuple[str, ...]] = field(default_factory=set)
    """What has given each of the `supplies`. Iron and standard rations add up, but no repeat."""

    def take_from(self, fields: list[Field]) -> list[Field]:
        """The fields without their parts."""
        named = next((x for x in fields if x.kind is FieldKind.NAME), fields[0] if fields else None)
        return [rest for each in fields if (rest := self._rest_of(each, each is named))]

    def count(self, name: str, count: int, words: str) -> None:
        """Add to the supplies. `words` are left out if that is past a limit."""
        try:
            self.supplies = with_more(self.supplies, name, count)
        except Refusal:
            self.unused.append(words)

    def take(self, text: str) -> str:
        """The text with a line end in place of each part."""
        text = _ABOVE_VALUE.sub(_beside_value, text)
        if self.old_school:
            text = ATTACKS.sub(self._take_attacks, with_damage_joined(text))
        for part in OLD_SCHOOL if self.old_school else TRAVELLER:
            text = re.sub(part.pattern, partial(self._take_number, part), text, flags=FLAGS)
        if self.old_school:
            text = UNUSED_FIELD.sub(self._leave_out, text)
        else:
            text = ARMOUR.sub(self._take_armour, text)
        return WEAPON.sub(partial(self._take_weapon, False), text)

    def given_to(self, sheet: Character, left_out: Iterable[str] = ()) -> Reading:
        """The sheet with these parts, and whatever of them it has no place for."""
        values = {name: value for name, value in self.values.items() if hasattr(sheet, name)}
        # Beside STR, DEX and END, Hits are only their sum.
        if can_be_hurt(sheet):
            values.pop("hit_points", None)
        unused = [x for name, x in self.taken.items() if name not in values]
        if self.worn:
            values["armour"], lesser = protection_of(self.worn)
            values["protections"] = tuple({x.protection: 0 for x in self.worn if x.protection})
            unused += lesser
        if isinstance(sheet, Monster) and self.has_points_for_dice:
            values.setdefault("hit_dice", HitDice(0))
        weapons: list[Weapon] = []
        for listed in self.weapons:
            # Below a monster's attacks, dice in its description are no more of them.
            if isinstance(sheet, Monster) and self.has_attacks and listed in self.in_prose:
                unused.append(self.in_prose[listed])
                continue
            weapon, notes = settled(listed, sheet)
            # An attack is chosen by its name.
            if isinstance(sheet, Monster) and any(x.name == weapon.name for x in weapons):
                weapon = replace(weapon, name=f"second {weapon.name}"[:MAX_NAME])
            weapons.append(weapon)
            unused += (x for x in notes if without_staples(x, self._count_once).strip())
        if descending := self._bare_armour_class(sheet):
            values["armour_class"] = descending
        whole = replace(sheet, weapons=tuple(weapons), supplies=self.supplies, **values)
        return Reading(whole, (*self.unused, *unused, *left_out), bool(descending))

    @property
    def has_points_for_dice(self) -> bool:
        """Whether hit points stood in place of Hit Dice, as in HD 1hp."""
        return bool(re.match(COMBAT_LABEL["hit_dice"], self.taken.get("hit_points", ""), re.I))

    @property
    def has_monsters_morale(self) -> bool:
        """Whether a morale was written ML. Morale and MRL may be a Traveller's characteristic."""
        return key(self.taken.get("morale", "")).startswith("ml")

    @property
    def has_old_school_numbers(self) -> bool:
        """Whether there is a labelled number or a weapon's die that no Traveller's sheet has."""
        has_other_dice = any(x.weapon.damage.sides != 6 for x in self.weapons)
        return bool(self.values.keys() - {"morale"}) or self.has_monsters_morale or has_other_dice

    def _bare_armour_class(self, sheet: Character) -> int | None:
        """A lone AC of 10 or more, if it is just the descending one of no armour and this DEX."""
        dexterity = sheet.dexterity if isinstance(sheet, Adventurer) else None
        bare = UNARMOURED - ability_modifier(dexterity)
        typed = self.taken.get("armour_class", "")
        is_lone = re.fullmatch(rf"{COMBAT_LABEL['armour_class']}\W*{bare}", typed, re.I)
        return bare if is_lone and bare > UNARMOURED else None

    def _rest_of(self, whole: Field, has_name: bool) -> Field | None:
        if whole.kind not in (FieldKind.FACT, FieldKind.PROSE):
            if whole.exact:
                return whole
            text = self.take(whole.text)
            # A character may be called Bolt 2.
            start = len(re.split(r"(?<=[^\s,;])[\s,;]", text)[0]) if has_name else 0
            among_skills = whole.kind is FieldKind.SKILLS and not self.old_school
            rest = without_staples(text[start:], self._count_once, among_skills)
            return replace(whole, text=text[:start] + rest)
        if whole.exact and whole.label == "Supply":
            name, _, count = whole.text.rpartition(" ")
            self.count(unquoted(name), int(count), whole.text)
            return None
        if whole.exact and (listed := exact_weapon(whole.text)):
            self.weapons.append(listed)
            return None
        text = plain(f"{whole.label}: {whole.text}")
        rest = _SECTION.sub(self._take_section, text)
        if rest == text:
            return whole
        rest = ", ".join(x for x in pieces(rest) if not re.fullmatch(_OWN_LABEL, x, re.I))
        # A number ends its field, so the skills after Armour: 2 are not prose.
        is_number = re.match(rf"{NUMBER_LABEL}: [0-9]+[,;].*\Z", text, re.I)
        return Field(FieldKind.OTHER if is_number else whole.kind, rest) if rest else None

    def _take_section(self, section: re.Match[str]) -> str:
        rest = without_list(self.take(section[0]), self._count_once)
        return without_staples(rest, self._count_once)

    def _count_once(self, change: Change, words: str) -> None:
        source = (key(change.name), *sorts_in(words))
        if source in self.counted:
            self.unused.append(words)
        else:
            self.counted.add(source)
            self.count(change.name, change.count, words)

    def _take_number(self, part: Part, match: re.Match[str]) -> str:
        try:
            value = part.read(match)
            # A sheet refuses a number that is out of range.
            blank = Monster("?") if self.old_school else Traveller("?", (), ())
            replace(blank, **{part.field: value})  # type: ignore[arg-type]
        except Refusal:
            return self._leave_out(match)
        self.taken.setdefault(part.field, match[0].strip())
        if self.values.setdefault(part.field, value) != value:
            return self._leave_out(match)
        if average := match.groupdict().get("unused"):
            self.unused.append(average if "hp" in average.lower() else f"{average} hp")
        return "\n"

    def _leave_out(self, match: re.Match[str]) -> str:
        self.unused.append(match[0].strip(" ."))
        return "\n"

    def _take_armour(self, match: re.Match[str]) -> str:
        self.worn.append(read_armour(match))
        return "\n"

    def _take_attacks(self, match: re.Match[str]) -> str:
        before = len(self.weapons)
        rest = WEAPON.sub(partial(self._take_weapon, True), as_weapons(match["value"]))
        if len(self.weapons) == before:
            return match[0]
        self.has_attacks = True
        return f"\n{rest}\n"

    def _take_weapon(self, is_attack: bool, match: re.Match[str]) -> str:
        try:
            listed, before = read_weapon(match, is_attack)
        except Refusal:
            return match[0]
        if not listed or len(self.weapons) >= MAX_WEAPONS:
            return match[0]
        if listed not in self.weapons:
            self.weapons.append(listed)
            edges = (
                match.string[: match.start()].rstrip(" ")[-1:]
                + match.string[match.end() :].lstrip(" ")[:1]
            )
            if not is_attack and (before or edges.strip(",;\n")):
                self.in_prose[listed] = match[0][len(before) :]
        return f"{before}\n"


def _beside_value(labels: re.Match[str]) -> str:
    """Several labels in a row head a column each, and which value is whose cannot be told."""
    is_one = labels["above"] is not None and labels[0].count("\n") == 1
    return labels[0].replace("\n", " ") if is_one else labels[0]


def has_travellers_parts(text: str) -> bool:
    """Whether the text has Hits, armour's points, or dice as Traveller writes them."""
    signs = (r"[0-9]dd?\b", ARMOUR.pattern, *(part.pattern for part in TRAVELLER))
    return any(re.search(sign, text, FLAGS) for sign in signs)
