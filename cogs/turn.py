"""/turn: the dungeon clock and its buttons."""

from dataclasses import replace
from typing import Annotated

from discord.ext import commands

from bot.actions import Action
from bot.cards import clock as cards
from bot.cards import encounters
from bot.cards import log as log_cards
from bot.cards.markdown import escape
from bot.entries import Kind
from bot.handlers import button, command
from bot.messages import Post, Reply, Retire, Say, Whisper
from bot.options import Option
from bot.store import clocks, log
from bot.table import Table
from cogs.common import secrecy, timekeeping
from rules.dungeon.passage import MAX_TURNS_AT_ONCE, Passage, pass_turns
from rules.errors import Refusal


class Turns(commands.GroupCog, name="turn", description="The dungeon clock"):
    @command("Pass a ten-minute turn: lights burn and monsters wander")
    async def next(
        self,
        table: Table,
        turns: Annotated[int, Option("GM: how many turns to pass", 1, MAX_TURNS_AT_ONCE)] = 1,
        note: Annotated[str, Option("What the party did, for the card and the log", high=200)] = "",
    ) -> Reply:
        if turns > 1:
            table.require_gm("pass more than one turn at a time")
        return await _pass(table, turns, note)

    @command("Rest for a turn, as a party must one turn in six")
    async def rest(self, table: Table) -> Reply:
        return await _pass(table, resting=True)

    @command("Show the turn, lights, timers, attempts and fatigue", changes=False)
    async def show(self, table: Table) -> Reply:
        return timekeeping.announce(table)

    @command("Take back the last change to the clock (GM)")
    async def undo(self, table: Table) -> Reply:
        return await _undo(table)

    @command("Correct the turn count, leaving lights and timers as they are (GM)")
    async def set(
        self, table: Table, turn: Annotated[int, Option("How many turns have passed", 0, 1_000_000)]
    ) -> Reply:
        table.require_gm("set the turn")
        clock = replace(table.channel.clock, turn=turn)
        await timekeeping.save(table, clock, f"the count set to {turn}")
        return timekeeping.announce(table, "The count is corrected. No time has passed.")

    @command("Start a new delve: turn 0, with no lights, timers or attempts (GM)")
    async def reset(self, table: Table) -> Reply:
        table.require_gm("reset the clock")
        await timekeeping.save(table, table.channel.clock.reset(), "the clock reset")
        return timekeeping.announce(table, "A new delve begins. Undo brings the old one back.")

    @button(Action.NEXT_TURN)
    async def next_turn(self, table: Table, moved: int) -> Reply:
        if moved != table.channel.moved:
            return timekeeping.stale(table)
        return [Retire(), *await _pass(table)]

    @button(Action.REST)
    async def rest_turn(self, table: Table, moved: int) -> Reply:
        if moved != table.channel.moved:
            return timekeeping.stale(table)
        return [Retire(), *await _pass(table, resting=True)]

    @button(Action.UNDO)
    async def undo_change(self, table: Table, revision: int) -> Reply:
        table.require_gm("undo")
        if revision != table.channel.revision:
            return timekeeping.stale(table)
        return [Retire(), *await _undo(table)]

    @button(Action.CLOCK_GM_VIEW, changes=False)
    async def gm_view(self, table: Table, origin: int, attempt_origin: int = 0) -> Reply:
        """The secrets behind the card, the latest encounter, and the secrets still in play."""
        channel, user_id = table.channel, table.user.user_id
        wanted = {(attempt_origin, Kind.THIEF), (channel.clock.latest_encounter, Kind.ENCOUNTER)}
        origins = [origin, *(each or 0 for each, _ in wanted)]
        entries = [
            entry
            for entry in reversed(await log.secrets_behind(table.db, origins, user_id))
            if entry.interaction_id == origin or (entry.interaction_id, entry.kind) in wanted
        ]
        in_play = encounters.running_secrets(channel.clock, user_id)
        if not (table.may_act_as_gm or entries or in_play.lines):
            raise secrecy.not_theirs(table)
        card = log_cards.secrets(entries, f"For the GM · it is turn {channel.clock.turn}")
        buttons = encounters.let_them_continue(channel.id, channel.clock) * table.may_act_as_gm
        return [Whisper(replace(card, sections=[in_play], buttons=buttons))]

    @button(Action.LET_THEM_CONTINUE, names_channel=True)
    async def let_them_continue(self, table: Table, held_at: int) -> Reply:
        table.require_gm("let them continue")
        before = table.channel.clock
        clock = before.release(held_before=held_at + 1)
        if clock == before:
            raise Refusal("Nobody is waiting on that encounter any more.")
        await timekeeping.save(table, clock, "the go-ahead for held thieves")
        freed, now = timekeeping.freed(before, clock), timekeeping.moment(table)
        lines = ["The GM lets the work go on."]
        mention = timekeeping.acts_next(table, Passage(clock), [x.player for x in freed])
        if freed:
            card = cards.attempt_card(freed[0].seen(), now, lines, mention)
        else:
            card = cards.card(now, lines)
        return [Retire(), Post(table.channel.id, card)]


async def _pass(table: Table, turns: int = 1, note: str = "", resting: bool = False) -> Reply:
    before = table.channel.clock
    clock = timekeeping.ready_to_move(table, before)
    passage = pass_turns(clock, turns, timekeeping.dungeon(table), resting)
    first, last = before.turn + 1, passage.clock.turn
    span = f"turn {last}" if first == last else f"turns {first} to {last}"
    notes = ["The party rests."] if resting else [escape(note)] * bool(note)
    await timekeeping.save_passage(
        table, passage, f"the rest on {span}" if resting else span, notes
    )
    thieves = [attempt.player for attempt in timekeeping.freed(before, passage.clock)]
    lines = [*notes, *timekeeping.news(table, passage)]
    mention = timekeeping.acts_next(table, passage, thieves)
    return [Say(cards.card(timekeeping.moment(table), lines, mention))]


async def _undo(table: Table) -> Reply:
    table.require_gm("undo")
    change = await clocks.undo(table.db, table.channel)
    lines = [f"Undone: {change}."]
    if change.startswith(timekeeping.ATTEMPT_BEGUN):
        lines.append("It keeps its roll. `/thief end` can remove it.")
    timekeeping.log_change(table, lines[0])
    return timekeeping.announce(table, *lines)
