from dataclasses import replace

import pytest

from rules.dungeon.attempts import Attempt, Progress
from rules.dungeon.clock import Clock
from rules.dungeon.encounters import Encounter, Wandering
from rules.dungeon.lights import LightKind
from rules.dungeon.passage import Dungeon, begin, pass_turns, work
from rules.dungeon.skills import Skill, ThiefTable
from rules.dungeon.thief import Outcome, Unit, plan
from rules.errors import Refusal
from rules.player import Player
from tests.dice import Loaded

WREN = Player(1, "Wren")
QUIET = Dungeon(Wandering(chance=0), True, Loaded())


def monsters(pause=True):
    return Dungeon(Wandering(), pause, Loaded(then=1), now=500)


def started(clock, turns, alongside=False, dungeon=QUIET, thief=WREN, **more):
    outcome = Outcome(plan(ThiefTable.BX, Skill.OTHER, 9, chance=10), (turns * 10,))
    clock, attempt = clock.add_attempt(Attempt(0, thief, outcome, turns, **more))
    return begin(clock, attempt.id, alongside, dungeon)


def test_a_torch_lit_on_turn_4_warns_on_9_and_is_out_on_10():
    clock = pass_turns(Clock(turn=4).add_light(LightKind.TORCH, WREN), 5, QUIET).clock
    assert (clock.turn, clock.lights[0].left, clock.dark) == (9, 1, False)
    passage = pass_turns(clock, 5, QUIET)
    assert (passage.clock.turn, len(passage.lights_out), passage.clock.dark) == (10, 1, True)


def test_only_the_last_light_stops_the_clock_and_darkness_does_not_stop_it_again():
    clock = Clock().add_light(LightKind.TORCH, WREN).add_light(LightKind.LANTERN, WREN)
    assert not pass_turns(clock, 6, QUIET).clock.dark
    passage = pass_turns(clock, 144, QUIET)
    assert passage.passed == 24
    assert pass_turns(passage.clock, 5, QUIET).passed == 5


def test_a_doused_light_keeps_what_it_has_and_gives_none():
    clock = Clock().add_light(LightKind.LANTERN, WREN).add_light(LightKind.TORCH, WREN)
    clock = pass_turns(clock.set_lit(clock.lights[0], False), 9, QUIET).clock
    assert (clock.turn, clock.dark, [light.left for light in clock.lights]) == (6, True, [24])
    assert not clock.set_lit(clock.lights[0], True).dark


@pytest.mark.parametrize(("every", "turns"), [(1, [1, 2, 3, 4, 5, 6]), (2, [2, 4, 6]), (5, [5])])
def test_wandering_checks_follow_multiples_of_the_setting(every, turns):
    dungeon = Dungeon(Wandering(every), True, Loaded(then=6))
    assert [check.turn for check in pass_turns(Clock(), 6, dungeon).checks] == turns


@pytest.mark.parametrize("chance", range(7))
def test_at_or_under_the_chance_is_an_encounter(chance):
    checks = [Wandering(1, chance).check(1, Loaded(face)) for face in range(1, 7)]
    assert sum(bool(check and check.encounter) for check in checks) == chance
    assert all(checks) == (chance > 0)


def test_an_encounter_rolls_distance_surprise_and_reaction():
    assert Wandering().check(2, Loaded(1, 3, 4, 2, 3, 5, 6)).encounter == Encounter(
        70, True, False, 11
    )
    assert Wandering().check(2, Loaded(1, 1, 1, 3, 2, 1, 1)).encounter == Encounter(
        20, False, True, 2
    )
    reactions = [Encounter(20, False, False, total).reaction for total in range(2, 13)]
    assert reactions == [
        "attacks",
        *["hostile"] * 3,
        *["uncertain"] * 3,
        *["indifferent"] * 3,
        "friendly",
    ]


@pytest.mark.parametrize(("pause", "passed"), [(True, 2), (False, 6)])
def test_an_encounter_stops_the_clock_only_if_the_table_pauses(pause, passed):
    assert pass_turns(Clock(), 6, monsters(pause)).passed == passed


def test_a_rest_is_a_turn_that_clears_fatigue():
    tired = pass_turns(Clock(), 7, QUIET).clock
    rested = pass_turns(tired, 1, QUIET, resting=True).clock
    assert (tired.since_rest, rested.since_rest, rested.turn) == (7, 0, 8)


def test_timers_end_after_their_turns():
    clock = Clock().add_timer("Bless", WREN, 3, None)
    assert pass_turns(clock, 2, QUIET).clock.timers[0].left == 1
    assert [timer.label for timer in pass_turns(clock, 3, QUIET).timers_ended] == ["Bless"]


def test_two_thieves_share_their_turns():
    first = started(Clock(), 3, gm_id=9)
    second = started(first.clock, 4, thief=Player(2, "Pip"))
    assert (second.clock.turn, [x.spent for x in second.attempts_ended]) == (5, [3, 4])


@pytest.mark.parametrize(("turns", "turn"), [(2, 3), (3, 3), (5, 5)])
def test_alongside_counts_from_the_latest_attempts_start(turns, turn):
    passage = started(started(Clock(), 3).clock, turns, alongside=True)
    assert (passage.clock.turn, passage.attempts_ended[0].spent) == (turn, turns)


def test_a_secret_attempt_alongside_passes_no_further_turn():
    clock = started(started(Clock(), 3, gm_id=9).clock, 3, alongside=True, gm_id=9).clock
    assert (clock.turn, [x.spent for x in clock.attempts]) == (1, [1, 1])


def test_alongside_nothing_is_refused():
    with pytest.raises(Refusal, match="no earlier attempt"):
        started(Clock(), 1, alongside=True)


def test_a_held_attempt_gains_nothing_until_it_is_released():
    clock = started(Clock(), 5, dungeon=monsters()).clock
    assert pass_turns(clock, 1, QUIET).clock.attempts[0].spent == 2
    for still_held in (clock, clock.release(held_before=500)):
        with pytest.raises(Refusal, match="Waiting for the GM"):
            work(still_held, 1, QUIET)
    assert work(clock.release(held_before=501), 1, QUIET).clock.turn == 5


def test_other_units_leave_the_clock_alone_and_it_leaves_them():
    clock = started(Clock(), 3, gm_id=9, unit=Unit.ROUNDS).clock
    assert (clock.turn, clock.since_latest_attempt) == (0, None)
    (attempt,) = pass_turns(clock, 2, monsters()).clock.attempts
    assert (attempt.spent, attempt.progress) == (1, Progress.HELD)


def test_rewinding_keeps_a_newer_attempts_roll_and_never_reuses_an_id():
    later = started(Clock(), 3, gm_id=9).clock
    rewound = later.rewound_to(Clock())
    assert rewound.attempts == (replace(later.attempts[0], spent=0, stopped=True),)
    assert (rewound.turn, rewound.next_id, later.reset().next_id) == (0, 2, 2)


def test_what_players_see_holds_no_secret():
    clock = started(Clock().add_timer("Potion", WREN, 9, gm_id=9), 3, gm_id=9).clock
    seen = clock.seen()
    assert (seen.timers[0].left, seen.attempts[0].open_roll, seen.attempts[0].success) == (
        None,
    ) * 3
    assert pass_turns(clock, 1, monsters()).seen(open_checks=False).checks == ()


def test_an_encounter_is_rolled_on_d6s():
    Wandering().check(2, dice := Loaded(1))
    assert dice.asked == [6] * 7


def test_removing_a_light_is_dark_only_if_doused_ones_are_all_that_is_left():
    one = Clock().add_light(LightKind.TORCH, WREN)
    two = one.add_light(LightKind.TORCH, WREN)
    doused = two.set_lit(two.lights[1], False)
    assert [x.remove_light(x.lights[0]).dark for x in (one, two, doused)] == [False, False, True]
