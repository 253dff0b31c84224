"""/log: reading, exporting and adding notes to a channel's log."""

import asyncio
from dataclasses import replace
from enum import Enum
from functools import partial
from typing import Annotated

from discord.ext import commands

from bot.cards import log as cards
from bot.cards.card import Card, note
from bot.cards.exports import LARGEST_FILE, Format, LogWriter
from bot.charts.requests import DiceBars
from bot.interactions.context import Context
from bot.interactions.decorators import button, command
from bot.interactions.options import Option
from bot.interactions.replies import Continue, Edit, Later, Reply, Whisper
from bot.models.entries import Kind
from bot.play.records import stats as stats_cards
from bot.play.records.actions import RecordAction
from bot.play.rolls.options import VISIBILITY
from bot.play.rolls.publishing import LogItem, publish
from bot.store import log_pages
from bot.store.engine import Database
from bot.workers.pacing import ReportQueue, paced
from rules.errors import Refusal
from rules.fairness import tally
from rules.player import Player
from rules.text import counted
from rules.visibility import Visibility

MAX_EXPORTED = 20_000
MAX_JUDGED = 5_000
MAX_NOTE = 300

_EMPTY = "There is nothing here for you to read yet."

_NOTE_READERS = Option(
    "Private is for you and the GM",
    choices={x.value: x for x in (Visibility.PUBLIC, Visibility.PRIVATE)},
    private_if=VISIBILITY.private_if,
)

_log_command = partial(command, changes=False, private=True, anywhere=True)


class Since(Enum):
    """How far back to read."""

    THIS_EVENING = "this evening"
    LAST_EVENING = "last evening"
    EVERYTHING = "everything"


SinceOption = Annotated[Since, Option("How far back to go. Six quiet hours end an evening")]


class Log(commands.GroupCog, name="log", description="This channel's rolls, turns and notes"):
    """The /log commands, and the buttons that turn its pages."""

    def __init__(self) -> None:
        self._reports = ReportQueue()

    @_log_command("Read this channel's latest rolls, turns and notes")
    async def show(self, ctx: Context, since: SinceOption = Since.EVERYTHING) -> Reply:
        return [Whisper(await _page(ctx, ctx.interaction_id, 0, await _start(ctx, since)))]

    @button(RecordAction.LOG_UNTIL, changes=False, anywhere=True)
    async def turn_page(self, ctx: Context, last: int, skip: int, first: int) -> Reply:
        return [Edit(await _page(ctx, last, skip, first))]

    @command("Write a note in the log. No time passes", anywhere=True)
    async def note(
        self,
        ctx: Context,
        text: Annotated[str, Option("What to remember", high=MAX_NOTE)],
        visibility: Annotated[Visibility, _NOTE_READERS] = Visibility.PUBLIC,
    ) -> Reply:
        audience, noted = ctx.audience(visibility), cards.noted(ctx.player, text)
        card = cards.note_line(ctx.player, text) if audience.is_open else noted
        return publish(ctx, audience, card, [LogItem(Kind.NOTE, noted, ctx.player)])

    @_log_command("Save this channel's log as a file")
    async def export(
        self,
        ctx: Context,
        format: Annotated[Format, Option("The kind of file")] = Format.MARKDOWN,
        since: SinceOption = Since.EVERYTHING,
    ) -> Reply:
        ctx.require_uploads()
        return [Continue(partial(self._export, ctx, format, await _start(ctx, since)))]

    async def _export(self, ctx: Context, kind: Format, first: int, database: Database) -> Reply:
        writer = LogWriter(kind, min(ctx.upload_limit, LARGEST_FILE))
        pages = log_pages.in_channel(database, ctx.channel, ctx.viewer, first, MAX_EXPORTED + 1)
        cut = ""
        async with self._reports.turn(ctx.user.user_id):
            async for entries, names in pages:
                allowed = entries[: MAX_EXPORTED - len(writer)]
                async with paced():
                    fitted = await asyncio.to_thread(writer.add_older, allowed, names)
                if not fitted or len(allowed) < len(entries):
                    cut = ", the latest that fit"
                    break
        size = "1 entry" if len(writer) == 1 else f"{len(writer):,} entries"
        words = f"{size}{cut}. The log keeps {counted(ctx.log_days, 'day')}."
        return [Whisper(replace(note(words), file=writer.file()))]

    @_log_command("See whether the bot's public dice have fallen fairly")
    async def stats(
        self,
        ctx: Context,
        player: Annotated[Player | None, Option("Whose rolls; everyone's if left out")] = None,
    ) -> Reply:
        return [Continue(partial(self._stats, ctx, player))]

    async def _stats(self, ctx: Context, player: Player | None, database: Database) -> Reply:
        user_id = player.user_id if player else None
        async with self._reports.turn(ctx.user.user_id):
            times = await log_pages.count_public_dice(database, ctx.channel.id, user_id, MAX_JUDGED)
        tallies = tally(times)
        card = stats_cards.stats(tallies, player.name if player else "Everyone in this channel")
        charts = [Later(partial(ctx.chart, DiceBars(x)), private=True) for x in tallies[:1]]
        return [Whisper(card), *charts]


async def _start(ctx: Context, since: Since) -> int:
    """The id of the first interaction to read."""
    if since is Since.EVERYTHING:
        return 0
    previous = since is Since.LAST_EVENING
    start = await log_pages.evening_start(ctx.db, ctx.channel.id, ctx.viewer, ctx.now, previous)
    if start:
        return start
    if previous:
        raise Refusal("The log has no earlier evening for you to read. Leave since out.")
    raise Refusal("The log has nothing for you from the last six hours. Try since: last evening.")


async def _page(ctx: Context, last: int, skip: int, first: int) -> Card:
    """A page counted back from an interaction, so that later rolls do not shift the pages."""
    found = await log_pages.until(
        ctx.db, ctx.channel.id, ctx.viewer, first, last, cards.PAGE + 1, skip
    )
    newer = RecordAction.LOG_UNTIL.id(last, max(skip - cards.PAGE, 0), first) if skip else None
    older = (
        RecordAction.LOG_UNTIL.id(last, skip + cards.PAGE, first) if found[cards.PAGE :] else None
    )
    shown = found[: cards.PAGE][::-1]
    names = await log_pages.names(ctx.db, ctx.channel, shown)
    return cards.listing("The log", shown, names, cards.turning(older, newer), _EMPTY)
