"""Finds whom the words after "at" or "on" name, and suggests them."""

import re
from collections.abc import Sequence

from bot.interactions.context import Context
from bot.play.fight.roster import Fighter, Roster, find_roster
from bot.readers.line.who import places_of
from rules.fight.fights import State
from rules.text import folded
from rules.words import FILLER

_LONGEST_NAME = 6
_MOST_NAMES = 40
_AIMED = re.compile(r"(?P<line>.*?)(?: at(?: (?P<begun>.*))?)?", re.IGNORECASE)


def everyone(roster: Roster) -> list[Fighter]:
    """Those in the fight, and then the rest of the party."""
    others = (roster.as_fighter(x) for x in roster.members.values())
    return [*roster.fighters, *(x for x in others if not x.slot.number)]


def named(typed: str, among: Sequence[Fighter]) -> list[Fighter]:
    """Those whom some words name, in order; nobody, if any of the words is no name.

    A name that several share means those of them who are standing.
    """
    words = [x for x in re.split("[ ,&]+", folded(typed)) if x and x not in (*FILLER, "and", "the")]
    names, found = [x.name for x in among], list[Fighter]()
    while words and len(found) < _MOST_NAMES:
        for length in range(min(len(words), _LONGEST_NAME), 0, -1):
            name = " ".join(words[:length])
            if places := places_of(name, names) or places_of(name.removesuffix("s"), names):
                break
        else:
            return []
        each = [among[place] for place in places]
        found += [x for x in each if x.state is not State.DOWN] or each[:1]
        words = words[length:]
    return found


async def aimed_lines(ctx: Context, typed: str, attacker_is_foe: bool) -> list[str]:
    """An attack's line, aimed at each standing opponent whose name it may have begun."""
    roster, parts = await find_roster(ctx), _AIMED.fullmatch(typed)
    if not (roster and parts) or "#" in typed:
        return []
    opponents = (x for x in roster.opponents(0) if x.slot.is_foe != attacker_is_foe)
    names = (folded(x.name) for x in opponents)
    lines = [f"{parts['line']} at {x}" for x in names if x.startswith(folded(parts["begun"] or ""))]
    return [x for x in lines if folded(x) != folded(typed)]
