"""Exact odds for a thief's job. The averages are over the attempts that succeed."""

from collections.abc import Callable, Collection
from contextlib import suppress
from fractions import Fraction

from rules.dungeon.encounters import Wandering
from rules.dungeon.skills import Skill, ThiefTable
from rules.dungeon.thief import FailureCost, Job, plan
from rules.errors import Refusal


def mean_turns(job: Job) -> Fraction:
    """How long a success takes on average."""
    return _mean(job, Fraction)


def encounter_chance(job: Job, wandering: Wandering, turn: int) -> Fraction:
    """The chance that monsters wander by during a job begun after this turn."""
    return _mean(job, lambda turns: wandering.chance_within(turns, turn))


def chance_of_outlasting(job: Job, turns: int, secret: bool) -> Fraction:
    """The chance that a job, successful or not, is still going on after one or more `turns`."""
    late = sum(list(job.band_chances())[turns:], Fraction(0))
    fumble = Fraction(job.sides == 100 and not job.exploding, 100)
    if secret and not job.skill.outcome_is_plain:
        return late / job.net_chance
    if secret:
        return late + (1 - job.net_chance - fumble) * (job.most_turns > turns)
    if job.failure_cost is FailureCost.ONE or job.sides == 6:
        return late
    return late + max(1 - job.chance_up_to(job.net + turns * job.chance) - fumble, Fraction(0))


def _mean(job: Job, value: Callable[[int], Fraction]) -> Fraction:
    if not job.takes_time:
        return value(0)
    weighted = (chance * value(turns) for turns, chance in enumerate(job.band_chances(), start=1))
    return sum(weighted, Fraction(0)) / job.net_chance


def by_level(
    table: ThiefTable,
    skill: Skill,
    exploding: bool,
    modifier: int = 0,
    untaxed: Collection[Skill] = (),
) -> dict[int, Job]:
    """The job at each level where the skill can be tried, under a channel's house rules."""
    jobs = {}
    for level in range(1, table.top_level + 1):
        # A level at which the skill has no chance is refused, and so is left out.
        with suppress(Refusal):
            jobs[level] = plan(
                table,
                skill,
                level,
                exploding=exploding,
                table_modifier=modifier,
                takes_time=skill not in untaxed,
            )
    return jobs
