from collections import Counter
from itertools import product

import pytest

from rules.characters.sheets import Adventurer, ChanceKind, SheetChance, Thief
from rules.dungeon.camp import camp
from rules.dungeon.chances import ThiefRules, job_for, jobs_of
from rules.dungeon.clock import Clock
from rules.dungeon.encounters import Wandering
from rules.dungeon.exploring import Activity, Chance, Feat, chance_of, roll
from rules.dungeon.lights import LightKind
from rules.dungeon.odds import by_level, encounter_chance, mean_turns
from rules.dungeon.passage import Dungeon
from rules.dungeon.skills import Skill, ThiefTable, read_skills
from rules.dungeon.time_of_day import day_and_hour, read_time
from rules.errors import Refusal
from rules.player import Player
from tests.dice import Loaded

BX, RC = ThiefRules(), ThiefRules(ThiefTable.RC)


def having(skill, kind, value, sheet=Thief):
    return sheet(
        "Pip", 3, "thief" if sheet is Thief else "elf", chances=(SheetChance(skill, kind, value),)
    )


@pytest.mark.parametrize(
    ("sheet", "in_six"),
    [
        (None, [1, 1, 1, 2]),
        (Adventurer("Bram", 9, "fighter"), [1, 1, 1, 2]),
        (Adventurer("Durgan", 3, "dwarf"), [2, 1, 2, 2]),
        (Adventurer("Lirael", 3, "cleric", race="elf"), [2, 2, 1, 2]),
        (Adventurer("Tam", 3, "halfling"), [2, 1, 1, 2]),
        (Thief("Wren", 3), [3, 1, 1, 2]),
        (Thief("Old", 30), [5, 1, 1, 2]),
        (having("Secret Doors", ChanceKind.IN_SIX, 1, Adventurer), [2, 1, 1, 2]),
        (having("Room Traps", ChanceKind.ADJUSTMENT, 2), [3, 1, 3, 2]),
        (having("Hear Noise", ChanceKind.IN_SIX, 4), [4, 1, 1, 2]),
    ],
)
def test_exploring_chances(sheet, in_six):
    assert [chance_of(sheet, feat, BX) for feat in Feat] == list(map(Chance, in_six))


def test_a_door_is_forced_by_strength():
    sheets = [Adventurer("Bram", 1, "fighter", strength=n) for n in range(3, 19)]
    faces = [chance_of(sheet, Feat.FORCE_DOOR, BX).faces for sheet in sheets]
    assert faces == [1] * 6 + [2] * 4 + [3] * 3 + [4] * 2 + [5]


def test_a_thief_listens_untaxed_and_never_worse_than_their_race():
    assert chance_of(Thief("Wren", 3), Feat.LISTEN, RC) == Chance(40, 100)
    assert chance_of(Thief("Wren", 3), Feat.LISTEN, RC, pips=-1) == Chance(23, 100)
    assert chance_of(Thief("Tam", 1, race="halfling"), Feat.LISTEN, RC) == Chance(2)


@pytest.mark.parametrize(("pips", "successes"), [(-5, 0), (0, 2), (1, 3), (5, 6)])
def test_at_or_under_the_chance_succeeds(pips, successes):
    rolls = [roll(None, Activity.FORCE_DOOR, BX, pips, Loaded(face)) for face in range(1, 7)]
    assert [x.success for (x,) in rolls] == [True] * successes + [False] * (6 - successes)


def test_a_percentage_is_no_modifier_for_a_d6():
    with pytest.raises(Refusal, match="pips"):
        chance_of(None, Feat.LISTEN, BX, pips=10)


@pytest.mark.parametrize(
    ("sheet", "skill", "expected"),
    [
        (Thief("Wren", 3), "Open Locks", (35, 100, 3)),
        (Thief("Wren", 3), "Hear Noise", (3, 6, 1)),
        (having("Open Locks", ChanceKind.ADJUSTMENT, 5), "Open Locks", (40, 100, 3)),
        (having("Open Locks", ChanceKind.PERCENT, 50), "Open Locks", (50, 100, 3)),
        (having("Hear Noise", ChanceKind.ADJUSTMENT, 1), "Hear Noise", (4, 6, 1)),
        (having("Hear Noise", ChanceKind.ADJUSTMENT, 15), "Hear Noise", (4, 6, 1)),
        (having("Tracking", ChanceKind.IN_SIX, 2), "tracking", (2, 6, 1)),
    ],
)
def test_the_thief_modifier_adds_to_the_tables_percentages_alone(sheet, skill, expected):
    job = job_for(sheet, skill, 3, ThiefRules(modifier=10))
    assert (job.chance, job.sides, job.multiple) == expected


def test_only_a_thief_has_the_whole_table():
    elf = having("Hide in Shadows", ChanceKind.ADJUSTMENT, 10, Adventurer)
    assert {name: job.chance for name, job in jobs_of(elf, 3, BX).items()} == {
        "Hide in Shadows": 30
    }
    assert len(jobs_of(Thief("Wren", 3), 3, ThiefRules(modifier=10))) == 8


def test_the_odds_follow_the_house_rules():
    lock = Skill.OPEN_LOCKS
    assert list(by_level(ThiefTable.BX, lock, False, modifier=-20))[:2] == [3, 4]
    job = by_level(ThiefTable.BX, lock, False, modifier=5, untaxed=[lock])[3]
    assert (job.net, mean_turns(job), encounter_chance(job, Wandering(), 1)) == (30, 0, 0)


def test_a_list_of_skills():
    expected = (Skill.MOVE_SILENTLY, Skill.CLIMB_WALLS, Skill.HIDE_IN_SHADOWS)
    assert read_skills("HIDE IN SHADOWS, climb and silently;") == expected
    assert read_skills("None") == ()
    for unclear in ("traps", "juggle", ",", "hide climb"):
        with pytest.raises(Refusal):
            read_skills(unclear)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Day 3 21:40", "Day 3 21:40"),
        ("day3, 9:40 P.M.", "Day 3 21:40"),
        ("Day 12 at 7am", "Day 12 07:00"),
        ("9pm", "Day 2 21:00"),
        ("12am", "Day 2 00:00"),
        ("12pm", "Day 2 12:00"),
        ("0930", "Day 2 09:30"),
        ("21.40", "Day 2 21:40"),
        ("21", "Day 2 21:00"),
        ("noon", "Day 2 12:00"),
        ("Day 21", "Day 21 06:10"),
    ],
)
def test_a_typed_time_keeps_what_it_leaves_out(typed, shown):
    assert day_and_hour(read_time(typed, current=30 * 60 + 10)) == shown


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("9", "9am or 9pm"),
        ("25:00", "no such time"),
        ("13pm", "no such time"),
        ("9:75", "no such time"),
        ("Day 0 9pm", "from 1"),
        ("Day 3", "no hour"),
        ("dusk", "can't read"),
    ],
)
def test_an_unclear_time_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_time(typed, current=None)


def test_every_pair_of_a_camps_turns_is_checked_as_often():
    pairs = Counter()
    for faces in product(range(1, 7), range(1, 6)):
        passage = camp(Clock(), 1, 2, Dungeon(Wandering(), True, Loaded(*faces, then=6)))
        pairs[tuple(check.turn for check in passage.checks)] += 1
    assert (len(pairs), set(pairs.values())) == (15, {2})


def test_magic_light_shines_on_in_camp_and_its_end_wakes_nobody():
    clock = Clock().add_light(LightKind.MAGIC, Player(1, "Lirael"), 3)
    passage = camp(clock, 2, 1, Dungeon(Wandering(chance=0), True, dice := Loaded()))
    assert (passage.passed, passage.ended_on, passage.clock.dark) == (12, {1: 3}, True)
    assert dice.asked == []
