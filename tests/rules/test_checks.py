from fractions import Fraction as F

import pytest

from rules.dice import read_faces
from rules.errors import Refusal
from rules.text import hundredths, percent
from rules.traveller.checks import (
    Check,
    Degree,
    Difficulty,
    Edge,
    Modifier,
    Result,
    characteristic_modifier,
    entered_faces,
    roll,
    roll_if_in_doubt,
    success_chance,
    unskilled_modifier,
)
from rules.traveller.timeframes import Timeframe
from tests.dice import Loaded

CHANCES_FROM_MINUS_12 = {
    Edge.PLAIN: "1/36 1/12 1/6 5/18 5/12 7/12 13/18 5/6 11/12 35/36",
    Edge.BOON: "2/27 43/216 77/216 113/216 49/72 29/36 193/216 205/216 53/54 215/216",
    Edge.BANE: "1/216 1/54 11/216 23/216 7/36 23/72 103/216 139/216 173/216 25/27",
}


@pytest.mark.parametrize("edge", Edge)
def test_the_chance_at_every_net(edge):
    expected = [0, 0, *map(F, CHANCES_FROM_MINUS_12[edge].split()), 1, 1]
    assert [success_chance(net, edge) for net in range(-14, 0)] == expected


def test_effect_is_the_total_less_the_target_and_0_succeeds():
    check = Check((Modifier("DEX", 1), Modifier("Pilot", 2), Modifier("rain", -1)))
    assert (Result(check, (3, 3)).total, Result(check, (3, 3)).effect) == (8, 0)
    assert Result(check, (3, 3)).success
    assert not Result(check, (3, 2)).success


def test_a_natural_2_or_12_means_nothing_special():
    assert Result(Check((Modifier("x", 6),)), (1, 1)).degree is Degree.MARGINAL_SUCCESS
    assert Result(Check((Modifier("x", -5),)), (6, 6)).degree is Degree.MARGINAL_FAILURE


def test_characteristic_modifiers():
    expected = [-3, -2, -2, -1, -1, -1, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3]
    assert [characteristic_modifier(score) for score in range(20)] == expected


def test_jack_of_all_trades_eases_unskilled_but_never_above_0():
    assert [unskilled_modifier(level) for level in range(6)] == [-3, -2, -1, 0, 0, 0]


def test_targets():
    assert ", ".join(f"{x.title} {Check(difficulty=x).target}" for x in Difficulty) == (
        "Simple 2, Easy 4, Routine 6, Average 8, Difficult 10, Very Difficult 12, "
        "Formidable 14, Impossible 16"
    )
    assert Check().target == 8
    assert Check(tasks=3).target == 12
    assert Check(difficulty=Difficulty.IMPOSSIBLE, tasks=2).target == 18


@pytest.mark.parametrize(
    ("boons", "banes", "dice", "total"),
    [(1, 0, 3, 10), (3, 0, 3, 10), (2, 1, 3, 10), (0, 1, 3, 5), (1, 3, 3, 5), (2, 2, 2, 7)],
)
def test_boons_and_banes_cancel_and_do_not_stack(boons, banes, dice, total):
    result = roll(Check(boons=boons, banes=banes), Loaded(6, 1, 4))
    assert (len(result.faces), result.total) == (dice, total)


@pytest.mark.parametrize(
    ("effects", "degree"),
    [
        (range(-30, -5), "Exceptional Failure"),
        (range(-5, -1), "Average Failure"),
        ([-1], "Marginal Failure"),
        ([0], "Marginal Success"),
        (range(1, 6), "Average Success"),
        (range(6, 30), "Exceptional Success"),
    ],
)
def test_degrees(effects, degree):
    assert {Degree.of(effect).value for effect in effects} == {degree}


def test_the_timeframe_ladder():
    assert ", ".join(row.taken(3) for row in Timeframe) == (
        "3 seconds, 3 combat rounds, 30 seconds, 3 minutes, 30 minutes, "
        "3 hours, 12 hours, 30 hours, 3 days"
    )


@pytest.mark.parametrize(
    ("pace", "net", "time"),
    [
        (-3, -14, "5 seconds"),
        (-2, -12, "5 combat rounds"),
        (-1, -10, "50 seconds"),
        (1, -6, "50 minutes"),
        (5, 2, "5 days"),
    ],
)
def test_pace_moves_the_row_and_the_modifier(pace, net, time):
    result = roll(Check(timeframe=Timeframe.MINUTES, pace=pace), Loaded(1, 1, 5))
    assert (result.check.net, result.check.time_taken(result.time_face)) == (net, time)


@pytest.mark.parametrize(("pace", "words"), [(-4, "3 steps faster"), (6, "5 steps slower")])
def test_a_step_off_the_ladder_is_refused(pace, words):
    with pytest.raises(Refusal, match=words):
        Check(timeframe=Timeframe.MINUTES, pace=pace)


def test_with_no_timeframe_pace_gives_its_modifier_and_no_time_is_rolled():
    dice = Loaded(3, 3)
    assert roll(Check(pace=8), dice).total == 22
    assert dice.rolled == 2


@pytest.mark.parametrize(
    ("check", "automatic"),
    [
        (Check(difficulty=Difficulty.ROUTINE), True),
        (Check(difficulty=Difficulty.EASY, tasks=2, pace=1), True),
        (Check(difficulty=Difficulty.SIMPLE, pace=-1), False),
        (Check(difficulty=Difficulty.ROUTINE, tasks=2), False),
        (Check(pace=3), False),
    ],
)
def test_roll_only_when_in_doubt(check, automatic):
    dice = Loaded(then=1)
    result = roll_if_in_doubt(check, dice)
    assert (result.automatic, result.success and dice.rolled == 0) == (automatic, automatic)


def test_an_automatic_success_still_takes_its_time_and_real_dice_still_count():
    check = Check(difficulty=Difficulty.ROUTINE, timeframe=Timeframe.HOURS)
    assert roll_if_in_doubt(check, Loaded(4)).time_face == 4
    assert not roll_if_in_doubt(check, Loaded(4), entered=(1, 1)).success


@pytest.mark.parametrize(
    "typed", ["6 4 1", "6,4,1", "6+4+1", " 6, 4, 1 ", "[6, 4, 1]", "\uff16 4 1"]
)
def test_entered_dice(typed):
    assert entered_faces(Check(boons=1), typed) == (6, 4, 1)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("6", "2 dice"),
        ("6 4 1", "2 dice"),
        ("7 1", "“7”"),
        ("0 1", "“0”"),
        ("64", "“64”"),
        (",", "No dice"),
        ("a b", "“a”"),
        ("6 -4", "“-4”"),
    ],
)
def test_impossible_dice_are_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        entered_faces(Check(), typed)


def test_00_is_100():
    assert read_faces("00 07", 100) == (100, 7)


def test_chances_are_never_rounded_to_a_certainty():
    chances = [F(0), F(1, 10**6), F(1, 16), F(49, 72), F(49997, 50000), F(1)]
    assert [percent(x) for x in chances] == ["0%", "<0.1%", "6.3%", "68.1%", ">99.9%", "100%"]
    assert hundredths(F(64, 33)) == "1.94"


def test_a_check_and_its_time_are_rolled_on_d6s():
    timed = Check(difficulty=Difficulty.EASY, boons=1, timeframe=Timeframe.HOURS)
    roll(timed, dice := Loaded())
    roll_if_in_doubt(timed, dice)
    assert dice.asked == [6] * 5
    assert (timed.time_taken(None), Check().time_taken(3)) == (None, None)
