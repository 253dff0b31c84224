"""Clears deleted text out of SQLite's files, where it could still be read.

`secure_delete` blanks a row, but not the odd copy left behind when it moved to another page. Only
rewriting the file removes those, and every change waits meanwhile.
"""

import asyncio
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from sqlalchemy import func, select, text

from bot.models.entries import first_id_at
from bot.store.engine import LOCK_PATIENCE, Connection, Database, StoreError
from bot.store.tables import interactions
from bot.workers.pacing import paced

# Every change waits while a try does, so each is short.
_TRY_SECONDS = 0.05
_TRIES = 10
# Rewriting a file of this size takes about a tenth of a second.
LARGEST_IN_PLAY = 8_000_000
_LULL = timedelta(minutes=15)


async def ask_for_rewrite(db: Connection) -> None:
    """Mark the file as due to be rewritten. The mark is in its header, and outlasts a crash."""
    if db.dialect.name == "sqlite":
        await db.execute(text("PRAGMA user_version=1"))


async def is_idle(database: Database, now: datetime) -> bool:
    """Whether nobody has changed anything lately, so that a rewrite is unlikely to be felt."""
    async with database.read() as db:
        latest = await db.scalar(select(func.max(interactions.c.id)))
    return (latest or 0) < first_id_at(now - _LULL)


async def scrub(database: Database, any_size: bool = False) -> None:
    """Rewrite the file if that is due and it is small, and cut the `-wal` file to nothing.

    Raises `StoreError` if a long read, such as a backup's, still needs the old pages.
    """
    if (path := database.path) is None:
        return
    try:
        async with database.write() as db:
            is_due = await db.scalar(text("PRAGMA user_version"))
            if is_due and (any_size or path.stat().st_size <= LARGEST_IN_PLAY):
                for statement in ("VACUUM", "PRAGMA user_version=0"):
                    await asyncio.to_thread(_execute, path, statement, LOCK_PATIENCE)
    finally:
        await _empty_wal(database, path)


async def _empty_wal(database: Database, path: Path) -> None:
    checkpoint = "PRAGMA wal_checkpoint(TRUNCATE)"
    for _ in range(_TRIES):
        # Holding the only writer keeps this process's changes out of the way.
        async with paced(), database.write():
            is_busy, *_ = await asyncio.to_thread(_execute, path, checkpoint, _TRY_SECONDS)
        if not is_busy:
            return
    raise StoreError("another program is using the database, so its -wal file was not cleared")


def _execute(path: Path, statement: str, patience: float) -> Any:
    with closing(sqlite3.connect(path, timeout=patience)) as db:
        return db.execute(statement).fetchone()
