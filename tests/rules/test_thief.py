import csv
from collections import Counter
from fractions import Fraction as F
from pathlib import Path

import pytest

from rules.dungeon.odds import mean_turns
from rules.dungeon.skills import Skill, ThiefTable
from rules.dungeon.thief import FailureCost, Outcome, entered_faces, plan, roll, secret_ending
from rules.errors import Refusal
from tests.dice import Loaded

BX, RC, BFRPG = ThiefTable
EXPECTED = list(
    csv.DictReader((Path(__file__).parents[1] / "data/time_tax_expected.csv").read_text().split())
)


def fate(job, *faces):
    outcome = Outcome(job, faces)
    return outcome.success, outcome.turns


@pytest.mark.parametrize("row", EXPECTED, ids=lambda x: f"{x['table']}-{x['level']}-{x['skill']}")
def test_net_chance_and_turns_for_every_skill_and_level(row):
    shared = row["skill"] == "find_remove_traps"
    for skill in (
        (Skill.FIND_TRAPS, Skill.REMOVE_TRAPS) if shared else [Skill[row["skill"].upper()]]
    ):
        job = plan(ThiefTable(row["table"]), skill, int(row["level"]))
        assert (job.chance, job.net_chance * 100) == (int(row["base"]), int(row["net_pct"]))
        assert (mean_turns(job), job.most_turns) == (
            F(row["mean_turns_exact"]),
            int(row["max_turns"]),
        )
        played = [turns for won, turns in (fate(job, n) for n in range(1, 101)) if won]
        assert (len(played), F(sum(played), len(played))) == (int(row["net_pct"]), mean_turns(job))


def test_level_3_move_silently():
    job = plan(BX, Skill.MOVE_SILENTLY, 3)
    expected = [(True, 1)] * 30 + [(True, 2)] * 30 + [(True, 3)] * 30 + [(False, 1)] * 10
    assert [fate(job, n) for n in range(1, 101)] == expected


def test_level_4_open_locks_fails_only_on_100():
    job = plan(BX, Skill.OPEN_LOCKS, 4)
    assert [fate(job, n) for n in (90, 91, 99, 100)] == [
        (True, 3),
        (True, 4),
        (True, 4),
        (False, 1),
    ]


def test_at_level_1_or_without_the_tax_the_rule_changes_nothing():
    for job in (
        plan(BX, Skill.OPEN_LOCKS, 1),
        plan(BX, Skill.OPEN_LOCKS, 3, modifier=-10, tax=False),
    ):
        assert [fate(job, n) for n in (15, 16)] == [(True, 1), (False, 1)]


def test_a_failure_by_margin_and_a_natural_100():
    job = plan(BX, Skill.REMOVE_TRAPS, 3, failure_cost=FailureCost.MARGIN)
    assert [fate(job, n)[1] for n in (61, 80, 81, 99, 100)] == [1, 1, 2, 2, 1]


def test_exploding_failures():
    job = plan(BX, Skill.REMOVE_TRAPS, 6, exploding=True, failure_cost=FailureCost.MARGIN)
    assert roll(job, Loaded(100, 100, 40)).faces == (100, 100, 40)
    throws = [
        (81,),
        (100, 20),
        (100, 21),
        (100, 60),
        (100, 61),
        (100, 99),
        (100, 100, 1),
        (100, 100, 40),
    ]
    assert [fate(job, *faces) for faces in throws] == [(True, n) for n in (3, 3, 4, 4, 5, 5, 6, 6)]
    assert [fate(job, 100, 100, n) for n in (41, 81)] == [(False, 1), (False, 2)]
    assert job.net_chance == F(49997, 50000)


def test_a_100_is_rolled_again_only_when_exploding():
    assert roll(plan(BX, Skill.OPEN_LOCKS, 6), Loaded(100, 5)).faces == (100,)


@pytest.mark.parametrize(
    ("level", "exploding", "faces", "turn"),
    [
        (3, False, (67,), 3),
        (3, False, (57,), 3),
        (3, False, (20,), 1),
        (3, False, (100,), 1),
        (3, True, (100, 5), 3),
        (6, True, (100, 100, 41), 6),
    ],
)
def test_a_secret_failure_waits_for_the_last_turn_that_could_succeed(level, exploding, faces, turn):
    outcome = Outcome(plan(BX, Skill.REMOVE_TRAPS, level, exploding=exploding), faces)
    assert secret_ending(outcome, reveal=True, dice=Loaded()) == turn


def every_decoy(outcome):
    """The ending turn for each face of the one die that the decoy rolls."""
    asked = []
    secret_ending(outcome, False, lambda sides: asked.append(sides) or 1)
    faces = range(1, (asked or [1])[0] + 1)
    return Counter(secret_ending(outcome, False, lambda _, n=n: n) for n in faces)


def shares(counts):
    return {turn: F(count, counts.total()) for turn, count in counts.items()}


@pytest.mark.parametrize("skill", [Skill.MOVE_SILENTLY, Skill.HIDE_IN_SHADOWS, Skill.CLIMB_WALLS])
@pytest.mark.parametrize("level", [1, 2, 3, 4, 7, 14])
def test_unrevealed_failures_end_on_turns_distributed_exactly_as_successes(skill, level):
    outcomes = [Outcome(plan(BX, skill, level), (n,)) for n in range(1, 101)]
    successes = Counter(secret_ending(x, False, Loaded()) for x in outcomes if x.success)
    for failure in (outcomes[-1], next(x for x in outcomes if not x.success)):
        assert shares(every_decoy(failure)) == shares(successes)


def test_the_decoy_is_exact_when_exploding_too():
    job = plan(BX, Skill.MOVE_SILENTLY, 4, exploding=True)
    successes = Counter()
    for n in range(1, 100):
        successes[Outcome(job, (n,)).turns] += 100
        if Outcome(job, (100, n)).success:
            successes[Outcome(job, (100, n)).turns] += 1
    assert shares(every_decoy(Outcome(job, (100, 41)))) == shares(successes)


def test_hear_noise_in_bx_is_a_d6_of_one_turn_and_never_taxed():
    job = plan(BX, Skill.HEAR_NOISE, 7, exploding=True, failure_cost=FailureCost.MARGIN)
    assert [fate(job, n) for n in range(1, 7)] == [(True, 1)] * 4 + [(False, 1)] * 2
    assert {secret_ending(Outcome(job, (n,)), False, Loaded()) for n in range(1, 7)} == {1}
    assert fate(plan(BX, Skill.HEAR_NOISE, 1, modifier=-1, failure_cost=FailureCost.MARGIN), 6) == (
        False,
        1,
    )
    assert plan(BX, Skill.HEAR_NOISE, 14, modifier=1).net_chance == 1
    assert plan(BX, Skill.HEAR_NOISE, 2, chance=30).net == 60
    assert (plan(RC, Skill.HEAR_NOISE, 3).net, plan(BFRPG, Skill.HEAR_NOISE, 2).net) == (120, 68)


def test_the_tables_differ_as_the_editions_do():
    assert [table.top_level for table in ThiefTable] == [14, 36, 20]
    assert [BX.chance(Skill.HEAR_NOISE, n) for n in range(1, 15)] == [2] * 2 + [3] * 4 + [4] * 4 + [
        5
    ] * 4
    for table in (BX, RC):
        assert [table.chance(Skill.READ_LANGUAGES, n) for n in (3, 4, 14)] == [0, 80, 80]
    assert [BFRPG.chance(skill, 20) for skill in BFRPG.skills] == [88, 83, 83, 99, 93, 99, 73, 95]


@pytest.mark.parametrize(("table", "level"), [(BX, 4), (RC, 5)])
def test_the_level_from_which_every_percentile_skill_nets_99(table, level):
    def all_net_99(n):
        skills = [x for x in table.skills if table.sides(x) == 100 and table.chance(x, n)]
        return all(plan(table, skill, n).net_chance == F(99, 100) for skill in skills)

    assert [n for n in range(1, table.top_level + 1) if not all_net_99(n)] == list(range(1, level))


def test_the_exact_averages_where_the_published_ones_are_approximate():
    jobs = [plan(table, Skill.MOVE_SILENTLY, level) for table, level in ((BX, 4), (BX, 8), (RC, 8))]
    assert [mean_turns(job) for job in jobs] == [F(64, 33), F(133, 99), F(146, 99)]


@pytest.mark.parametrize(
    ("table", "changes"), [(BX, [0, 0, -5, -15]), (RC, [-5, -25, -30, -40]), (BFRPG, [0] * 4)]
)
def test_a_victims_level(table, changes):
    base = table.chance(Skill.PICK_POCKETS, 10)
    jobs = [plan(table, Skill.PICK_POCKETS, 10, victim_level=n) for n in (1, 5, 6, 8)]
    assert [job.chance - base for job in jobs] == changes


@pytest.mark.parametrize(
    ("table", "level", "face", "noticed"),
    [
        (BX, 1, 20, None),
        (BX, 1, 40, False),
        (BX, 1, 41, True),
        (BX, 8, 100, False),
        (RC, 8, 100, True),
        (RC, 1, 40, False),
        (RC, 1, 41, True),
        (BFRPG, 1, 99, None),
    ],
)
def test_a_failed_pick_is_noticed(table, level, face, noticed):
    assert Outcome(plan(table, Skill.PICK_POCKETS, level), (face,)).noticed is noticed
    assert Outcome(plan(table, Skill.OPEN_LOCKS, level), (face,)).noticed is None


@pytest.mark.parametrize(
    ("table", "skill", "level", "more", "cause"),
    [
        (BX, Skill.OPEN_LOCKS, 1, {"modifier": -15}, "no chance"),
        (BX, Skill.READ_LANGUAGES, 3, {}, "no chance at level 3"),
        (BFRPG, Skill.READ_LANGUAGES, 9, {}, "Give a chance"),
        (BX, Skill.OTHER, 1, {}, "Give a chance"),
        (BX, Skill.OPEN_LOCKS, 15, {}, "1 to 14"),
        (BX, Skill.HEAR_NOISE, 1, {"modifier": 10}, "d6"),
        (BX, Skill.OPEN_LOCKS, 1, {"victim_level": 3}, "only for Pick Pockets"),
    ],
)
def test_refusals(table, skill, level, more, cause):
    with pytest.raises(Refusal, match=cause):
        plan(table, skill, level, **more)


def test_entered_dice():
    plain, exploding = (plan(BX, Skill.OPEN_LOCKS, 3, exploding=x) for x in (False, True))
    assert (entered_faces(plain, "00"), entered_faces(exploding, "00 23")) == ((100,), (100, 23))
    for job, typed in [
        (plain, "100 23"),
        (plain, "101"),
        (plain, "0"),
        (exploding, "100"),
        (exploding, "5 5"),
    ]:
        with pytest.raises(Refusal):
            entered_faces(job, typed)


def test_the_dice_are_d100s_except_for_hear_noise_in_bx():
    dice = Loaded(100, 5)
    for skill in (Skill.OPEN_LOCKS, Skill.HEAR_NOISE):
        roll(plan(BX, skill, 3, exploding=True), dice)
    assert dice.asked == [100, 100, 6]
