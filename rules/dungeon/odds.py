"""Exact odds for a thief's job. The averages are over the attempts that succeed."""

from collections.abc import Callable
from fractions import Fraction

from rules.dungeon.encounters import Wandering
from rules.dungeon.skills import Skill, ThiefTable
from rules.dungeon.thief import Job, plan


def mean_turns(job: Job) -> Fraction:
    return _mean(job, Fraction)


def encounter_chance(job: Job, wandering: Wandering, turn: int) -> Fraction:
    """The chance that monsters wander by during a job begun after this turn."""
    return _mean(job, lambda turns: wandering.chance_within(turns, turn))


def _mean(job: Job, value: Callable[[int], Fraction]) -> Fraction:
    weighted = (chance * value(turns) for turns, chance in enumerate(job.band_chances(), start=1))
    return sum(weighted, Fraction(0)) / job.net_chance


def by_level(table: ThiefTable, skill: Skill, exploding: bool) -> dict[int, Job]:
    """The plain job at each level where the skill can be tried."""
    levels = range(1, table.top_level + 1) if skill in table.skills else ()
    return {
        level: plan(table, skill, level, exploding=exploding)
        for level in levels
        if table.chance(skill, level)
    }
