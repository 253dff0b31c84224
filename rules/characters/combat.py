"""The parts of a sheet that a fight uses: weapons, hit points, Hit Dice and saving throws."""

import re
from bisect import bisect_right
from dataclasses import astuple, dataclass, replace

from rules.characters.skills import SkillName, key
from rules.errors import Refusal
from rules.text import minus

MAX_NAME = 60
MAX_WEAPONS = 20
MAX_POINTS = 999
# A descending AC and its ascending one add up to this, as do a THAC0 and its attack bonus.
ASCENDING_BASE = 19
# No armour, and the lowest DEX.
WORST_AC = 12
UNARMOURED = 9
_USUAL_SIDES = (3, 4, 6, 8, 10, 12, 20)


def check_range(label: str, value: int | None, low: int, high: int) -> None:
    """Refuse a number that is given and is out of range."""
    if value is not None and not low <= value <= high:
        raise Refusal(f"{label} cannot be {minus(value)}: it runs from {minus(low)} to {high}.")


def ability_modifier(score: int | None) -> int:
    """B/X's modifier for an ability score, and 0 for one that the sheet does not give."""
    return 0 if score is None else bisect_right((4, 6, 9, 13, 16, 18), score) - 3


def descending(armour_class: int) -> int:
    """A lone AC as a descending one. From 10 up it is taken to be ascending."""
    return armour_class if armour_class < 10 else ASCENDING_BASE - armour_class


@dataclass(frozen=True)
class Damage:
    """A weapon's dice, as in 3D-3 and 1d8, or with none just its `bonus`.

    `destructive` is Traveller's 2DD.
    """

    dice: int
    sides: int = 6
    bonus: int = 0
    destructive: bool = False

    def __post_init__(self) -> None:
        check_range("The number of damage dice", self.dice, 0, 30)
        check_range("A damage die's size", self.sides, 2, 100)
        check_range("A damage bonus", self.bonus, -99 if self.dice else 0, 99)

    @property
    def is_harmless(self) -> bool:
        """Whether it does no damage, whatever else would be added."""
        return not (self.dice or self.bonus)

    def written(self, traveller: bool) -> str:
        """As in 3D-3 for a Traveller, and 3d6-3 for anyone else."""
        if not self.dice:
            return str(self.bonus)
        die = "D" if traveller and self.sides == 6 else f"d{self.sides}"
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return f"{self.dice}{'DD' if self.destructive else die}{bonus}"


def dice_for_range(low: int, high: int) -> tuple[int, int, int] | None:
    """The dice, sides and bonus that give just this range: 2d4 for 2-8, or else 1d4+1 for 2-5."""
    if low and high / low in _USUAL_SIDES:
        return low, high // low, 0
    if high - low + 1 in _USUAL_SIDES or (low < 3 and high == low + 1):
        return 1, high - low + 1, low - 1
    if 2 < low < 6 and (high - low) / 2 + 1 in _USUAL_SIDES:
        return 2, (high - low) // 2 + 1, low - 2
    return None


@dataclass(frozen=True)
class Weapon:
    """A weapon or a natural attack. `ap` and `skill` are Traveller's; `missile` and `note` not."""

    name: str
    damage: Damage
    ap: int = 0
    skill: SkillName | None = None
    missile: bool = False
    attacks: int = 1
    """How many a monster makes in a round, as in 2 × claw."""
    bonus: int = 0
    """What it adds to the attack. What it adds to the damage is in `damage`."""
    note: str = ""
    """What a hit does besides its damage, as in "poison"."""
    auto: int = 0
    """A Traveller gun's Auto score."""
    stun: bool = False
    magazine: int = 0
    """How many shots it holds; 0 if they are not counted."""
    fired: int = 0
    """How many of those are gone."""

    def __post_init__(self) -> None:
        if not key(self.name) or max(len(self.name), len(str(self.skill))) > MAX_NAME:
            raise Refusal(f"A weapon's name needs a letter, and {MAX_NAME} characters at most.")
        check_range("AP", self.ap, 0, 99)
        check_range("The number of attacks", self.attacks, 1, 20)
        check_range("A weapon's bonus", self.bonus, -9, 9)
        check_range("Auto", self.auto, 0, 20)
        check_range("A magazine", self.magazine, 0, 9999)
        check_range("The number of shots left", self.magazine - self.fired, 0, self.magazine)
        if len(self.note) > MAX_NAME:
            raise Refusal(f"A weapon's note can be {MAX_NAME} characters long at most.")

    @property
    def plus(self) -> int:
        """The magic that its name tells of, as in sword +1."""
        found = re.search(r"(?:\+|(?<= )-)[1-9]\b", self.name)
        return int(found[0]) if found else 0

    def enchanted(self) -> "Weapon":
        """The weapon with its `plus`, wherever it has no addition of its own to stand for that."""
        damage = replace(self.damage, bonus=self.damage.bonus or self.plus * bool(self.damage.dice))
        return replace(self, damage=damage, bonus=self.bonus or self.plus)


@dataclass(frozen=True)
class Protection:
    """A Traveller's further armour against just one kind of attack, such as lasers."""

    points: int
    against: str

    def __post_init__(self) -> None:
        check_range("Armour", self.points, 0, 99)
        if not re.fullmatch("[a-z]{1,20}", self.against):
            raise Refusal("Say in one word what that armour is against, as in +10 vs lasers.")

    def __str__(self) -> str:
        return f"+{self.points} vs {self.against}"


@dataclass(frozen=True)
class HitPoints:
    """Hit points, or a Traveller animal's Hits. `current` is lower than `full` after damage."""

    full: int
    current: int

    def __post_init__(self) -> None:
        check_range("The hit point total", self.full, 1, MAX_POINTS)
        if not 0 <= self.current <= self.full:
            raise Refusal(f"Hit points of {self.full} cannot stand at {minus(self.current)}.")

    def __str__(self) -> str:
        return f"{self.current}/{self.full}" if self.current < self.full else str(self.full)


@dataclass(frozen=True)
class HitDice:
    """A monster's Hit Dice, as in 2+1. No `dice` stands for half a die."""

    dice: int
    bonus: int = 0
    sides: int = 8

    def __post_init__(self) -> None:
        check_range("HD", self.dice, 0, 99)
        check_range("A Hit Die's size", self.sides, 2, 20)
        check_range("The plus on Hit Dice", self.bonus, -9, 99)

    def __str__(self) -> str:
        # 3-7 would be taken for a range.
        if self.dice and (self.sides != 8 or -self.bonus > self.dice):
            return self.formula
        return f"{self.dice or '½'}{f'{self.bonus:+}' if self.bonus else ''}"

    @property
    def formula(self) -> str:
        """What is rolled for hit points, as in 2d8+1."""
        dice = f"{self.dice}d{self.sides}" if self.dice else "1d4"
        return f"{dice}{self.bonus:+}" if self.bonus else dice


@dataclass(frozen=True)
class Saves:
    """The five saving throws."""

    death: int
    wands: int
    paralysis: int
    breath: int
    spells: int

    def __post_init__(self) -> None:
        for number in astuple(self):
            check_range("A saving throw", number, 1, 20)

    def __str__(self) -> str:
        return " ".join(f"{x}{number}" for x, number in zip("DWPBS", astuple(self), strict=True))
