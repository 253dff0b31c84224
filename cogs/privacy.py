"""/privacy: exporting and deleting a user's own data."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from functools import partial

from discord.ext import commands

from bot.cards import exports
from bot.cards import seat as seat_cards
from bot.cards.card import Card, note
from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.decorators import button, command
from bot.interactions.replies import Continue, Edit, Post, Reply, Whisper
from bot.models.entries import Entry, Kind
from bot.play.records import privacy as cards
from bot.play.records.actions import RecordAction
from bot.play.records.json_parts import JsonParts
from bot.play.seat.jobs import run_briefly, run_to_end
from bot.readers.sheets import uploads
from bot.store import jobs, log_pages, random_tables, saved, user_data
from bot.store.engine import Database, StoreError
from bot.store.jobs import DataJob
from bot.workers.pacing import ReportQueue, paced
from rules.audience import Viewer
from rules.errors import Refusal


class Privacy(commands.GroupCog, name="privacy", description="What is stored about you"):
    """The /privacy commands, and the buttons that confirm or call off a deletion."""

    def __init__(self) -> None:
        self._reports = ReportQueue()

    @command("Get a file of what is stored about you", changes=False, private=True, anywhere=True)
    async def export(self, ctx: Context) -> Reply:
        ctx.require_uploads()
        user_id = ctx.user.user_id
        header = {"user": str(user_id), "saved_rolls": await saved.owned(ctx.db, user_id)}
        writer = JsonParts("stardelve", header, min(ctx.upload_limit, exports.LARGEST_FILE))

        async def start(database: Database) -> Reply:
            files = self._export(database, user_id, writer, ctx.privacy_policy_url)
            return await _send_next(files, database)

        return [Continue(start)]

    async def _export(
        self, database: Database, user_id: int, writer: JsonParts, policy_url: str | None
    ) -> AsyncIterator[Card]:
        """A card for each file of a user's export, made only once the one before has been sent."""
        part = 1
        async with self._reports.turn(user_id):
            async for name, items in _exported_lists(database, user_id):
                async with paced():
                    filled = await asyncio.to_thread(writer.add, name, items)
                for file in filled:
                    yield cards.export(file, part, is_last=False)
                    part += 1
            last = await asyncio.to_thread(writer.finish)
        yield cards.with_policy(cards.export(last, part, is_last=True), policy_url)

    @command(
        "Delete what is stored about you; asks first", changes=False, private=True, anywhere=True
    )
    async def delete(self, ctx: Context) -> Reply:
        question = cards.confirm_deletion(ctx.user.user_id)
        return [Whisper(cards.with_policy(question, ctx.privacy_policy_url))]

    @button(RecordAction.FORGET_ME, anywhere=True)
    async def forget(self, ctx: Context, user_id: int) -> Reply:
        """Delete everything, now that the user has confirmed it."""
        if user_id != ctx.user.user_id:
            raise Refusal(OUT_OF_DATE)
        return [
            Continue(partial(_erase, await jobs.start_erasure(ctx.db, ctx.interaction_id, user_id)))
        ]

    @button(RecordAction.KEEP_ME, changes=False, anywhere=True)
    async def keep(self, ctx: Context) -> Reply:
        """Call the deletion off."""
        return [Edit(note("Nothing was deleted."))]


async def _send_next(files: AsyncIterator[Card], _database: Database) -> Reply:
    card = await anext(files, None)
    return [Whisper(card), Continue(partial(_send_next, files))] if card else []


async def _exported_lists(
    database: Database, user_id: int
) -> AsyncIterator[tuple[str, Sequence[object]]]:
    """The export's lists, a few items at a time. Each starts empty, so that none is absent."""
    yield "characters", []
    async for sheets in user_data.sheet_pages(database, user_id):
        yield (
            "characters",
            [
                {"server": str(guild_id) if guild_id else None, "sheet": uploads.export(sheet)}
                for guild_id, sheet in sheets
            ],
        )
    yield "channels", []
    async for presence in user_data.presence_pages(database, user_id):
        yield "channels", [presence]
    yield "tables", []
    async with database.read() as db:
        async for table in random_tables.export(db, user_id):
            yield "tables", [table]
    yield "log", []
    async for entries in log_pages.of_user(database, user_id):
        yield "log", await asyncio.to_thread(_log_rows, entries, Viewer(user_id))


def _log_rows(entries: Sequence[Entry], viewer: Viewer) -> list[dict[str, exports.Cell]]:
    rows = []
    for entry in entries:
        row = exports.row(entry)
        # Their name is given once for each channel instead.
        del row["person"]
        if entry.is_words:
            row = {"time": row["time"], "words": entry.outcome}
        elif not (entry.audience.may_read(viewer) or entry.kind is Kind.NOTE):
            row = {"time": row["time"]}
        rows.append({"channel": str(entry.channel_id), **row, "typed": entry.line})
    return rows


async def _erase(job: DataJob, database: Database) -> Reply:
    if await run_briefly(database, job):
        return await _erased(job, database)
    return [Edit(cards.DELETING), Continue(partial(_erase_the_rest, job))]


async def _erase_the_rest(job: DataJob, database: Database) -> Reply:
    return await _erased(job, database) if await run_to_end(database, job) else []


async def _erased(job: DataJob, database: Database) -> Reply:
    """Tell the user that it is done, and each channel whose seat it emptied."""
    emptied = {}
    # Housekeeping tells the channels instead.
    with suppress(StoreError):
        emptied = await jobs.take_emptied_seats(database, job)
    notices = [
        Post(channel_id, seat_cards.seat(parent_gm_id, inherited=True), optional=True)
        for channel_id, parent_gm_id in emptied.items()
    ]
    return [Edit(cards.DELETED), *notices]
