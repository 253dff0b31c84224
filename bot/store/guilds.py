"""Which servers the bot is a member of, and removing the data of those that it has left.

People can also use the bot from their own accounts, in servers that it never joined. Those have no
row here, so their data is never taken for a departed server's.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import delete, select, text, update

from bot.store import random_tables
from bot.store.engine import Connection, Database, lock
from bot.store.steps import change_some, delete_some, step
from bot.store.tables import (
    channels,
    characters,
    co_gms,
    guilds,
    log,
    party,
    players,
    scenes,
    snapshots,
)

KEPT_AFTER_LEAVING = timedelta(days=30)

_JOIN = text("INSERT INTO guilds (id) VALUES (:id) ON CONFLICT (id) DO UPDATE SET left_at = NULL")


async def membership(db: Connection, guild_id: int | None = None) -> dict[int, bool]:
    """Whether the bot was last known to be in each server that it has been in, or in just one."""
    query = select(guilds).filter_by(id=guild_id) if guild_id else select(guilds)
    return {row.id: row.left_at is None for row in await db.execute(query)}


async def note_joined(database: Database, guild_id: int, channel_ids: Collection[int]) -> None:
    """Record that the bot is in a server, which calls off any removal of its data.

    Format 1 did not store a channel's server, so it is filled in for these and their threads.
    """
    theirs = channels.c.id.in_(channel_ids) | channels.c.parent_id.in_(channel_ids)
    unplaced = theirs & channels.c.guild_id.is_(None)
    more = True
    while more:
        async with step(database) as db:
            await db.execute(_JOIN, {"id": guild_id})
            more = await change_some(db, update(channels).values(guild_id=guild_id), unplaced)


async def note_left(database: Database, guild_id: int, now: datetime) -> None:
    """Record when the bot was first found to have left a server."""
    member = (guilds.c.id == guild_id) & guilds.c.left_at.is_(None)
    async with step(database) as db:
        await db.execute(update(guilds).where(member).values(left_at=int(now.timestamp())))


async def remove_if_due(database: Database, guild_id: int, now: datetime) -> None:
    """Delete a server's data if the bot left it long enough ago. Rejoining stops this at once."""
    due = (guilds.c.id == guild_id) & (
        guilds.c.left_at <= int((now - KEPT_AFTER_LEAVING).timestamp())
    )
    # It changes nothing, but takes SQLite's lock, and counts the row only while it is due.
    still_due = update(guilds).where(due).values(left_at=guilds.c.left_at)
    while True:
        async with step(database) as db:
            if not (await db.execute(still_due)).rowcount:
                return
            if not await _remove_some(db, guild_id):
                await db.execute(delete(guilds).where(due))


async def _remove_some(db: Connection, guild_id: int) -> bool:
    """Delete a batch of a server's data, and return whether there may be more."""
    placed = select(channels.c.id).where(channels.c.guild_id == guild_id)
    # Threads go first, since one from format 1 is known only by its parent.
    threads = select(channels.c.id).where(channels.c.parent_id.in_(placed))
    channel_id = await db.scalar(threads.limit(1)) or await db.scalar(placed.limit(1))
    if channel_id is None:
        return await delete_some(db, characters, characters.c.guild_id == guild_id)
    await lock(db, channel_id)
    for table in (log, scenes, party, players, co_gms):
        if await delete_some(db, table, table.c.channel_id == channel_id):
            return True
    await random_tables.forget_channel(db, channel_id)
    await db.execute(delete(snapshots).where(snapshots.c.channel_id == channel_id))
    await db.execute(delete(channels).where(channels.c.id == channel_id))
    return True
