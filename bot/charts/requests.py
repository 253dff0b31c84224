"""What can be drawn. A request holds all that its picture depends on, so it is the cache's key."""

from dataclasses import dataclass
from enum import Enum

from rules.dungeon.skills import ThiefTable
from rules.dungeon.thief import Job
from rules.fairness import Tally
from rules.traveller.chains import ChainRule
from rules.traveller.odds import Footing


@dataclass(frozen=True)
class CheckCurves:
    footing: Footing


@dataclass(frozen=True)
class ChainSpread:
    first: Footing
    rule: ChainRule


@dataclass(frozen=True)
class ChainMaps:
    first: Footing
    second: Footing
    rule: ChainRule


@dataclass(frozen=True)
class OpposedMaps:
    ours: Footing
    theirs: Footing
    target: int
    rule: ChainRule


@dataclass(frozen=True)
class ThiefCurves:
    job: Job
    level: int


class Measure(Enum):
    NET_CHANCE = "net-chance"
    MEAN_TURNS = "mean-turns"


@dataclass(frozen=True)
class ThiefGrid:
    table: ThiefTable
    exploding: bool
    measure: Measure
    level: int | None = None


@dataclass(frozen=True)
class ThiefCsv:
    table: ThiefTable
    exploding: bool


@dataclass(frozen=True)
class DiceBars:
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
