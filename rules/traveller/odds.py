"""Exact odds for checks, chains and opposed checks, from the functions that play uses."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.traveller.chains import ChainRule, chain_modifier, retry
from rules.traveller.checks import Check, Degree, Edge, dice_ways, success_ways
from rules.traveller.opposed import Method, Verdict, verdict

MAX_LINKS = 12


@dataclass(frozen=True)
class CheckOdds:
    """The two things that decide a check's odds: its net modifier, and its boon or bane."""

    net: int
    edge: Edge = Edge.PLAIN

    @classmethod
    def of(cls, check: Check) -> "CheckOdds":
        return cls(check.net, check.edge)

    def effects(self, received: int = 0) -> Mapping[int, int]:
        """How many throws give each Effect, with a chain modifier `received`."""
        return {total + self.net + received: ways for total, ways in dice_ways(self.edge).items()}


def degree_chances(odds: CheckOdds) -> dict[Degree, Fraction]:
    """The chance of each degree of success and failure."""
    chances = dict.fromkeys(Degree, Fraction(0))
    for effect, ways in odds.effects().items():
        chances[Degree.of(effect)] += Fraction(ways, odds.edge.throws)
    return chances


def chance_with_push(check: Check) -> Fraction:
    """The chance of succeeding at first, or on a push."""
    return 1 - (1 - check.chance) ** 2


def chance_with_retry(check: Check, rule: ChainRule) -> Fraction:
    """The chance of succeeding at first, or on one retry as a chain."""
    return check.chance + sum(
        Fraction(ways, check.edge.throws) * retry(check, effect, rule).chance
        for effect, ways in CheckOdds.of(check).effects().items()
        if effect < 0
    )


@dataclass(frozen=True)
class ChainOdds:
    """Each link's chance, the chance that none fails, and what the last one passes on."""

    links: tuple[Fraction, ...]
    all_succeed: Fraction
    passed_on: dict[int, Fraction]


def chain_odds(links: Sequence[CheckOdds], rule: ChainRule) -> ChainOdds:
    """The odds of a chain. A link depends only on the modifier it receives, so one pass does."""
    every: Mapping[int, int] = {0: 1}
    unbroken: Mapping[int, int] = {0: 1}
    throws = 1
    chances = []
    for link in links:
        throws *= link.edge.throws
        effects = _effects(link, every)
        chances.append(Fraction(sum(_successes(effects).values()), throws))
        every = _passed_on(effects, rule)
        unbroken = _passed_on(_successes(_effects(link, unbroken)), rule)
    passed_on = {modifier: Fraction(every[modifier], throws) for modifier in sorted(every)}
    return ChainOdds(tuple(chances), Fraction(sum(unbroken.values()), throws), passed_on)


def _effects(link: CheckOdds, received: Mapping[int, int]) -> Mapping[int, int]:
    effects: Counter[int] = Counter()
    for modifier, earlier_ways in received.items():
        for effect, ways in link.effects(modifier).items():
            effects[effect] += earlier_ways * ways
    return effects


def _successes(effects: Mapping[int, int]) -> Mapping[int, int]:
    return {effect: ways for effect, ways in effects.items() if effect >= 0}


def _passed_on(effects: Mapping[int, int], rule: ChainRule) -> Mapping[int, int]:
    modifiers: Counter[int] = Counter()
    for effect, ways in effects.items():
        modifiers[chain_modifier(effect, rule)] += ways
    return modifiers


def chain_grid(
    firsts: Sequence[CheckOdds], seconds: Sequence[CheckOdds], rule: ChainRule
) -> list[list[Fraction]]:
    """The chance that the second link succeeds, with a row for each first link."""

    def chance(received: Mapping[int, int], second: CheckOdds, throws: int) -> Fraction:
        won = (ways * success_ways(second.net + got, second.edge) for got, ways in received.items())
        return Fraction(sum(won), throws * second.edge.throws)

    rows = ((_passed_on(first.effects(), rule), first.edge.throws) for first in firsts)
    return [[chance(received, second, throws) for second in seconds] for received, throws in rows]


def opposed_odds(
    challenger: CheckOdds, opponent: CheckOdds, method: Method, rule: ChainRule
) -> dict[Verdict, Fraction]:
    """The challenger's chances of a win, a tie and a loss."""
    verdicts: Counter[Verdict] = Counter()
    for theirs, their_ways in opponent.effects().items():
        received = -chain_modifier(theirs, rule) if method is Method.NEGATIVE_CHAIN else 0
        for ours, our_ways in challenger.effects(received).items():
            verdicts[verdict(method, ours, theirs)] += their_ways * our_ways
    throws = challenger.edge.throws * opponent.edge.throws
    return {each: Fraction(verdicts[each], throws) for each in Verdict}
