"""/turn: the dungeon clock and its buttons."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from discord.ext import commands

from bot.cards.card import Card, Tone
from bot.cards.markdown import escape, short
from bot.interactions.context import Context
from bot.interactions.decorators import button, command
from bot.interactions.options import Option, Suggestions
from bot.interactions.replies import Edit, Post, Reply, Retire, Say, Whisper
from bot.models.entries import Kind
from bot.play.candidates import suggestions
from bot.play.characters import packs
from bot.play.delve import attempts, timekeeping
from bot.play.delve.actions import ClockAction, OnPress
from bot.play.delve.cards import encounters
from bot.play.delve.timekeeping import Report
from bot.play.delve.turns import clock_like, other_games, pass_time, sleep
from bot.play.rolls import publishing
from bot.play.seat import gm_view
from bot.play.tables.rolling import wandering_monsters
from bot.store import clocks, log
from bot.store.clocks import ChangeKind
from rules.dungeon.camp import MAX_HOURS, camp
from rules.dungeon.encounters import roll_encounter
from rules.dungeon.passage import MAX_TURNS_AT_ONCE, Passage, fight, interrupt
from rules.dungeon.time_of_day import read_time
from rules.errors import Refusal
from rules.text import counted


async def _suggest_games(ctx: Context, _filled: Mapping[str, Any]) -> Suggestions:
    return suggestions(await other_games(ctx))


class Turns(commands.GroupCog, name="turn", description="The dungeon clock"):
    """The /turn commands, and the buttons that pass time, undo it and answer encounters."""

    @command("Pass a ten-minute turn: lights burn and monsters wander")
    async def next(
        self,
        ctx: Context,
        turns: Annotated[int, Option("GM: how many turns to pass", 1, MAX_TURNS_AT_ONCE)] = 1,
        note: Annotated[str, Option("What the party did, for the card and the log", high=200)] = "",
    ) -> Reply:
        if turns > 1:
            ctx.require_gm("pass more than one turn at a time")
        return [Say(await pass_time(ctx, turns, [escape(note)] if note else []))]

    @command("Rest for a turn, as a party must one turn in six")
    async def rest(self, ctx: Context) -> Reply:
        return [Say(await pass_time(ctx, resting=True))]

    @command(
        "Make camp: work stops, flames are doused, hours pass, and the party eats and rests (GM)"
    )
    async def camp(
        self,
        ctx: Context,
        hours: Annotated[int, Option("How long; 8 if left out", 1, MAX_HOURS)] = 8,
        checks: Annotated[
            int, Option("Wandering checks, on random turns; 1 if left out", 0, 24)
        ] = 1,
    ) -> Reply:
        ctx.require_gm("make camp")
        passage = camp(ctx.channel.clock.release(), hours, checks, timekeeping.dungeon(ctx))
        return [Say(await sleep(ctx, passage, "The party makes camp", counted(hours, "hour")))]

    @command("Roll an encounter now, with no turn passed (GM)", private=True)
    async def encounter(self, ctx: Context) -> Reply:
        ctx.require_gm("call an encounter")
        clock, dungeon = ctx.channel.clock, timekeeping.dungeon(ctx)
        met = roll_encounter(ctx.dice, party_has_light=clock.light_left > 0)
        (monster,) = await wandering_monsters(ctx, 1)
        timekeeping.log_encounter(ctx, clock.turn, None, met, monster)
        card = encounters.card(clock.turn, None, met, monster.lines)
        is_announced = dungeon.pause_on_encounter or ctx.gm_id is None
        clock = interrupt(clock, dungeon)
        if is_announced:
            await timekeeping.save(ctx, clock, "an interruption")
        else:
            await clocks.save_unseen(ctx.db, ctx.channel, clock)
        ctx.gm_buttons = encounters.gm_buttons(ctx.channel.id, clock, ctx.channel.moved)
        if ctx.gm_id is None:
            report = Report(encounters.in_public(card), has_result=True)
            return [Say(timekeeping.clock_card(ctx, report))]
        first = publishing.answer_gm_privately(ctx, replace(card, buttons=ctx.gm_buttons))
        return [*first, *timekeeping.announce(ctx)] if is_announced else first

    @command("Show the turn, lights, timers, attempts and fatigue", changes=False)
    async def show(self, ctx: Context) -> Reply:
        return timekeeping.announce(ctx)

    @command("Take back the last change to the clock (GM)", private=True)
    async def undo(self, ctx: Context) -> Reply:
        ctx.require_gm("undo")
        if hidden := await gm_view.latest_unseen(ctx):
            return [Whisper(Card(lines=[await _undo_hidden(ctx, hidden)], tone=Tone.SECRET))]
        return [Say(await _undo(ctx))]

    @command("Correct the turn count, or set the day and hour; no time passes (GM)")
    async def set(
        self,
        ctx: Context,
        turn: Annotated[int | None, Option("How many turns have passed", 0, 1_000_000)] = None,
        time: Annotated[str, Option("As in Day 3 21:40 or 9pm; off hides it", high=40)] = "",
        like: Annotated[
            str, Option("Copy the clock of another channel that you run", suggest=_suggest_games)
        ] = "",
    ) -> Reply:
        ctx.require_gm("set the turn or the time")
        clock, changes = ctx.channel.clock, []
        if like:
            clock = await clock_like(ctx, like)
            changes.append("the clock set like another channel's")
        if turn is not None:
            clock = replace(clock, turn=turn)
            changes.append(f"the count set to {turn}")
        if time:
            clock = replace(clock, time=read_time(time, clock.time))
            changes.append("the time hidden" if clock.time is None else "the time set")
        if not changes:
            raise Refusal("Give a turn, a time such as Day 3 21:40, or a channel to be like.")
        await timekeeping.save(ctx, clock, " and ".join(changes))
        return timekeeping.announce(ctx, "The clock is set. No time has passed.")

    @command("Start a new delve: turn 0, with no lights, timers or attempts (GM)")
    async def reset(self, ctx: Context) -> Reply:
        ctx.require_gm("reset the clock")
        planned = ctx.channel.clock.schedule.events_of(ctx.viewer.keeper_id)
        await timekeeping.save(ctx, ctx.channel.clock.reset(), "the clock reset")
        reply = timekeeping.announce(
            ctx, "A new delve begins. `/turn undo` brings the old one back."
        )
        return [*reply, Whisper(encounters.cleared(planned))] if planned else reply

    @button(ClockAction.NEXT_TURN)
    async def next_turn(self, ctx: Context, moved: int, on_press: int = OnPress.EDIT) -> Reply:
        if moved != ctx.channel.moved:
            return timekeeping.stale(ctx)
        return timekeeping.after_press(await pass_time(ctx), on_press)

    @button(ClockAction.REST)
    async def rest_turn(self, ctx: Context, moved: int, on_press: int = OnPress.EDIT) -> Reply:
        if moved != ctx.channel.moved:
            return timekeeping.stale(ctx)
        return timekeeping.after_press(await pass_time(ctx, resting=True), on_press)

    @button(ClockAction.GM_UNDO)
    async def undo_privately(self, ctx: Context, revision: int, hidden_at: int) -> Reply:
        """Undo on a private card, which then becomes the GM's view, ready for another."""
        ctx.require_gm("undo")
        hidden = await gm_view.latest_unseen(ctx)
        public: Reply = []
        if (revision, hidden_at) != (ctx.channel.revision, hidden.moment if hidden else 0):
            lines = ["The clock had changed since, so that press undid nothing."]
        elif hidden:
            lines = [await _undo_hidden(ctx, hidden)]
        else:
            lines, public = [], [Say(await _undo(ctx))]
        page = await gm_view.clock_page(ctx)
        return [Edit(replace(page, lines=[*lines, *page.lines])), *public]

    @button(ClockAction.CLOCK_GM_VIEW, changes=False)
    async def gm_view(self, ctx: Context, origin: int, attempt_origin: int = 0) -> Reply:
        return [Whisper(await gm_view.clock_page(ctx, origin, attempt_origin))]

    @button(ClockAction.LET_THEM_CONTINUE, names_channel=True)
    async def let_them_continue(self, ctx: Context, held_at: int) -> Reply:
        ctx.require_gm("let them continue")
        before = ctx.channel.clock
        clock = before.release(held_before=held_at + 1)
        if clock == before:
            raise Refusal("Nobody is waiting on that encounter any more.")
        await timekeeping.save(ctx, clock, "the GM's go-ahead")
        freed = timekeeping.freed(before, clock)
        mention = timekeeping.users_to_mention(ctx, Passage(clock), [x.player for x in freed])
        if freed:
            card = attempts.attempt_card(ctx, freed[0], Report(["The work can go on."], mention))
        else:
            card = timekeeping.clock_card(ctx, Report(["The party can go on."]))
        return [Retire(), Post(ctx.channel.id, card)]

    @button(ClockAction.FIGHT_ON_PAPER, names_channel=True)
    async def fight(self, ctx: Context, moved: int, held_at: int) -> Reply:
        timekeeping.require_fresh_answer(ctx, moved, held_at)
        passage = fight(ctx.channel.clock, timekeeping.dungeon(ctx))
        notes = ["⚔️ A fight takes the turn."]
        change = f"the fight on turn {passage.clock.turn}"
        report = await timekeeping.advance(ctx, passage, change, notes)
        return [Retire(), Post(ctx.channel.id, timekeeping.clock_card(ctx, report, *notes))]


async def _undo(ctx: Context) -> Card:
    """Take back the latest public change, and mark what it logged."""
    change = await clocks.latest_change(ctx.db, ctx.channel)
    spent = ctx.channel.clock.spent
    lines = [f"Undone: {await clocks.undo(ctx.db, ctx.channel)}."]
    await packs.give_back(ctx, spent)
    timekeeping.log_change(ctx, *lines)
    keeps_roll = change is not None and change.kind is ChangeKind.ATTEMPT
    if change:
        # A fight's start, with its initiative, and its end are not the clock's to take back.
        standing = (Kind.FIGHT, Kind.ROLL, *([Kind.THIEF] if keeps_roll else []))
        await log.mark_undone(ctx.db, change.interaction_id, [x for x in Kind if x not in standing])
    if keeps_roll:
        lines.append("It keeps its roll. `/thief end` can remove it.")
    return timekeeping.clock_card(ctx, Report(lines))


async def _undo_hidden(ctx: Context, change: gm_view.Unseen) -> str:
    """Take back a change that only the GM knows of, and say what it was."""
    clock = ctx.channel.clock
    if isinstance(change, gm_view.UnannouncedEncounter):
        await log.mark_undone(ctx.db, change.moment, [Kind.ENCOUNTER])
        unanswered = tuple(x for x in clock.unanswered if x != change.moment)
        clock = replace(
            clock, latest_encounter=await _standing_encounter(ctx), unanswered=unanswered
        )
        await clocks.save_unseen(ctx.db, ctx.channel, clock)
        return "Undone: the encounter."
    clock = replace(clock, schedule=clock.schedule.undone(change))
    await clocks.save_unseen(ctx.db, ctx.channel, clock)
    await log.mark_undone(ctx.db, change.moment, [Kind.EVENT])
    return f"Undone: {short(change.event.label)} {'is not planned' if change.added else 'is back'}."


async def _standing_encounter(ctx: Context) -> int | None:
    """The moment of the caller's newest encounter that stands, since the last public change."""
    public = await clocks.latest_change(ctx.db, ctx.channel)
    since = public.interaction_id if public else 0
    met = await log.secrets(
        ctx.db, ctx.channel.id, ctx.viewer.keeper_id, clocks.UNDO_DEPTH, kinds=[Kind.ENCOUNTER]
    )
    standing = (x.interaction_id for x in met if not x.undone and x.interaction_id >= since)
    return max(standing, default=None)
