"""Deletes old rolls, and remembers which commands Discord has been sent."""

from datetime import datetime, timedelta

from sqlalchemy import delete, insert, select

from bot.models.entries import first_id_at
from bot.store import random_tables
from bot.store.engine import Database
from bot.store.scenes import KINDS, LASTING
from bot.store.steps import change_all
from bot.store.tables import interactions, log, scenes, snapshots, synced_commands


async def expire(database: Database, now: datetime, log_days: int) -> None:
    """Delete old log entries, scenes, snapshots and ids. Chains, fights, clocks and sheets stay."""
    too_old = first_id_at(now - timedelta(days=log_days))
    passing = scenes.c.kind.in_(set(KINDS.values()) - LASTING)
    await change_all(database, delete(log), log.c.interaction_id < too_old)
    await change_all(database, delete(scenes), passing & (scenes.c.interaction_id < too_old))
    await change_all(database, delete(snapshots), snapshots.c.interaction_id < too_old)
    # An interaction can be answered for 15 minutes, so a day outlasts any second delivery.
    await change_all(
        database, delete(interactions), interactions.c.id < first_id_at(now - timedelta(days=1))
    )
    await random_tables.expire(database, now)


async def synced_digest(database: Database, application_id: int) -> str | None:
    """The digest of the commands that were last sent to Discord, if any were."""
    ours = synced_commands.c.application_id == application_id
    async with database.read() as db:
        digest: str | None = await db.scalar(select(synced_commands.c.digest).where(ours))
        return digest


async def note_synced(database: Database, application_id: int, digest: str) -> None:
    """Record the digest of the commands that have just been sent to Discord."""
    ours = synced_commands.c.application_id == application_id
    async with database.write() as db:
        await db.execute(delete(synced_commands).where(ours))
        await db.execute(
            insert(synced_commands).values(application_id=application_id, digest=digest)
        )
