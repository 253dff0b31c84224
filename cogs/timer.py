"""/timer: spells, potions and anything else that lasts some turns."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from discord.ext import commands

from bot.cards import encounters, rolls
from bot.cards.card import note
from bot.cards.markdown import dotted, short
from bot.entries import Kind, Visibility
from bot.handlers import command
from bot.messages import Reply
from bot.options import Option, Suggestions
from bot.table import Table
from cogs.common import secrecy, timekeeping
from cogs.common.picking import Named, pick, suggestions
from rules.dungeon.clock import MAX_DURATION, Timer
from rules.errors import Refusal
from rules.notation.expression import bounds
from rules.notation.reading import read
from rules.notation.rolling import roll
from rules.text import counted, plain_signs


def _named(table: Table) -> list[Named[Timer]]:
    named = []
    for timer in table.channel.clock.timers:
        seen = timer.seen()
        left = f"{counted(seen.left, 'turn')} left" if seen.left else f"secret #{seen.id}"
        named.append(Named(timer, seen.id, dotted(seen.label, left), [seen.label]))
    return named


async def _suggest_timers(table: Table, _filled: Mapping[str, Any]) -> Suggestions:
    return suggestions(_named(table))


class Timers(commands.GroupCog, name="timer", description="Spells and potions that run out"):
    @command("Time a spell, a potion or anything else that lasts some turns")
    async def add(
        self,
        table: Table,
        name: Annotated[str, Option("What is being timed, as in Bless", high=60)],
        turns: Annotated[str, Option("How many turns: a number, or dice such as 1d6+6", high=60)],
        secret: Annotated[
            bool, Option("Only the GM learns how long; all see its name and end", private_if=bool)
        ] = False,
    ) -> Reply:
        visibility = Visibility.BLIND if secret else Visibility.PUBLIC
        gm_id = table.keeper(visibility)
        duration, working = _duration(table, turns)
        clock = table.channel.clock.add_timer(name, table.player, duration, gm_id)
        await timekeeping.save(table, clock, "a timer set")
        card = encounters.timer(clock.timers[-1], working)
        table.log(Kind.TIMER, card, table.player, visibility)
        begins = f"{short(name)} begins"
        if secret:
            first = card if table.is_gm else note("The GM knows how long it lasts.")
            return [secrecy.hiding_options(first), *timekeeping.announce(table, f"{begins}.")]
        return timekeeping.announce(
            table, dotted(f"{begins}: {counted(duration, 'turn')}", working)
        )

    @command("End a timer early")
    async def remove(
        self, table: Table, timer: Annotated[str, Option("Which timer", suggest=_suggest_timers)]
    ) -> Reply:
        found = pick(_named(table), timer, "timer")
        if found.gm_id is not None:
            table.require_player("end a secret timer", found.player)
        clock = table.channel.clock.remove_timer(found)
        await timekeeping.save(table, clock, "a timer removed")
        return timekeeping.announce(table, f"{short(found.label)} is ended.")


def _duration(table: Table, typed: str) -> tuple[int, str]:
    """The turns, and how they were rolled. Dice are refused for what they could come to."""
    text = re.sub(r"(?i) ?turns?$", "", plain_signs(typed))
    if re.fullmatch(r"[-+]?[0-9]+", text):
        _check_range(int(text), int(text))
        return int(text), ""
    expression = None if re.search(r"(?i)[0-9] ?(hour|min|day|round|h\b)", text) else read(text)
    if not expression or expression.label or expression.target or expression.repeats > 1:
        raise Refusal("Give the time in turns alone, as in 6 or 1d6+6. An hour is 6 turns.")
    _check_range(*bounds(expression.term))
    rolled = roll(expression, table.dice)
    return rolled.throws[0].total, rolls.working(rolled)


def _check_range(least: int, most: int) -> None:
    if least < 1 or most > MAX_DURATION:
        worst = least if least < 1 else most
        raise Refusal(f"A timer lasts 1 to {MAX_DURATION:,} turns, and that can come to {worst:,}.")
