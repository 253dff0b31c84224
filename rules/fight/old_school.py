"""B/X's rolls: attacks, saving throws, ability checks and morale."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from itertools import product
from typing import ClassVar

from rules.characters.combat import ASCENDING_BASE, Damage, Weapon, ability_modifier
from rules.characters.sheets import Adventurer
from rules.dice import Dice, Thrown
from rules.fight.classes import saves_of, thac0_of
from rules.traveller.checks import Modifier

_D20 = range(1, 21)


def _named(*each: tuple[str, int]) -> tuple[Modifier, ...]:
    return tuple(Modifier(name, value) for name, value in each if value)


def _sum(modifiers: tuple[Modifier, ...]) -> int:
    return sum(x.value for x in modifiers)


@dataclass(frozen=True)
class Attack:
    """An attack that has been rolled. It is stored, so a field's name never changes."""

    face: int
    total: int
    """The ascending AC that is hit."""
    damage: int
    damage_faces: tuple[int, ...] = ()

    @property
    def may_hit(self) -> bool:
        return self.face != 1

    def hits(self, ascending: int) -> bool:
        return self.face == 20 or (self.may_hit and self.total >= ascending)


@dataclass(frozen=True)
class Aim:
    """All that is known of an attack before its dice fall."""

    thac0: int
    to_hit: tuple[Modifier, ...]
    dice: Damage
    to_damage: tuple[Modifier, ...]

    @classmethod
    def of(cls, sheet: Adventurer, weapon: Weapon, modifier: int = 0, weary: bool = False) -> "Aim":
        strength = ("STR", 0 if weapon.missile else ability_modifier(sheet.strength))
        dexterity = ("DEX", ability_modifier(sheet.dexterity) if weapon.missile else 0)
        halfling = ("halfling", int(weapon.missile and sheet.is_of("halfling")))
        tired = ("weary", -int(weary))
        to_hit = _named(strength, dexterity, halfling, tired, ("modifier", modifier))
        return cls(thac0_of(sheet), to_hit, weapon.damage, _named(strength, tired))

    @property
    def bonus(self) -> int:
        return ASCENDING_BASE - self.thac0 + _sum(self.to_hit)

    def chance(self, ascending: int) -> Fraction:
        return Fraction(sum(Attack(x, x + self.bonus, 0).hits(ascending) for x in _D20), 20)

    def roll(self, dice: Dice) -> Attack:
        face, faces = dice(20), tuple(dice(self.dice.sides) for _ in range(self.dice.dice))
        damage = max(sum(faces) + self.dice.bonus + _sum(self.to_damage), 1)
        return Attack(face, face + self.bonus, damage, faces)

    def thrown(self, attack: Attack) -> Thrown:
        return ((20, attack.face), *((self.dice.sides, x) for x in attack.damage_faces))


class Peril(Enum):
    """What a saving throw is against. Each value is a field of `Saves`."""

    DEATH = "death"
    WANDS = "wands"
    PARALYSIS = "paralysis"
    BREATH = "breath"
    SPELLS = "spells"


@dataclass(frozen=True)
class Trial(ABC):
    """A roll that passes or fails against a number."""

    number: int
    modifiers: tuple[Modifier, ...] = ()
    dice: ClassVar[tuple[int, ...]] = (20,)

    @property
    def bonus(self) -> int:
        return _sum(self.modifiers)

    @abstractmethod
    def passes(self, rolled: int) -> bool:
        """Whether dice that come to this much succeed."""

    @property
    def chance(self) -> Fraction:
        throws = list(product(*(range(1, sides + 1) for sides in self.dice)))
        return Fraction(sum(self.passes(sum(x)) for x in throws), len(throws))


class SavingThrow(Trial):
    """A d20 and its modifiers, at or over the number."""

    @classmethod
    def of(cls, sheet: Adventurer, peril: Peril, modifier: int = 0) -> "SavingThrow":
        wisdom = ability_modifier(sheet.wisdom) if peril in (Peril.WANDS, Peril.SPELLS) else 0
        number = getattr(saves_of(sheet), peril.value)
        return cls(number, _named(("WIS", wisdom), ("modifier", modifier)))

    def passes(self, rolled: int) -> bool:
        return rolled + self.bonus >= self.number


class AbilityCheck(Trial):
    """A d20 at or under the score and its modifiers. A 1 always passes, and a 20 never."""

    def passes(self, rolled: int) -> bool:
        return rolled == 1 or (rolled != 20 and rolled <= self.number + self.bonus)


class MoraleCheck(Trial):
    """2d6 at or under the score and its modifiers. A score of 2 never holds, and 12 always."""

    dice = (6, 6)

    def passes(self, rolled: int) -> bool:
        return self.number >= 12 or (self.number > 2 and rolled <= self.number + self.bonus)
