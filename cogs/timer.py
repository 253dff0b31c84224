"""/timer: spells, potions and anything else that lasts some turns, and the GM's hidden events."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from discord.ext import commands

from bot.cards.card import Card, Tone, note
from bot.cards.markdown import dotted, short
from bot.interactions.context import Context
from bot.interactions.decorators import command
from bot.interactions.options import Option, Suggestions
from bot.interactions.replies import Reply, Say
from bot.models.entries import Kind
from bot.play.candidates import Candidate, pick, suggestions
from bot.play.delve import timekeeping
from bot.play.delve.cards import encounters
from bot.play.delve.cards.clock import one_line
from bot.play.fight import statuses
from bot.play.fight.roster import find_roster
from bot.play.rolls import dice_cards as rolls
from bot.play.rolls import publishing
from bot.store import clocks
from rules.dungeon.durations import roll_duration
from rules.dungeon.hidden_events import HiddenEvent, Schedule
from rules.errors import Refusal
from rules.player import Player
from rules.text import counted
from rules.visibility import Visibility


async def _named(ctx: Context) -> list[Candidate[Any]]:
    """The timers, the conditions in a fight, and for the seated GM their own hidden events."""
    clock = ctx.channel.clock
    named: list[Candidate[Any]] = [*await statuses.candidates(ctx)]
    for timer in clock.timers:
        seen = timer.seen()
        left = f"{counted(seen.left, 'turn')} left" if seen.left else f"secret #{seen.id}"
        named.append(Candidate(timer, seen.id, dotted(seen.label, left), [seen.label]))
    for event in clock.schedule.events_of(ctx.viewer.keeper_id) if ctx.is_gm else []:
        label = dotted(event.label, f"hidden, in {counted(event.left, 'turn')}")
        named.append(Candidate(event, event.id, label, [event.label]))
    return named


async def _suggest_timers(ctx: Context, _filled: Mapping[str, Any]) -> Suggestions:
    return suggestions(await _named(ctx))


async def _suggest_combatants(ctx: Context, _filled: Mapping[str, Any]) -> Suggestions:
    roster = await find_roster(ctx)
    return [(x.name, x.name) for x in roster.fighters] if roster else []


class Timers(commands.GroupCog, name="timer", description="Spells, potions and planned events"):
    """The /timer commands, which answer in one line, or in private for a hidden event."""

    @command("Time a spell, a potion or a condition in a fight")
    async def add(
        self,
        ctx: Context,
        name: Annotated[str, Option("What is being timed, as in Bless", high=60)],
        turns: Annotated[
            str, Option("How many turns: a number, or dice such as 1d6+6", high=60)
        ] = "",
        secret: Annotated[
            bool, Option("Only the GM learns how long; all see its name and end", private_if=bool)
        ] = False,
        hidden: Annotated[
            bool, Option("GM: an event that players never see; you get a DM", private_if=bool)
        ] = False,
        on: Annotated[
            str, Option("Whom it is on, in a fight", high=100, suggest=_suggest_combatants)
        ] = "",
        rounds: Annotated[
            int | None, Option("With on: how many rounds, in place of turns", 1, 999)
        ] = None,
    ) -> Reply:
        if not turns and (secret or hidden):
            raise Refusal("Only a timer that lasts some turns can be kept secret. Give turns.")
        if not (turns or on):
            raise Refusal("Give turns or, for a condition in a fight, say whom it is on.")
        if (turns and rounds) or (on and hidden):
            raise Refusal(
                "Give either turns or rounds. A hidden event takes turns, and is on nobody."
            )
        if not turns:
            return await statuses.add(ctx, name, on, rounds, None)
        visibility = Visibility.BLIND if secret or hidden else Visibility.PUBLIC
        gm_id = ctx.secret_owner(visibility)
        if hidden:
            ctx.require_gm("plan a hidden event")
        duration, rolled = roll_duration(turns, ctx.dice)
        working, clock = rolls.working(rolled) if rolled else "", ctx.channel.clock
        if hidden:
            event = HiddenEvent(
                id=ctx.interaction_id,
                label=name,
                author=ctx.user,
                gm_id=ctx.viewer.keeper_id,
                left=duration,
            )
            card = encounters.planned(event, clock.turn, working)
            return await _reschedule(ctx, clock.schedule.add(event), card, event.author)
        clock = clock.add_timer(name, ctx.player, duration, gm_id)
        await timekeeping.save(ctx, clock, "a timer set")
        card = encounters.timer(clock.timers[-1], working)
        ctx.log(Kind.TIMER, card, ctx.player, visibility)
        begins = f"⏳ {short(name)} begins"
        shown = await statuses.add(ctx, name, on, None, clock.timers[-1].id) if on else []
        if secret:
            first = publishing.answer_gm_privately(ctx, card) or [
                publishing.hiding_options(note("The GM knows how long it lasts."))
            ]
            return [
                *first,
                *(shown or [Say(one_line(dotted(begins, "the GM knows for how long")))]),
            ]
        return shown or [Say(one_line(dotted(f"{begins}: {counted(duration, 'turn')}", working)))]

    @command("End your timer early; the GM can end any, or call off a hidden event", private=True)
    async def remove(
        self, ctx: Context, timer: Annotated[str, Option("Which timer", suggest=_suggest_timers)]
    ) -> Reply:
        found, clock = pick(await _named(ctx), timer, "timer"), ctx.channel.clock
        if isinstance(found, statuses.Placed):
            return await statuses.remove(ctx, found)
        if isinstance(found, HiddenEvent):
            card = Card("Hidden event removed", heading=found.label, tone=Tone.SECRET)
            schedule = clock.schedule.remove(found, ctx.interaction_id)
            return await _reschedule(ctx, schedule, card, found.author)
        ctx.require_player("end that timer", found.player)
        await timekeeping.save(ctx, clock.remove_timer(found), "a timer removed")
        ctx.log(
            Kind.TIMER, Card(f"Removed on turn {clock.turn}", heading=found.label), found.player
        )
        return [Say(one_line(f"⏳ {short(found.label)} is ended."))]


async def _reschedule(ctx: Context, schedule: Schedule, card: Card, author: Player) -> Reply:
    """Save, log and answer a change to the hidden events, all for the GM alone."""
    clock = replace(ctx.channel.clock, schedule=schedule)
    await clocks.save_unseen(ctx.db, ctx.channel, clock)
    # It is logged under its author, who is not to read of it if they have handed it over.
    is_own = author.user_id == ctx.user.user_id
    ctx.log(Kind.EVENT, card, author, Visibility.PRIVATE if is_own else Visibility.BLIND)
    undo = encounters.undo(ctx.channel.revision, ctx.interaction_id)
    return publishing.answer_gm_privately(ctx, replace(card, buttons=[undo]))
