"""/light: torches and lanterns."""

from collections.abc import Mapping
from typing import Annotated, Any

from discord.ext import commands

from bot.actions import Action
from bot.cards.clock import whose
from bot.cards.markdown import dotted
from bot.handlers import button, command
from bot.messages import Reply, Retire
from bot.options import Option, Suggest, Suggestions
from bot.table import Table
from cogs.common import timekeeping
from cogs.common.picking import Named, pick, suggestions
from rules.dungeon.clock import MAX_DURATION, Clock, Light, LightKind
from rules.player import Player
from rules.text import counted


def _named(table: Table, lit: bool | None) -> list[Named[Light]]:
    named = []
    for light in table.channel.clock.lights:
        if lit in (None, light.lit):
            holder, kind = light.player.name, light.kind.value
            name = f"{holder}'s {kind}"
            label = dotted(name, f"{counted(light.left, 'turn')} left", "doused" * (not light.lit))
            named.append(Named(light, light.id, label, [holder, kind, name, f"{holder} {kind}"]))
    return named


def _suggest(lit: bool | None) -> Suggest:
    async def lights(table: Table, _filled: Mapping[str, Any]) -> Suggestions:
        return suggestions(_named(table, lit))

    return lights


_WHICH = "Which light: pick one, or type its holder's name"


class Lights(commands.GroupCog, name="light", description="Torches and lanterns"):
    @command("Light a torch (6 turns) or a lantern (24)")
    async def add(
        self,
        table: Table,
        kind: Annotated[LightKind, Option("What is lit")],
        holder: Annotated[str, Option("Who carries it; you if left out", high=60)] = "",
        turns: Annotated[int | None, Option("How long, if not the usual", 1, MAX_DURATION)] = None,
    ) -> Reply:
        player = Player(table.user.user_id, holder) if holder else table.player
        return await _light(table, kind, player, turns)

    @command("Put a light out, keeping what it has left")
    async def douse(
        self, table: Table, light: Annotated[str, Option(_WHICH, suggest=_suggest(lit=True))]
    ) -> Reply:
        found = pick(_named(table, lit=True), light, "burning light")
        clock = table.channel.clock.set_lit(found, False)
        return await _changed(table, clock, found, "doused", "is doused")

    @command("Light a doused torch or lantern again")
    async def relight(
        self, table: Table, light: Annotated[str, Option(_WHICH, suggest=_suggest(lit=False))]
    ) -> Reply:
        found = pick(_named(table, lit=False), light, "doused light")
        clock = table.channel.clock.set_lit(found, True)
        return await _changed(table, clock, found, "relit", "burns again")

    @command("Stop tracking a light")
    async def remove(
        self, table: Table, light: Annotated[str, Option(_WHICH, suggest=_suggest(lit=None))]
    ) -> Reply:
        found = pick(_named(table, lit=None), light, "light")
        clock = table.channel.clock.remove_light(found)
        return await _changed(table, clock, found, "removed", "is gone")

    @button(Action.NEW_TORCH)
    async def new_torch(self, table: Table, revision: int) -> Reply:
        if revision != table.channel.revision:
            return timekeeping.stale(table)
        return [Retire(), *await _light(table, LightKind.TORCH, table.player)]


async def _light(table: Table, kind: LightKind, holder: Player, turns: int | None = None) -> Reply:
    clock = table.channel.clock.add_light(kind, holder, turns)
    return await _changed(table, clock, clock.lights[-1], "lit", "is lit")


async def _changed(table: Table, clock: Clock, light: Light, logged: str, said: str) -> Reply:
    await timekeeping.save(table, clock, f"a {light.kind.value} {logged}")
    return timekeeping.announce(table, f"{whose(light)} {said}.")
