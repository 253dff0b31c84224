import random
from collections import Counter
from fractions import Fraction as F
from itertools import product

import icepool
import pytest

from bot.readers.checks import read_links
from rules.dungeon.encounters import Wandering
from rules.dungeon.odds import by_level, encounter_chance, mean_turns
from rules.dungeon.skills import Skill, ThiefTable
from rules.dungeon.thief import plan
from rules.errors import Refusal
from rules.fairness import chi_squared_tail, tally
from rules.traveller import odds
from rules.traveller.chains import ChainRule
from rules.traveller.checks import Check, Edge, Modifier, success_chance
from rules.traveller.odds import CheckOdds, chain_odds, opposed_odds
from rules.traveller.opposed import Method, Verdict
from tests import oracle

NETS = range(-26, 9)
OLD = ChainRule.PRINTING_2016


def effects(footing):
    return oracle.two_dice(footing.edge.value) + footing.net


@pytest.mark.parametrize(
    ("nets", "chances"),
    [
        ((-8, -8), "1/3 32/81 145/432"),
        ((-6, -8), "199/432 731/1296 721/1296"),
        ((-8, -8, -8), "13663/46656 4399/11664 4345/15552"),
    ],
)
def test_the_last_link_succeeds(nets, chances):
    found = [chain_odds([CheckOdds(net) for net in nets], rule).links[-1] for rule in ChainRule]
    assert found == [F(chance) for chance in chances.split()]


def test_second_links_that_the_first_cannot_change():
    grid = odds.chain_grid([CheckOdds(net) for net in NETS], [CheckOdds(1), CheckOdds(-15)], OLD)
    assert {tuple(row) for row in grid} == {(1, 0)}


def test_what_a_first_link_at_minus_8_passes_on():
    expected = {-3: F(1, 36), -2: F(7, 18), -1: F(1, 6), 0: F(5, 36), 1: F(5, 18)}
    assert chain_odds([CheckOdds(-8)], OLD).passed_on == expected


@pytest.mark.parametrize(
    ("net", "method", "win", "tie"),
    [
        (-8, Method.EFFECT, "575/1296", "73/648"),
        (-6, Method.EFFECT, "287/432", "125/1296"),
        (-8, Method.NEGATIVE_CHAIN, "695/1296", "0"),
    ],
)
def test_opposed_values(net, method, win, tie):
    found = opposed_odds(CheckOdds(net), CheckOdds(-8), method, OLD)
    assert (found[Verdict.WIN], found[Verdict.TIE]) == (F(win), F(tie))


@pytest.mark.parametrize("edge", Edge)
def test_checks_agree_with_icepool(edge):
    for net in NETS:
        die = effects(CheckOdds(net, edge))
        check = Check((Modifier("x", net + 8),), boons=edge is Edge.BOON, banes=edge is Edge.BANE)
        degrees = die.map(oracle.degree)
        assert check.chance == success_chance(net, edge) == oracle.succeeds(die)
        assert list(odds.degree_chances(CheckOdds(net, edge)).values()) == [
            degrees.probability(n) for n in range(6)
        ]
        assert odds.chance_with_push(check) == oracle.succeeds(icepool.highest(die, die))
        for rule in ChainRule:
            seconds = [die + oracle.passed_on(icepool.Die([e]), rule.value) for e in die]
            ends = [e if e >= 0 else second for e, second in zip(die, seconds, strict=True)]
            retried = icepool.Die(ends, times=list(die.quantities()))
            assert odds.chance_with_retry(check, rule) == oracle.succeeds(retried)


@pytest.mark.parametrize("rule", ChainRule)
def test_the_chain_grid_agrees_with_icepool(rule):
    footings = [CheckOdds(net) for net in NETS]
    assert odds.chain_grid(footings, footings, rule) == oracle.chain_grid(NETS, NETS, rule.value)


@pytest.mark.parametrize(("rule", "length"), list(product(ChainRule, (1, 2, 5, 12))))
def test_long_chains_agree_with_icepool(rule, length):
    chooser = random.Random(length)
    links = [CheckOdds(chooser.randint(-10, -3), chooser.choice(list(Edge))) for _ in range(length)]
    modifier, unbroken, all_succeed, chances = icepool.Die([0]), icepool.Die([0]), 1, []
    for link in links:
        effect = effects(link) + modifier
        chances.append(oracle.succeeds(effect))
        modifier = oracle.passed_on(effect, rule.value)
        survivors = effects(link) + unbroken
        all_succeed *= oracle.succeeds(survivors)
        unbroken = oracle.passed_on(
            icepool.Die({e: n for e, n in survivors.items() if e >= 0}), rule.value
        )
    found = chain_odds(links, rule)
    assert (list(found.links), found.all_succeed) == (chances, all_succeed)
    assert found.passed_on == {value: modifier.probability(value) for value in modifier}


@pytest.mark.parametrize("rule", [ChainRule.PRINTING_2016, ChainRule.PRINTING_2022])
def test_a_chains_work_grows_with_its_length(rule, monkeypatch):
    calls = []
    real = odds.chain_modifier
    monkeypatch.setattr(odds, "chain_modifier", lambda *args: calls.append(1) or real(*args))
    chain_odds([CheckOdds(-7)] * 12, rule)
    assert 12 <= len(calls) <= 12 * 2 * 17


@pytest.mark.parametrize(("ours", "theirs"), list(product(Edge, repeat=2)))
def test_opposed_checks_agree_with_icepool(ours, theirs):
    for net, other in product(NETS, (-26, -9, -4, 8)):
        sides = CheckOdds(net, ours), CheckOdds(other, theirs)
        gap = (effects(sides[0]) - effects(sides[1])).map(lambda n: (n > 0) - (n < 0))
        by_effect = opposed_odds(*sides, Method.EFFECT, OLD)
        assert list(by_effect.values()) == [gap.probability(n) for n in (1, 0, -1)]
        for rule in ChainRule:
            hindered = effects(sides[0]) - oracle.passed_on(effects(sides[1]), rule.value)
            assert opposed_odds(*sides, Method.NEGATIVE_CHAIN, rule)[
                Verdict.WIN
            ] == oracle.succeeds(hindered)


@pytest.mark.parametrize(("table", "exploding"), list(product(ThiefTable, (False, True))))
def test_thief_tables_agree_with_icepool(table, exploding):
    deepest = icepool.d100.explode(depth=71) if exploding else icepool.d100
    for skill in table.skills:
        for level, job in by_level(table, skill, exploding).items():
            chance = table.chance(skill, level)
            on_a_d6 = table is ThiefTable.BX and skill is Skill.HEAR_NOISE
            die, net = (icepool.d6, chance) if on_a_d6 else (deepest, chance * level)
            won = [(n, ways) for n, ways in die.items() if n <= net and n != 100]
            ways_to_win = sum(ways for _, ways in won)
            assert job.net_chance == F(ways_to_win, die.denominator())
            assert mean_turns(job) == F(sum(-(-n // chance) * ways for n, ways in won), ways_to_win)


def test_the_chance_of_an_encounter_depends_on_where_the_count_stands():
    job = plan(ThiefTable.BX, Skill.OPEN_LOCKS, 3)
    assert encounter_chance(job, Wandering(), 0) == (0 + F(1, 6) + F(1, 6)) / 3
    assert encounter_chance(job, Wandering(), 1) == (F(1, 6) + F(1, 6) + F(11, 36)) / 3
    assert encounter_chance(job, Wandering(chance=0), 1) == 0


@pytest.mark.parametrize(
    "typed", ["+1 8, 0 10 boon", "+1; +0 difficult BOON,", "1 8+, −0 vs 10  boon"]
)
def test_reading_links(typed):
    assert read_links(typed) == (CheckOdds(-7), CheckOdds(-10, Edge.BOON))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("8", "Link 1"),
        ("+1 8, x", "Link 2"),
        ("+1 8 0 10", "Link 1"),
        (",", "1 to 12"),
        ("0," * 13, "1 to 12"),
    ],
)
def test_unclear_links_are_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_links(typed)


@pytest.mark.parametrize(
    ("freedom", "critical"), [(3, 11.345), (5, 15.086), (9, 21.666), (19, 36.191)]
)
def test_the_chi_squared_tail_matches_the_published_one_percent_points(freedom, critical):
    assert chi_squared_tail(critical, freedom) == pytest.approx(0.01, abs=1e-5)


def test_tallies():
    fair = [(6, face) for face in range(1, 7)] * 5
    (d6, d100) = tally(Counter([*fair, (100, 10), (100, 11), (100, 100), (7, 1)]))
    assert (d6.mean, d6.p_value, d100.p_value) == (3.5, 1, None)
    assert d100.counts == (1, 1, 0, 0, 0, 0, 0, 0, 0, 1)
    assert tally({(6, 6): 30})[0].p_value < 1e-9
