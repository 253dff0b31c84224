"""The words that a chart and its card share."""

from rules.dungeon.odds import mean_turns
from rules.dungeon.skills import ThiefTable
from rules.dungeon.thief import Job
from rules.fairness import Tally
from rules.traveller.opposed import Method

# A table checks several dice many times over, so 1 in 20 would raise too many false alarms.
_UNUSUAL = 0.01


def verdict(tally: Tally) -> str:
    """In words, whether one size of die fell as fair dice would."""
    if tally.p_value is None:
        return f"too few to judge, until there are {tally.needed}"
    if tally.p_value >= _UNUSUAL:
        return "as fair dice would fall"
    return "unusually uneven; fair dice do this less than 1 time in 100"


METHODS = {Method.EFFECT: "By Effect", Method.NEGATIVE_CHAIN: "As a negative chain"}


def listed_levels(table: ThiefTable) -> tuple[int, ...]:
    """The levels that a card or a chart has room for. The first ones differ most."""
    return (1, 2, 3, 4, 5, 9, table.top_level)


def chance_cell(job: Job | None) -> str:
    """A net chance in whole percent, for a cell of a table."""
    if job is None:
        return "–"
    return "99⁺" if job.net_chance * 100 > 99 else str(round(job.net_chance * 100))


def turns_cell(job: Job | None) -> str:
    """A success's mean turns, for a cell of a table."""
    if job is None:
        return "–"
    return f"{float(mean_turns(job)):.1f}" if job.takes_time else "0"


def plain_chance(job: Job) -> str:
    """The chance before the tax."""
    return f"{job.chance} in 6" if job.sides == 6 else f"{job.chance}%"
