"""What can be drawn. A request holds all that its picture depends on, so it is the cache's key."""

from dataclasses import dataclass
from enum import Enum

from rules.dungeon.skills import Skill, ThiefTable
from rules.dungeon.thief import Job, Unit
from rules.fairness import Tally
from rules.traveller.chains import ChainRule
from rules.traveller.checks import Check
from rules.traveller.odds import CheckOdds
from rules.traveller.opposed import Method


@dataclass(frozen=True)
class CheckCurves:
    """A check's chance against its net modifier, with a boon, plain, and with a bane."""

    odds: CheckOdds
    auto_success: Check | None = None
    """The check itself if `auto_success` is on, since its target and pace then matter too."""


@dataclass(frozen=True)
class ChainSpread:
    """The modifiers that a chain's first link may pass on, against its net modifier."""

    first: CheckOdds
    rule: ChainRule


@dataclass(frozen=True)
class ChainMaps:
    """A heat map of a second link's chance under one rule, by both links' net modifiers."""

    first: CheckOdds
    second: CheckOdds
    rule: ChainRule


@dataclass(frozen=True)
class OpposedMaps:
    """A heat map of the chance to win by one method, by both sides' modifiers."""

    ours: CheckOdds
    theirs: CheckOdds
    target: int
    rule: ChainRule
    method: Method = Method.EFFECT


class Measure(Enum):
    """Which of a thief's figures a chart shows."""

    NET_CHANCE = "net-chance"
    MEAN_TURNS = "mean-turns"


@dataclass(frozen=True)
class ThiefCurves:
    """One skill by level in each edition, with this job marked. `modifier` is the channel's."""

    job: Job
    level: int
    measure: Measure = Measure.NET_CHANCE
    unit: Unit = Unit.TURNS
    modifier: int = 0


@dataclass(frozen=True)
class ThiefGrid:
    """Every skill of an edition at several levels, under a channel's settings.

    `own` holds the asker's jobs at `level`, with their sheet's own chances.
    """

    table: ThiefTable
    exploding: bool
    measure: Measure
    level: int | None = None
    modifier: int = 0
    untaxed: tuple[Skill, ...] = ()
    own: tuple[Job, ...] = ()


@dataclass(frozen=True)
class ThiefCsv:
    """Every skill of an edition at every level, and then the asker's `own` jobs by name."""

    table: ThiefTable
    exploding: bool
    level: int | None = None
    modifier: int = 0
    untaxed: tuple[Skill, ...] = ()
    own: tuple[tuple[str, Job], ...] = ()


@dataclass(frozen=True)
class DiceBars:
    """How often each face of one size of die came up."""

    tally: Tally


Request = (
    CheckCurves
    | ChainSpread
    | ChainMaps
    | OpposedMaps
    | ThiefCurves
    | ThiefGrid
    | ThiefCsv
    | DiceBars
)
