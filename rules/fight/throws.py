"""B/X's rolls. Each kind has a row in `RULES`: its dice, what a sheet gives it, and what passes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from itertools import product

from rules.characters.combat import ASCENDING_BASE, Damage, ability_modifier
from rules.characters.sheets import Adventurer
from rules.dice import Dice, Thrown
from rules.errors import Refusal
from rules.fight.classes import saves_of, thac0_of
from rules.fight.weapons import Manner, weapon_of
from rules.traveller.amending import total
from rules.traveller.checks import Modifier


class ThrowKind(Enum):
    """A kind of B/X roll. The values are stored."""

    ATTACK = "attack"
    SAVE = "save"
    ABILITY = "ability"
    MORALE = "morale"
    LOYALTY = "loyalty"
    REACTION = "reaction"
    INITIATIVE = "initiative"


class Peril(Enum):
    """What a saving throw is against. Each value is a field of `Saves`."""

    DEATH = "death"
    WANDS = "wands"
    PARALYSIS = "paralysis"
    BREATH = "breath"
    SPELLS = "spells"


@dataclass(frozen=True)
class ThrowRequest:
    """What was asked for, before any sheet is read."""

    kind: ThrowKind
    about: str = ""
    """A weapon's name, a `Peril`'s value or an ability's letters."""
    score: int | None = None
    """The number to roll under, if it was typed."""
    modifier: int = 0
    manner: Manner = Manner.PLAIN


@dataclass(frozen=True)
class Thrower:
    """Who makes a roll."""

    name: str
    sheet: Adventurer | None
    is_weary: bool = False

    @property
    def required_sheet(self) -> Adventurer:
        if self.sheet is None:
            raise Refusal(
                f"That is a B/X roll, and {self.name} has no old-school sheet here. "
                "/character add saves one, as in Wren, thief 3."
            )
        return self.sheet


@dataclass(frozen=True)
class Throw:
    """Everything that is known of a roll before its dice fall."""

    request: ThrowRequest
    number: int = 0
    """The THAC0, the save or the score."""
    from_sheet: tuple[Modifier, ...] = ()
    from_tables: bool = False
    """Whether `number` is the class's, since the sheet gives none."""
    damage: Damage | None = None
    """Set for every attack, even one that does none."""
    to_damage: tuple[Modifier, ...] = ()
    note: str = ""
    """What a hit does besides its damage."""

    @property
    def rule(self) -> "Rule":
        return RULES[self.request.kind]

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return self.from_sheet + _named(("modifier", self.request.modifier))

    @property
    def bonus(self) -> int:
        """All that is added to the dice. An attack's total is the ascending AC that it hits."""
        return total(self.modifiers) + (ASCENDING_BASE - self.number if self.damage else 0)

    def chance(self, number: int | None = None) -> Fraction:
        """The chance of passing. An attack needs the `number` of an ascending AC."""
        falls = list(product(*(range(1, sides + 1) for sides in self.rule.dice)))
        return Fraction(sum(ThrowResult(self, x).passes(number) for x in falls), len(falls))

    def roll(self, dice: Dice) -> "ThrowResult":
        faces, damage = tuple(map(dice, self.rule.dice)), self.damage
        hurt = tuple(dice(damage.sides) for _ in range(damage.dice)) if damage else ()
        return ThrowResult(self, faces, hurt)


@dataclass(frozen=True)
class ThrowResult:
    """A roll and the dice that fell for it."""

    throw: Throw
    faces: tuple[int, ...]
    damage_faces: tuple[int, ...] = ()

    @property
    def total(self) -> int:
        return sum(self.faces) + self.throw.bonus

    @property
    def damage(self) -> int:
        """What an attack does if it hits, which is 1 at least unless it is harmless."""
        damage = self.throw.damage
        if damage is None or damage.is_harmless:
            return 0
        points = max(sum(self.damage_faces) + damage.bonus + total(self.throw.to_damage), 1)
        return points * 2 if self.throw.request.manner is Manner.BACKSTAB else points

    @property
    def may_hit(self) -> bool:
        return self.faces != (1,)

    @property
    def thrown(self) -> Thrown:
        damage = self.throw.damage
        hurt = [(damage.sides, face) for face in self.damage_faces] if damage else []
        return (*zip(self.throw.rule.dice, self.faces, strict=True), *hurt)

    def passes(self, number: int | None = None) -> bool:
        """Whether it succeeds. An attack needs the `number` of an ascending AC."""
        throw = self.throw
        return throw.rule.passes(
            sum(self.faces), throw.bonus, throw.number if number is None else number
        )


@dataclass(frozen=True)
class Rule:
    """How one kind of roll is made."""

    dice: tuple[int, ...]
    read: Callable[[ThrowRequest, Thrower], Throw] = lambda request, _: Throw(request)
    passes: Callable[[int, int, int], bool] = lambda *_: True
    """Takes the sum of the dice, the bonus and the number."""
    is_for_a_side: bool = False
    """Whether a group makes one roll between them."""
    is_the_gms: bool = False
    """Whether the GM's is private unless they say otherwise."""


def prepare(request: ThrowRequest, thrower: Thrower) -> Throw:
    """The roll that a request asks of someone."""
    return RULES[request.kind].read(request, thrower)


def _named(*each: tuple[str, int]) -> tuple[Modifier, ...]:
    return tuple(Modifier(name, value) for name, value in each if value)


def _attack(request: ThrowRequest, thrower: Thrower) -> Throw:
    sheet = thrower.required_sheet
    weapon = weapon_of(sheet, request.about, request.manner)
    weapon = replace(weapon, missile=weapon.missile or request.manner is Manner.THROWN)
    backstab = ("backstab", 4 * (request.manner is Manner.BACKSTAB))
    strength = ("STR", 0 if weapon.missile else ability_modifier(sheet.strength))
    dexterity = ("DEX", ability_modifier(sheet.dexterity) if weapon.missile else 0)
    halfling = ("halfling", int(weapon.missile and sheet.is_of("halfling")))
    weary = ("weary", -int(thrower.is_weary))
    to_hit = _named(strength, dexterity, ("weapon", weapon.bonus), halfling, backstab, weary)
    throw = Throw(replace(request, about=weapon.name), thac0_of(sheet), to_hit, sheet.thac0 is None)
    return replace(throw, damage=weapon.damage, to_damage=_named(strength, weary), note=weapon.note)


def _save(request: ThrowRequest, thrower: Thrower) -> Throw:
    sheet, is_magic = thrower.required_sheet, Peril(request.about) in (Peril.WANDS, Peril.SPELLS)
    wisdom = _named(("WIS", ability_modifier(sheet.wisdom) if is_magic else 0))
    return Throw(request, getattr(saves_of(sheet), request.about), wisdom, sheet.saves is None)


def _score(request: ThrowRequest, thrower: Thrower) -> Throw:
    sheet, word = thrower.sheet, request.about or request.kind.value
    own = sheet and (
        sheet.abilities.get(request.about) if request.about else _nerve(sheet, request)
    )
    if not (score := request.score or own):
        raise Refusal(
            f"I have no {word} for {thrower.name}. Type the score, as in {word.lower()} 9."
        )
    return Throw(request, score)


def _nerve(sheet: Adventurer, request: ThrowRequest) -> int | None:
    """Morale or loyalty. Either stands in for the other."""
    if request.kind is ThrowKind.LOYALTY:
        return sheet.loyalty or sheet.morale
    return sheet.morale or sheet.loyalty


def _hits(face: int, bonus: int, armour_class: int) -> bool:
    return face == 20 or (face != 1 and face + bonus >= armour_class)


def _saves(face: int, bonus: int, number: int) -> bool:
    return face + bonus >= number


def _is_able(face: int, bonus: int, score: int) -> bool:
    return face == 1 or (face != 20 and face <= score + bonus)


def _holds(rolled: int, bonus: int, score: int) -> bool:
    """A score of 2 never holds, and 12 always."""
    return score >= 12 or (score > 2 and rolled <= score + bonus)


RULES = {
    ThrowKind.ATTACK: Rule((20,), _attack, _hits),
    ThrowKind.SAVE: Rule((20,), _save, _saves),
    ThrowKind.ABILITY: Rule((20,), _score, _is_able),
    ThrowKind.MORALE: Rule((6, 6), _score, _holds, is_for_a_side=True, is_the_gms=True),
    ThrowKind.LOYALTY: Rule((6, 6), _score, _holds, is_the_gms=True),
    ThrowKind.REACTION: Rule((6, 6), is_for_a_side=True, is_the_gms=True),
    ThrowKind.INITIATIVE: Rule((6,), is_for_a_side=True),
}
