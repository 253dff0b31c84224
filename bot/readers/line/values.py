"""What a line can mean, and the names that it may use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum

from rules.characters.sheets import Character
from rules.dungeon.exploring import Activity
from rules.fight.throws import ThrowRequest
from rules.fight.weapons import Manner
from rules.notation.expression import Expression
from rules.traveller.requests import CheckRequest
from rules.visibility import Visibility

MAX_GROUP = 25


@dataclass(frozen=True)
class Names:
    """The caller's own things, which a line may name."""

    active: Character | None = None
    characters: Sequence[Character] = ()
    """Every sheet that they may roll for."""
    party: Sequence[Character] = ()
    saved: Mapping[str, str] = field(default_factory=dict)
    tables: Sequence[str] = ()
    fighting: int | None = None
    """The place in `characters` of their own who is in the fight, if the active one is not."""
    is_old_school: bool = False
    """Whether the party's game is, which settles an ambiguous word where no sheet does."""
    combatants: Sequence[str] = ()
    """Everyone in the fight, at whom a guess may aim an attack."""


class Roller(Enum):
    """Which kind of person a side of a line rolls for."""

    ACTIVE = "active"
    CHARACTER = "character"
    PARTY = "party"
    NPC = "npc"


@dataclass(frozen=True)
class Who:
    """Who rolls, and how many of them. An `NPC` is an opponent with a name and no sheet."""

    roller: Roller = Roller.ACTIVE
    index: int = 0
    """A `CHARACTER`'s place in `Names.characters`."""
    name: str = ""
    count: int = 1

    @property
    def is_group(self) -> bool:
        return self.roller is Roller.PARTY or self.count > 1


@dataclass(frozen=True)
class Side:
    """Who rolls on one side of a check, and what is asked of them."""

    who: Who = Who()
    request: CheckRequest = field(default_factory=CheckRequest)


class Purpose(Enum):
    """What a check is rolled as, if not by itself."""

    LINK = "chain"
    NEW_CHAIN = "new chain"
    HELP = "help"
    INITIATIVE = "initiative"


@dataclass(frozen=True, kw_only=True)
class _Line:
    label: str = ""
    visibility: Visibility | None = None
    """None if the line does not say."""


@dataclass(frozen=True)
class DiceLine(_Line):
    """Any dice, to which the Effect of the caller's latest check may be added."""

    expression: Expression
    adds_effect: bool = False
    who: Who = Who()
    """The character whose Effect it is."""


@dataclass(frozen=True)
class CheckLine(_Line):
    """A Traveller check: alone, in a chain, for a group, or against an `opponent`."""

    side: Side
    opponent: Side | None = None
    purpose: Purpose | None = None


@dataclass(frozen=True)
class AttemptLine(_Line):
    """An attempt at a thief's skill, or at one that the sheet gives a chance for."""

    who: Who
    skill: str
    modifier: int = 0
    level: int | None = None
    """The thief's level, which is typed by one who has no sheet."""


@dataclass(frozen=True)
class ExploreLine(_Line):
    """Listening, searching or forcing a door."""

    who: Who
    activity: Activity
    modifier: int = 0


@dataclass(frozen=True)
class TableLine(_Line):
    """A roll on one of the caller's random tables."""

    name: str
    modifier: int = 0


@dataclass(frozen=True)
class AttackLine(_Line):
    """An attack in either game, with a `weapon` of the sheet's or else with its first."""

    side: Side
    weapon: str = ""
    manner: Manner = Manner.PLAIN
    target: str = ""
    """As in "at goblin 2"."""

    @property
    def who(self) -> Who:
        return self.side.who


@dataclass(frozen=True)
class OldSchoolLine(_Line):
    """A B/X roll other than an attack."""

    who: Who
    request: ThrowRequest


Line = DiceLine | CheckLine | AttemptLine | ExploreLine | TableLine | AttackLine | OldSchoolLine
