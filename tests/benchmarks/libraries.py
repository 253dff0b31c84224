"""The rules beside the libraries that do the same jobs."""

import timeit

from rules.traveller import checks
from rules.traveller.chains import ChainRule
from rules.traveller.odds import CheckOdds, chain_grid
from tests import oracle


def best(work, number):
    return min(timeit.repeat(work, number=number, repeat=9)) / number


async def icepool(report):
    """A 20 by 20 grid of two-link chains, with our caches emptied each time."""
    nets = range(-17, 3)
    links = [CheckOdds(net) for net in nets]

    def ours():
        checks.dice_ways.cache_clear()
        checks.success_ways.cache_clear()
        return chain_grid(links, links, ChainRule.PRINTING_2016)

    def theirs():
        return oracle.chain_grid(nets, nets, "2016")

    assert ours() == theirs()
    fast, slow = best(ours, 5) * 1000, best(theirs, 1) * 1000
    report(
        "20×20 chain grid",
        f"{fast:.1f} ms, {slow / fast:.0f} times faster than icepool's {slow:.0f} ms",
        slow >= 10 * fast,
    )
