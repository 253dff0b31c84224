"""Background work: finishing interrupted jobs, and removing old rolls and departed servers."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord.ext import commands

from bot.cards import seat as seat_cards
from bot.interactions import failures, posting
from bot.interactions.discord_time import time_of_client
from bot.interactions.failures import UNDELIVERED
from bot.store import guilds, jobs, migrate, scrubbing, upkeep
from bot.store.engine import Database, StoreError, cancel_and_wait

log = logging.getLogger(__name__)

_HOUR = 3600


class Housekeeping(commands.Cog):
    """Runs at start-up and every hour, in each process. It has no commands.

    `log_days` is None in a process that leaves old rolls to another.
    """

    def __init__(
        self, bot: commands.AutoShardedBot, database: Database, log_days: int | None
    ) -> None:
        self._bot = bot
        self._database = database
        self._log_days = log_days
        self._now = time_of_client(bot).now
        # So that a join and a departure are recorded in the order in which they came.
        self._recording = asyncio.Lock()
        self._tasks: dict[object, asyncio.Task[None]] = {}
        self._is_starting = True
        self._is_stopping = False

    async def cog_load(self) -> None:
        self.hourly(self.finish_jobs)
        if self._log_days is not None:
            self.hourly(partial(self.expire, self._log_days))

    async def cog_unload(self) -> None:
        self._is_stopping = True
        await cancel_and_wait(*self._tasks.values())

    def hourly(self, work: Callable[[], Awaitable[None]], at_once: bool = True) -> None:
        """Do `work` every hour, unless that is already arranged.

        Not `discord.ext.tasks`, which runs once for every hour that a clock has jumped forward.
        """

        async def repeat() -> None:
            if not at_once:
                await asyncio.sleep(_HOUR)
            while True:
                try:
                    await work()
                except Exception:
                    log.exception("The hourly upkeep failed")
                # A cancellation can be lost in a database error.
                if self._is_stopping:
                    return
                await asyncio.sleep(_HOUR)

        if work not in self._tasks:
            self._tasks[work] = asyncio.create_task(repeat())

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # Before this, a server that is missing from the list may only be late.
        self.hourly(self.review_servers)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def on_membership_change(self, guild: discord.Guild) -> None:
        """Record a join or a departure. An outage does not remove a server from the bot's list."""
        try:
            await self._record(guild.id, self._bot.get_guild(guild.id))
        except StoreError as error:
            log.warning("Joining or leaving a server will be recorded within the hour: %s", error)

    async def finish_jobs(self) -> None:
        """Finish the deletions and transfers that a restart or a lost database interrupted."""
        try:
            async with self._database.read() as db:
                unfinished = await jobs.unfinished(db)
            results = await asyncio.gather(
                *(jobs.run(self._database, job) for job in unfinished), return_exceptions=True
            )
            for error in (x for x in results if isinstance(x, Exception)):
                log.warning("A deletion or a transfer will be tried again in an hour: %s", error)
            for channel_id, gm_id in (await jobs.take_emptied_seats(self._database)).items():
                await self._announce_seat(channel_id, gm_id)
            # A bot that is never idle rewrites a large file when it starts.
            any_size = self._is_starting or await scrubbing.is_idle(self._database, self._now())
            self._is_starting = False
            await scrubbing.scrub(self._database, any_size)
        except StoreError as error:
            log.warning("Deletions and transfers could not be finished this hour: %s", error)

    async def expire(self, log_days: int) -> None:
        """Delete the rolls, scenes, undo snapshots and backups that are too old to keep."""
        try:
            await upkeep.expire(self._database, self._now(), log_days)
            await asyncio.to_thread(migrate.delete_old_backups, self._database, self._now())
        except (StoreError, OSError) as error:
            log.warning("Old rolls or backups could not be removed this hour: %s", error)

    async def review_servers(self) -> None:
        """Record the joins and departures that were missed, and remove the data that is due."""
        try:
            # The cache keeps a server that removed the bot while it had no session.
            listed = {x.id async for x in self._bot.fetch_guilds(limit=None, with_counts=False)}
            async with self._database.read() as db:
                recorded = await guilds.membership(db)
            for guild_id in sorted({*recorded, *(guild.id for guild in self._bot.guilds)}):
                if not self._is_connected_to(guild_id):
                    continue
                guild = self._bot.get_guild(guild_id)
                is_member = guild is not None and (guild.unavailable or guild_id in listed)
                if is_member != recorded.get(guild_id, False):
                    await self._record(guild_id, guild if is_member else None)
                elif not is_member:
                    await guilds.remove_if_due(self._database, guild_id, self._now())
        except StoreError as error:
            log.warning("The list of servers could not be reviewed this hour: %s", error)
        except UNDELIVERED as error:
            log.warning("Discord did not list the servers this hour: %s", failures.cause(error))

    async def _record(self, guild_id: int, guild: discord.Guild | None) -> None:
        """Record that the bot is in a server, or with no `guild`, that it is not."""
        async with self._recording:
            async with self._database.read() as db:
                was_member = (await guilds.membership(db, guild_id)).get(guild_id)
            if guild is None:
                await guilds.note_left(self._database, guild_id, self._now())
            # A first record needs the server's channels, which are missing during its outage.
            elif was_member is False or (was_member is None and not guild.unavailable):
                await guilds.note_joined(self._database, guild_id, [x.id for x in guild.channels])

    def _is_connected_to(self, guild_id: int) -> bool:
        """Whether this process has the server's shard, and would hear of an invitation back."""
        shard = self._bot.get_shard((guild_id >> 22) % (self._bot.shard_count or 1))
        return shard is not None and not shard.is_closed()

    async def _announce_seat(self, channel_id: int, parent_gm_id: int | None) -> None:
        try:
            await posting.post(self._bot, channel_id, seat_cards.seat(parent_gm_id, inherited=True))
        except UNDELIVERED as error:
            log.warning("A channel could not be told of its empty seat: %s", type(error).__name__)
