"""The rules beside the libraries that do the same jobs."""

import asyncio
import json
import subprocess
import sys
import tempfile
import timeit

from bot.client import system_dice
from rules.notation.reading import read
from rules.notation.rolling import roll
from rules.traveller import checks
from rules.traveller.chains import ChainRule
from rules.traveller.odds import Footing, chain_grid
from tests import oracle

EXPRESSIONS = ["1d20", "2d6+1", "4d6kh3", "(2d6+1)*10", "1d20+1d4+3 >= 15", "10d6"]
# Allowing comments is how d20 reads a label, as we always do, and it also turns d20's cache off.
D20 = """
import d20, json, sys, timeit
print(json.dumps([
    min(timeit.repeat(lambda: d20.roll(x, allow_comments=True).total, number=300, repeat=9)) / 300
    for x in sys.argv[1:]
]))
"""


def best(work, number):
    return min(timeit.repeat(work, number=number, repeat=9)) / number


async def icepool(report):
    """A 20 by 20 grid of two-link chains, with our caches emptied each time."""
    nets = range(-17, 3)
    links = [Footing(net) for net in nets]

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


def time_d20():
    # It installs an old lark over the new one, so it gets an environment of its own.
    with tempfile.TemporaryDirectory() as folder:
        python = f"{folder}/bin/python"
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run(
            [python, "-m", "pip", "-q", "install", "d20==1.1.2"], check=True, capture_output=True
        )
        return json.loads(subprocess.check_output([python, "-c", D20, *EXPRESSIONS]))


async def d20(report):
    """Reading and rolling, with nothing cached."""
    for text, theirs in zip(EXPRESSIONS, await asyncio.to_thread(time_d20), strict=True):
        ours = best(lambda text=text: roll(read(text), system_dice), 300)
        report(f"Rolling {text}", f"{ours * 1e6:.0f} µs, d20 {theirs * 1e6:.0f} µs", ours <= theirs)
