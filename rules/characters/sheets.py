"""The characters that a sheet can describe: Travellers, old-school adventurers and monsters."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from typing import Any, Self

from rules.characters.combat import (
    MAX_NAME,
    MAX_WEAPONS,
    WORST_AC,
    Damage,
    HitDice,
    HitPoints,
    Protection,
    Saves,
    Weapon,
    check_range,
)
from rules.characters.skill_levels import SkillLevels
from rules.characters.skills import JACK_OF_ALL_TRADES, SkillName, core_name, key
from rules.characters.supplies import Pack
from rules.errors import Refusal
from rules.text import folded, minus, signed

MAX_SKILLS = 150
MAX_SKILL_LEVEL = 9
MAX_SCORE = 33
MAX_THIEF_LEVEL = 36
MAX_ABILITY = 25
MAX_CHANCES = 30

CHARACTERISTICS = {
    "STR": "strength",
    "DEX": "dexterity",
    "END": "endurance",
    "INT": "intellect intelligence",
    "EDU": "education",
    "SOC": "socialstanding social socialstatus",
    "PSI": "psionicstrength psionics",
}
# Most sheets have none of these, so they are offered only where a sheet does.
OPTIONAL_CHARACTERISTICS = {
    "LCK": "luck",
    "WLT": "wealth",
    "MRL": "morale",
    "STY": "sanity",
    "CHA": "charisma charm",
    "TER": "territory",
    "RES": "resolve",
    "FOL": "following",
    "REP": "reputation",
}
# An old-school character's abilities, and the field of `Adventurer` that holds each.
ABILITIES = {
    "STR": "strength",
    "INT": "intelligence",
    "WIS": "wisdom",
    "DEX": "dexterity",
    "CON": "constitution",
    "CHA": "charisma",
}
ALL_CHARACTERISTICS = CHARACTERISTICS | OPTIONAL_CHARACTERISTICS
_LETTERS = {
    name: letters
    for letters, names in ALL_CHARACTERISTICS.items()
    for name in (letters.lower(), *names.split())
}


def characteristic(name: str) -> str | None:
    """The three letters for a characteristic's name, if it is one."""
    return _LETTERS.get(key(name))


@dataclass(frozen=True)
class Score:
    """A characteristic. `current` is lower than `full` after damage."""

    name: str
    full: int
    current: int

    def __post_init__(self) -> None:
        if not 0 <= self.current <= self.full <= MAX_SCORE:
            worst = self.current if 0 <= self.full <= MAX_SCORE else self.full
            raise Refusal(f"{self.name} cannot be {worst}: a score runs from 0 to {MAX_SCORE}.")


@dataclass(frozen=True)
class Training:
    """A skill on a Traveller's sheet, and its level."""

    name: SkillName
    level: int

    def __post_init__(self) -> None:
        if not key(self.name.skill) or len(str(self.name)) > MAX_NAME:
            raise Refusal(f"A skill's name needs a letter, and {MAX_NAME} characters at most.")
        if not 0 <= self.level <= MAX_SKILL_LEVEL:
            raise Refusal(
                f"{self.name} cannot be at level {self.level}: "
                f"a skill runs from 0 to {MAX_SKILL_LEVEL}. Leave an untrained one out."
            )


def _check_name(name: str) -> None:
    if not 1 <= len(name) <= MAX_NAME:
        raise Refusal(f"Give the character's name first, in {MAX_NAME} characters at most.")


def _check_weapons(weapons: tuple[Weapon, ...]) -> None:
    if len(weapons) > MAX_WEAPONS:
        raise Refusal(f"A sheet holds {MAX_WEAPONS} weapons at most.")


class ChanceKind(Enum):
    """What the number beside an old-school skill means."""

    PERCENT = "percent"
    ADJUSTMENT = "adjustment"
    """Points added to the thief table's chance."""
    IN_SIX = "in six"


_CHANCE_RANGES = {
    ChanceKind.PERCENT: (1, 200),
    ChanceKind.ADJUSTMENT: (-99, 99),
    ChanceKind.IN_SIX: (1, 6),
}


@dataclass(frozen=True)
class SheetChance:
    """A number that an old-school sheet gives a skill, as in Tightrope 60%."""

    skill: str
    kind: ChanceKind
    value: int

    def __post_init__(self) -> None:
        if not key(self.skill) or len(self.skill) > MAX_NAME:
            raise Refusal(f"A skill's name needs a letter, and {MAX_NAME} characters at most.")
        low, high = _CHANCE_RANGES[self.kind]
        if not low <= self.value <= high:
            raise Refusal(f"{self} is out of range: that number runs from {minus(low)} to {high}.")

    def __str__(self) -> str:
        return f"{self.skill} {self.amount}"

    @property
    def amount(self) -> str:
        """As in 60%, +5 and 3 in 6."""
        if self.kind is ChanceKind.ADJUSTMENT:
            return signed(self.value)
        return f"{self.value}%" if self.kind is ChanceKind.PERCENT else f"{self.value} in 6"


@dataclass(frozen=True)
class Adventurer:
    """An old-school D&D character of any class and race."""

    name: str
    level: int
    character_class: str
    race: str = ""
    strength: int | None = None
    chances: tuple[SheetChance, ...] = ()
    intelligence: int | None = None
    wisdom: int | None = None
    dexterity: int | None = None
    constitution: int | None = None
    charisma: int | None = None
    hit_points: HitPoints | None = None
    armour_class: int | None = None
    """Descending, however it was typed."""
    weapons: tuple[Weapon, ...] = ()
    thac0: int | None = None
    """The sheet's own, which may have been typed as an attack bonus."""
    saves: Saves | None = None
    morale: int | None = None
    loyalty: int | None = None
    supplies: Pack = ()

    def __post_init__(self) -> None:
        _check_name(self.name)
        if not 1 <= self.level <= MAX_THIEF_LEVEL:
            raise Refusal(f"A level runs from 1 to {MAX_THIEF_LEVEL}, not {self.level}.")
        if not self.character_class or max(len(self.character_class), len(self.race)) > MAX_NAME:
            raise Refusal(f"Give a class. It and the race can be {MAX_NAME} characters at most.")
        for name, score in self.abilities.items():
            check_range(name, score, 1, MAX_ABILITY)
        check_range("AC", self.armour_class, -20, WORST_AC)
        check_range("THAC0", self.thac0, -10, 25)
        check_range("Morale", self.morale, 2, 12)
        check_range("Loyalty", self.loyalty, 2, 12)
        _check_weapons(self.weapons)
        if len(self.chances) > MAX_CHANCES:
            raise Refusal(f"A sheet holds {MAX_CHANCES} chances at most.")

    @property
    def abilities(self) -> dict[str, int]:
        """The scores that the sheet gives, by their three letters."""
        scores = {name: getattr(self, field) for name, field in ABILITIES.items()}
        return {name: score for name, score in scores.items() if score is not None}

    @property
    def race_and_class(self) -> str:
        """As in "halfling thief", or just "dwarf"."""
        return f"{self.race} {self.character_class}".strip()

    def with_abilities(self, scores: Mapping[str, int | None]) -> Self:
        """The sheet with these scores, given by their three letters."""
        fields: dict[str, Any] = {ABILITIES[name]: score for name, score in scores.items()}
        return replace(self, **fields)

    def chance(self, skill: str) -> SheetChance | None:
        """The sheet's own number for a skill, if it has one."""
        return next((x for x in self.chances if key(x.skill) == key(skill)), None)

    def is_of(self, race: str) -> bool:
        """Whether the character is of this race, which B/X writes as a class. A half-elf is not."""
        words = re.findall(r"(?:half[- ])?\w+", folded(self.race_and_class))
        return folded(race) in words


@dataclass(frozen=True)
class Thief(Adventurer):
    """An adventurer who uses the thief table. With several classes, `level` is the thief's."""

    character_class: str = "thief"


@dataclass(frozen=True)
class Monster(Adventurer):
    """An old-school creature with Hit Dice in place of a class and a level."""

    level: int = 1
    character_class: str = "monster"
    hit_dice: HitDice | None = None
    appearing: Damage | None = None
    """The dice for how many are met."""


@dataclass(frozen=True)
class Traveller:
    """A Traveller character. Any of the scores may be missing."""

    name: str
    scores: tuple[Score, ...]
    skills: tuple[Training, ...]
    weapons: tuple[Weapon, ...] = ()
    armour: int | None = None
    """The protection that is worn."""
    hit_points: HitPoints | None = None
    """The Hits that an animal has in place of STR, DEX and END."""
    protections: tuple[Protection, ...] = ()
    supplies: Pack = ()

    def __post_init__(self) -> None:
        _check_name(self.name)
        _check_weapons(self.weapons)
        check_range("Armour", self.armour, 0, 99)
        check_range("The number of special armours", len(self.protections), 0, 9)
        if len(self.skills) > MAX_SKILLS:
            raise Refusal(f"A sheet holds {MAX_SKILLS} skills at most.")

    @property
    def jack_of_all_trades(self) -> int:
        """The level that eases every unskilled check."""
        levels = (x.level for x in self.skills if core_name(x.name).skill == JACK_OF_ALL_TRADES)
        return max(levels, default=0)

    def score(self, name: str) -> Score | None:
        """The characteristic with these three letters, if the sheet has it."""
        return next((score for score in self.scores if score.name == name), None)

    def with_score(self, score: Score) -> "Traveller":
        """The sheet with this score in place of any of the same name."""
        return replace(self, scores=in_sheet_order([*self.scores, score]))

    def with_skill(self, name: SkillName, level: int) -> "Traveller":
        """The sheet with this skill at a level."""
        others = [x for x in self.skills if key(str(x.name)) != key(str(name))]
        return replace(self, skills=ordered([*others, Training(name, level)]))

    @cached_property
    def skill_levels(self) -> SkillLevels:
        """The skills, ready to be looked up by any of their names."""
        return SkillLevels(self.name, {x.name: x.level for x in self.skills})

    def skill(self, typed: str) -> tuple[SkillName, int | None]:
        """The skill that `typed` means and the level in it, which is None if unskilled."""
        return self.skill_levels.level(typed)

    def skill_name(self, typed: str) -> SkillName:
        """The sheet's name for a skill, or else the core list's."""
        return self.skill_levels.name(typed)


def in_sheet_order(scores: Iterable[Score]) -> tuple[Score, ...]:
    """Scores from STR onwards. Of two with one name, the later is kept."""
    by_name = {score.name: score for score in scores}
    return tuple(by_name[name] for name in ALL_CHARACTERISTICS if name in by_name)


def ordered(skills: Iterable[Training]) -> tuple[Training, ...]:
    """Skills by name, each once."""
    found: dict[str, Training] = {}
    for skill in skills:
        earlier = found.setdefault(key(str(skill.name)), skill)
        if earlier.level != skill.level:
            raise Refusal(
                f"{skill.name} is listed at both {earlier.level} and {skill.level}. Keep one."
            )
    return tuple(found[each] for each in sorted(found))


Character = Traveller | Adventurer


@dataclass(frozen=True)
class Reading:
    """A sheet as it was understood, and the parts of it that were not used."""

    character: Character
    left_out: tuple[str, ...] = ()
    doubts_armour_class: bool = False
    """Whether an AC that was taken as descending may have been meant as ascending."""
