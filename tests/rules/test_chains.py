import pytest

from rules.traveller.chains import ChainRule, Link, chain_modifier, retry, waiting
from rules.traveller.checks import Check, Difficulty, Modifier, Result
from rules.traveller.opposed import Method, Verdict, oppose
from tests.dice import Loaded

OLD, NEW, RAW = ChainRule


def link(effect, helper=False):
    return Link(Result(Check((Modifier("x", effect),)), (4, 4)), helper)


def total(modifiers):
    return sum(modifier.value for modifier in modifiers)


@pytest.mark.parametrize(
    ("effect", "old", "new"),
    [
        (-9, -3, -3),
        (-6, -3, -3),
        (-5, -2, -2),
        (-2, -2, -2),
        (-1, -1, -1),
        (0, 0, 1),
        (1, 1, 2),
        (5, 1, 2),
        (6, 2, 3),
        (9, 2, 3),
    ],
)
def test_the_chain_tables(effect, old, new):
    assert [chain_modifier(effect, rule) for rule in ChainRule] == [old, new, effect]


def test_only_the_link_just_before_counts():
    assert waiting([], OLD) == ()
    assert total(waiting([link(6), link(-1)], OLD)) == -1


def test_helpers_add_up_and_are_spent_by_the_next_link():
    links = [link(1), link(6, helper=True), link(3, helper=True)]
    assert total(waiting(links, OLD)) == 4
    assert total(waiting([*links, link(0)], OLD)) == 0


def test_a_negative_chain_reverses_the_link_and_not_the_helpers():
    assert total(waiting([link(6)], OLD, hinder=True)) == -2
    assert total(waiting([link(-6), link(1, helper=True)], OLD, hinder=True)) == 4


def test_a_retry_takes_the_failures_modifier():
    assert [retry(Check(), -4, rule).net for rule in ChainRule] == [-10, -10, -12]


@pytest.mark.parametrize(
    ("faces", "verdict", "margin"),
    [
        ((2, 2, 1, 1), Verdict.WIN, 2),
        ((5, 5, 6, 5), Verdict.LOSE, 1),
        ((3, 4, 5, 2), Verdict.TIE, 0),
    ],
)
def test_the_higher_effect_wins_even_when_both_fail(faces, verdict, margin):
    opposed = oppose(Check(), Check(), Method.EFFECT, OLD, Loaded(*faces))
    assert (opposed.verdict, opposed.margin) == (verdict, margin)


def test_both_sides_face_the_challengers_target():
    hard = Check(difficulty=Difficulty.DIFFICULT, tasks=2)
    assert oppose(hard, Check(), Method.EFFECT, OLD, Loaded()).opponent.check.target == 12


@pytest.mark.parametrize(
    ("own", "verdict", "margin"), [((5, 4), Verdict.WIN, 0), ((4, 4), Verdict.LOSE, 1)]
)
def test_in_a_negative_chain_the_opponent_rolls_first_and_effect_0_wins(own, verdict, margin):
    opposed = oppose(Check(), Check(), Method.NEGATIVE_CHAIN, OLD, Loaded(6, 6, *own))
    assert opposed.opponent.faces == (6, 6)
    assert (opposed.verdict, opposed.margin) == (verdict, margin)


@pytest.mark.parametrize("method", Method)
def test_each_side_gets_its_own_entered_dice(method):
    opposed = oppose(Check(), Check(), method, OLD, Loaded(), entered=((1, 2), (3, 4)))
    assert (opposed.challenger.faces, opposed.opponent.faces) == ((1, 2), (3, 4))
