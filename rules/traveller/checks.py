"""The task check: two dice and modifiers against a target."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum
from fractions import Fraction
from functools import cache
from itertools import product

from rules.dice import Dice, Thrown, read_faces
from rules.errors import Refusal
from rules.fight.blows import Blow
from rules.traveller.timeframes import MODIFIER_PER_STEP, Timeframe

UNSKILLED = -3
TARGET_PER_EXTRA_TASK = 2


class Difficulty(IntEnum):
    """How hard a task is. Each value is the target to reach."""

    SIMPLE = 2
    EASY = 4
    ROUTINE = 6
    AVERAGE = 8
    DIFFICULT = 10
    VERY_DIFFICULT = 12
    FORMIDABLE = 14
    IMPOSSIBLE = 16

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").title()


class Degree(Enum):
    """How well or badly a check went, worst first."""

    EXCEPTIONAL_FAILURE = "Exceptional Failure"
    AVERAGE_FAILURE = "Average Failure"
    MARGINAL_FAILURE = "Marginal Failure"
    MARGINAL_SUCCESS = "Marginal Success"
    AVERAGE_SUCCESS = "Average Success"
    EXCEPTIONAL_SUCCESS = "Exceptional Success"

    @classmethod
    def of(cls, effect: int) -> "Degree":
        """The degree that an Effect falls in."""
        return _DEGREES[bisect_right((-5, -1, 0, 1, 6), effect)]


_DEGREES = tuple(Degree)


class Edge(Enum):
    """Whether a check has a boon, a bane or neither, once they have cancelled."""

    BANE = "bane"
    PLAIN = "plain"
    BOON = "boon"

    @classmethod
    def of(cls, boons: int, banes: int) -> "Edge":
        if boons == banes:
            return cls.PLAIN
        return cls.BOON if boons > banes else cls.BANE

    @property
    def dice(self) -> int:
        """How many dice are rolled."""
        return 2 if self is Edge.PLAIN else 3

    @property
    def throws(self) -> int:
        """How many ways those dice can fall."""
        return 36 if self is Edge.PLAIN else 216


def characteristic_modifier(score: int) -> int:
    return -3 if score <= 0 else min(score // 3 - 2, 3)


def unskilled_modifier(jack_of_all_trades: int) -> int:
    return min(UNSKILLED + max(jack_of_all_trades, 0), 0)


class Source(Enum):
    """Where a modifier came from, so that it can be read afresh or amended."""

    SHEET_SKILL = "sheet skill"
    TYPED_SKILL = "typed skill"
    SHEET_CHARACTERISTIC = "sheet characteristic"
    TYPED_CHARACTERISTIC = "typed characteristic"
    DODGES = "dodges"
    OTHER = "other"


SKILL = (Source.SHEET_SKILL, Source.TYPED_SKILL)
CHARACTERISTIC = (Source.SHEET_CHARACTERISTIC, Source.TYPED_CHARACTERISTIC)
OTHER = (Source.OTHER, Source.DODGES)


@dataclass(frozen=True)
class Modifier:
    """A dice modifier, with the name that the card gives it."""

    name: str
    value: int
    source: Source = field(default=Source.OTHER, compare=False)


@dataclass(frozen=True)
class Check:
    """Everything that is known before the dice fall. A positive `pace` is slower."""

    modifiers: tuple[Modifier, ...] = ()
    difficulty: Difficulty = Difficulty.AVERAGE
    tasks: int = 1
    boons: int = 0
    banes: int = 0
    timeframe: Timeframe | None = None
    pace: int = 0
    unnamed_target: int | None = None
    """A target that no difficulty has, such as 9. It takes the place of `difficulty`."""
    blow: Blow | None = None
    """The damage that it carries, if it is an attack."""

    def __post_init__(self) -> None:
        if self.timeframe:
            self.timeframe.at_pace(self.pace)  # Refuses a step off the ladder.

    @property
    def all_modifiers(self) -> tuple[Modifier, ...]:
        """The modifiers, and one more for the pace if it is not the usual."""
        if not self.pace:
            return self.modifiers
        name = "slower" if self.pace > 0 else "faster"
        return (*self.modifiers, Modifier(name, self.pace * MODIFIER_PER_STEP))

    @property
    def base_target(self) -> int:
        """The target before extra tasks raise it."""
        return int(self.difficulty) if self.unnamed_target is None else self.unnamed_target

    @property
    def target(self) -> int:
        return self.base_target + (self.tasks - 1) * TARGET_PER_EXTRA_TASK

    @property
    def net(self) -> int:
        """All the modifiers less the target: the Effect is this plus two dice."""
        return sum(modifier.value for modifier in self.all_modifiers) - self.target

    @property
    def edge(self) -> Edge:
        return Edge.of(self.boons, self.banes)

    @property
    def is_routine(self) -> bool:
        """Whether it needs no roll: Routine or easier, unhurried, and at least an even chance."""
        is_easy = self.target <= Difficulty.ROUTINE and self.pace >= 0 and not self.blow
        return is_easy and self.chance >= Fraction(1, 2)

    @property
    def chance(self) -> Fraction:
        return success_chance(self.net, self.edge)

    def modifiers_from(self, sources: tuple[Source, ...]) -> tuple[Modifier, ...]:
        """The modifiers of `SKILL`, `CHARACTERISTIC` or `OTHER`."""
        return tuple(x for x in self.modifiers if x.source in sources)

    def against(self, target: int) -> "Check":
        """The same check against any target, under its difficulty's name if it has one."""
        if target in tuple(Difficulty):
            return replace(self, difficulty=Difficulty(target), unnamed_target=None)
        return replace(self, difficulty=Difficulty.AVERAGE, unnamed_target=target)

    def plus(self, *modifiers: Modifier) -> "Check":
        """The same check with more modifiers."""
        return replace(self, modifiers=self.modifiers + modifiers)

    def time_taken(self, face: int | None) -> str | None:
        """How long the task took if its time die showed `face`; None if it is not timed."""
        if self.timeframe is None or face is None:
            return None
        return self.timeframe.at_pace(self.pace).taken(face)


class Term(Enum):
    """A part of a check that can be amended."""

    SKILL = "skill"
    CHARACTERISTIC = "characteristic"
    MODIFIER = "modifier"
    EDGE = "edge"
    TARGET = "target"


@dataclass(frozen=True)
class Change:
    """What an amendment did to one term. A boon counts as 1, and a bane as −1."""

    term: Term
    old: int
    new: int


@dataclass(frozen=True)
class Result:
    """A check and the dice that fell for it. With no faces it succeeded automatically."""

    check: Check
    faces: tuple[int, ...]
    time_face: int | None = None
    entered: bool = False
    set_aside: int | None = None
    """The third die, while an amendment has taken its boon or bane away."""
    changes: tuple[Change, ...] = ()
    """All that has been amended since the dice fell, in order."""
    damage_faces: tuple[int, ...] = ()
    """An attack's damage dice, which fall with it whether it hits or not."""

    @property
    def damage(self) -> int | None:
        """The damage before armour, if this is an attack that hit."""
        blow = self.check.blow
        return blow.before_armour(self.damage_faces, self.effect) if blow and self.success else None

    @property
    def automatic(self) -> bool:
        return not self.faces

    @property
    def dropped(self) -> int | None:
        """The index of the face that does not count, if any."""
        if self.automatic or self.check.edge is Edge.PLAIN:
            return None
        pick = min if self.check.edge is Edge.BOON else max
        return self.faces.index(pick(self.faces))

    @property
    def effect(self) -> int:
        """The total less the target."""
        dropped = self.dropped
        return sum(self.faces) - (0 if dropped is None else self.faces[dropped]) + self.check.net

    @property
    def total(self) -> int:
        return self.effect + self.check.target

    @property
    def success(self) -> bool:
        return self.automatic or self.effect >= 0

    @property
    def degree(self) -> Degree:
        return Degree.of(self.effect)

    @property
    def thrown(self) -> Thrown:
        """The check's dice, unless a player rolled them."""
        return () if self.entered else tuple((6, face) for face in self.faces)


def entered_faces(check: Check, text: str) -> tuple[int, ...]:
    """The dice that a player rolled for `check` at their desk."""
    faces = read_faces(text, 6)
    if len(faces) != check.edge.dice:
        kind = "This check" if check.edge is Edge.PLAIN else f"A check with a {check.edge.value}"
        example = "6 4 1"[: check.edge.dice * 2 - 1]
        raise Refusal(
            f"{kind} takes {check.edge.dice} dice, and you entered {len(faces)}. "
            f"Type them as in {example}."
        )
    return faces


def _time_face(check: Check, dice: Dice) -> int | None:
    return dice(6) if check.timeframe else None


def roll(check: Check, dice: Dice, entered: tuple[int, ...] = ()) -> Result:
    """Roll the check, or take its `entered` faces, and then roll its time and any damage."""
    faces = entered or tuple(dice(6) for _ in range(check.edge.dice))
    time_face, blow = _time_face(check, dice), check.blow
    damage = tuple(dice(blow.damage.sides) for _ in range(blow.damage.dice)) if blow else ()
    return Result(check, faces, time_face, bool(entered), damage_faces=damage)


def roll_if_in_doubt(check: Check, dice: Dice, entered: tuple[int, ...] = ()) -> Result:
    """Roll the check, unless it is routine and so succeeds with no dice."""
    if check.is_routine and not entered:
        return Result(check, (), _time_face(check, dice))
    return roll(check, dice, entered)


@cache
def dice_ways(edge: Edge) -> Mapping[int, int]:
    """How many throws give each sum of the two dice that count, found by resolving them all."""
    check = Check(boons=int(edge is Edge.BOON), banes=int(edge is Edge.BANE))
    return Counter(Result(check, faces).total for faces in product(range(1, 7), repeat=edge.dice))


@cache
def success_ways(net: int, edge: Edge) -> int:
    """How many throws succeed."""
    return sum(ways for total, ways in dice_ways(edge).items() if total + net >= 0)


def success_chance(net: int, edge: Edge) -> Fraction:
    return Fraction(success_ways(net, edge), edge.throws)
