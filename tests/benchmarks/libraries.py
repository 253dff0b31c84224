"""The rules beside the libraries that do the same jobs."""

import subprocess
import sys
import tempfile
import timeit
from contextlib import contextmanager
from subprocess import PIPE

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
import d20, sys, timeit
for line in sys.stdin:
    text = line.strip()
    print(timeit.timeit(lambda: d20.roll(text, allow_comments=True).total, number=100), flush=True)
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


@contextmanager
def d20_timer():
    """Times 100 rolls. d20 installs an old lark over ours, so it has an environment to itself."""
    with tempfile.TemporaryDirectory() as folder:
        python = f"{folder}/bin/python"
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run(
            [python, "-m", "pip", "-q", "install", "d20==1.1.2"], check=True, capture_output=True
        )
        with subprocess.Popen([python, "-c", D20], stdin=PIPE, stdout=PIPE, text=True) as worker:

            def timed(text):
                print(text, file=worker.stdin, flush=True)
                return float(worker.stdout.readline())

            yield timed


async def d20(report):
    """Reading and rolling with nothing cached, turn about so that both meet the same noise."""

    def our_timer(text):
        return timeit.timeit(lambda: roll(read(text), system_dice), number=100)

    with d20_timer() as their_timer:
        for text in EXPRESSIONS:
            rounds = [(our_timer(text), their_timer(text)) for _ in range(100)]
            ours, theirs = (min(times) * 1e4 for times in zip(*rounds, strict=True))
            report(f"Rolling {text}", f"{ours:.0f} µs, d20 {theirs:.0f} µs", ours <= theirs)
