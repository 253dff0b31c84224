"""Counts as people type them, and the chance that a job outlasts the light."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from bot.readers.supplies import Change, read_changes
from rules.characters.supplies import Staple, Supply, count_of, staple
from rules.dungeon.odds import chance_of_outlasting
from rules.dungeon.skills import Skill
from rules.dungeon.thief import FailureCost, Job, Outcome, secret_ending


@pytest.mark.parametrize(
    "typed",
    [
        "6 torches",
        "6x torches",
        "6 × torches",
        "torches 6",
        "torches: 6",
        "torches=6",
        "torches (6)",
        "torches x6",
        "torches x 6",
        "torches ×6",
        "torches (x6)",
        " torches  \uff16.",
    ],
)
def test_a_count_is_set(typed):
    assert read_changes(typed) == [Change("torches", 6, is_added=False)]


def test_a_sign_adds():
    changes = read_changes("arrows −2,+1,000 credits; flax-3 and air 2,box 120")
    assert [(x.name, x.count, x.is_added) for x in changes] == [
        *[("arrows", -2, True), ("credits", 1000, True), ("flax", -3, True)],
        *[("air", 2, False), ("box", 120, False)],
    ]


def test_one_thing_has_several_names():
    oils = ["Oil", "flask of oil", "Oil (flask)", "lamp oil"]
    assert {staple(x) for x in oils} == {Staple.OIL} and staple("olive oil") is None
    assert count_of((Supply("Iron spikes", 12),), "iron spike") == 12


def endings(job, secret):
    """Each turn on which the job could end with its chance, by throwing every die."""
    for first, second in product(range(1, job.sides + 1), range(1, 101 if job.exploding else 2)):
        outcome = Outcome(job, (first, second) if job.exploding and first == 100 else (first,))
        share = Fraction(1, job.sides * (100 if job.exploding else 1))
        if not secret:
            yield outcome.turns, share
            continue
        asked = [1]
        secret_ending(
            outcome, job.skill.outcome_is_plain, lambda n, asked=asked: asked.append(n) or 1
        )
        for face in range(1, asked[-1] + 1):
            ending = secret_ending(outcome, job.skill.outcome_is_plain, lambda _, face=face: face)
            yield ending, share / asked[-1]


@pytest.mark.parametrize("secret", [False, True])
@pytest.mark.parametrize(
    "job",
    [
        Job(Skill.OPEN_LOCKS, 25, 3),
        Job(Skill.OPEN_LOCKS, 35, 5),
        Job(Skill.OPEN_LOCKS, 15, 2, failure_cost=FailureCost.MARGIN),
        Job(Skill.OPEN_LOCKS, 30, 4, exploding=True, failure_cost=FailureCost.MARGIN),
        Job(Skill.MOVE_SILENTLY, 30, 3),
        Job(Skill.HEAR_NOISE, 2, 1, sides=6, failure_cost=FailureCost.MARGIN),
    ],
)
def test_the_chance_of_outlasting_the_light_agrees_with_brute_force(job, secret):
    ends = Counter()
    for turn, share in endings(job, secret):
        ends[turn] += share
    for light in (1, 2):
        late = sum(share for turn, share in ends.items() if turn > light)
        assert chance_of_outlasting(job, light, secret) == late
