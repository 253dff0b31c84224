"""/light: torches, lanterns and magic light."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from discord.ext import commands

from bot.cards.markdown import dotted
from bot.interactions.context import Context
from bot.interactions.decorators import button, command
from bot.interactions.options import Option, Suggest, Suggestions
from bot.interactions.replies import Reply, Say
from bot.play.candidates import Candidate, pick, suggestions
from bot.play.delve import supplies, timekeeping
from bot.play.delve.actions import ClockAction, OnPress
from bot.play.delve.cards import clock as cards
from bot.play.delve.timekeeping import Report
from rules.characters.supplies import Spent
from rules.dungeon.clock import MAX_DURATION, Clock
from rules.dungeon.lights import Light, LightKind


def _named(ctx: Context, lit: bool | None) -> list[Candidate[Light]]:
    """The lights that are lit, or doused, or for None either."""
    named = []
    for light in ctx.channel.clock.lights:
        if lit in (None, light.lit):
            holder, kind = light.player.name, cards.noun(light.kind)
            name = f"{holder}'s {kind}"
            left = cards.lasts(light) if light.endless else f"{cards.lasts(light)} left"
            label = dotted(name, left, None if light.lit else "doused")
            named.append(
                Candidate(light, light.id, label, [holder, kind, name, f"{holder} {kind}"])
            )
    return named


def _suggest(lit: bool | None) -> Suggest:
    async def lights(ctx: Context, _filled: Mapping[str, Any]) -> Suggestions:
        return suggestions(_named(ctx, lit))

    return lights


_WHICH = "Which light: pick one, or type its holder's name"


class Lights(commands.GroupCog, name="light", description="Torches, lanterns and magic light"):
    """The /light commands, which answer in one line, and the clock's buttons for light."""

    @command("Light a torch (6 turns), a lantern (24) or a magic light (for good)")
    async def add(
        self,
        ctx: Context,
        kind: Annotated[LightKind, Option("What is lit")],
        holder: Annotated[str, Option("Who carries it; you if left out", high=60)] = "",
        turns: Annotated[int | None, Option("How long, if not the usual", 1, MAX_DURATION)] = None,
    ) -> Reply:
        clock = await supplies.with_light(ctx, kind, holder, turns)
        light = clock.lights[-1]
        spent, low = await supplies.fuel(ctx, light)
        return await _changed(
            ctx, clock, light, "lit", dotted("is lit", cards.lasts(light), low), spent
        )

    @command("Put a light out, keeping what it has left")
    async def douse(
        self, ctx: Context, light: Annotated[str, Option(_WHICH, suggest=_suggest(lit=True))]
    ) -> Reply:
        found = pick(_named(ctx, lit=True), light, "burning light")
        clock = ctx.channel.clock.set_lit(found, False)
        return await _changed(ctx, clock, replace(found, lit=False), "doused", "is doused")

    @command("Light a doused light again")
    async def relight(
        self, ctx: Context, light: Annotated[str, Option(_WHICH, suggest=_suggest(lit=False))]
    ) -> Reply:
        found = pick(_named(ctx, lit=False), light, "doused light")
        clock = ctx.channel.clock.relight(found)
        return await _changed(
            ctx, clock, replace(found, lit=True), "relit", f"is relit · {cards.lasts(found)}"
        )

    @command("Stop tracking a light")
    async def remove(
        self, ctx: Context, light: Annotated[str, Option(_WHICH, suggest=_suggest(lit=None))]
    ) -> Reply:
        found = pick(_named(ctx, lit=None), light, "light")
        clock = ctx.channel.clock.remove_light(found)
        return await _changed(ctx, clock, replace(found, lit=False), "removed", "is gone")

    @button(ClockAction.NEW_TORCH)
    async def new_torch(
        self, ctx: Context, revision: int, on_press: int = OnPress.EDIT, is_lantern: int = 0
    ) -> Reply:
        """Light the presser a torch or lantern, where no failing light says whose it is."""
        if revision != ctx.channel.revision:
            return timekeeping.stale(ctx)
        kind = LightKind.LANTERN if is_lantern else LightKind.TORCH
        clock = await supplies.with_light(ctx, kind)
        return await _lit_by_button(ctx, clock, clock.lights[-1], on_press)

    @button(ClockAction.RELIGHT)
    async def renew(self, ctx: Context, light_id: int, on_press: int = OnPress.EDIT) -> Reply:
        """Renew a failing, spent or doused light for the same holder, whoever presses."""
        clock = ctx.channel.clock
        for light in clock.to_relight:
            if light.id == light_id:
                return await _lit_by_button(ctx, clock.relight(light), light, on_press)
        return timekeeping.stale(ctx)


async def _lit_by_button(ctx: Context, clock: Clock, light: Light, on_press: int) -> Reply:
    """Save and show a light that is fresh, unless `light` is a doused one."""
    spent, low = await supplies.fuel(ctx, light) if light.lit else ([], None)
    await timekeeping.save(ctx, clock, f"a {cards.noun(light.kind)} lit", spent)
    card = timekeeping.clock_card(ctx, Report([f"{cards.whose(light)} {dotted('is lit', low)}."]))
    return timekeeping.after_press(card, on_press)


async def _changed(
    ctx: Context, clock: Clock, light: Light, logged: str, said: str, spent: Sequence[Spent] = ()
) -> Reply:
    await timekeeping.save(ctx, clock, f"a {cards.noun(light.kind)} {logged}", spent)
    line = f"{cards.icon(light)} {cards.whose(light)} {said}."
    return [Say(cards.one_line(f"{line} {cards.IN_THE_DARK}" if clock.dark else line))]
