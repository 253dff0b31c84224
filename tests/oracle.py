"""The rules written again in icepool, sharing no code with the bot, to check its odds against."""

from functools import cache

import icepool

TABLES = {"2016": (-3, -2, -1, 0, 1, 2), "2022": (-3, -2, -1, 1, 2, 3)}


@cache
def two_dice(edge):
    three = icepool.d6.pool(3)
    return {"plain": 2 @ icepool.d6, "boon": three.highest(2).sum(), "bane": three.lowest(2).sum()}[
        edge
    ]


def degree(effect):
    return sum(effect >= least for least in (-5, -1, 0, 1, 6))


def passed_on(effects, rule):
    return effects if rule == "effect" else effects.map(lambda effect: TABLES[rule][degree(effect)])


def succeeds(effects):
    return (effects >= 0).probability(True)


def chain_grid(firsts, seconds, rule):
    dice = two_dice("plain")
    rows = (passed_on(dice + first, rule) for first in firsts)
    return [[succeeds(dice + second + modifier) for second in seconds] for modifier in rows]
