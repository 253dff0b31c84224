"""Making camp: hours of rest, with a few wandering checks at random turns."""

from dataclasses import replace

from rules.dice import Dice
from rules.dungeon.clock import MINUTES_PER_TURN, Clock
from rules.dungeon.encounters import Wandering
from rules.dungeon.passage import MAX_TURNS_AT_ONCE, Dungeon, Passage, break_off, next_turn
from rules.errors import Refusal
from rules.text import counted

TURNS_PER_HOUR = 60 // MINUTES_PER_TURN
MAX_HOURS = MAX_TURNS_AT_ONCE // TURNS_PER_HOUR


def camp(clock: Clock, hours: int, checks: int, dungeon: Dungeon) -> Passage:
    """Stop work, douse every flame and rest, until the hours pass or play pauses."""
    turns = hours * TURNS_PER_HOUR
    if checks > turns:
        raise Refusal(
            f"A camp of {counted(hours, 'hour')} has {turns} turns, and so {turns} checks at most."
        )
    return _sleep(clock, turns, checks, dungeon)


def back_to_sleep(clock: Clock, dungeon: Dungeon) -> Passage:
    """Take up an interrupted camp for the turns that it had left, with no wandering checks."""
    return _sleep(clock, clock.camp_left, 0, dungeon)


def _sleep(clock: Clock, turns: int, checks: int, dungeon: Dungeon) -> Passage:
    for light in clock.lights:
        if light.lit and light.kind.burns:
            clock = clock.set_lit(light, False)
    chance = dungeon.wandering.chance
    checked = _random_turns(turns, checks if chance else 0, dungeon.dice)
    passage = replace(break_off(clock), asked=turns)
    for turn in range(1, turns + 1):
        wandering = Wandering(every=1, chance=chance if turn in checked else 0)
        passage = next_turn(passage, replace(dungeon, wandering=wandering), resting=True)
        if dungeon.pause_on_encounter and passage.interruptions:
            break
    return replace(passage, clock=replace(passage.clock, camp_left=turns - passage.passed))


def _random_turns(turns: int, count: int, dice: Dice) -> set[int]:
    """`count` different turns from 1 to `turns`, each as likely as any other."""
    remaining = list(range(1, turns + 1))
    return {remaining.pop(dice(len(remaining)) - 1) for _ in range(count)}
