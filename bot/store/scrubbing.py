"""Clears deleted text out of SQLite's files, where it could still be read."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from bot.store.engine import LOCK_PATIENCE, Database, StoreError
from bot.workers.pacing import paced

# Every change waits while a try does, so each is short.
_TRY_SECONDS = 0.05
_TRIES = 10
# Likewise while the file is rewritten, which takes about a tenth of a second at this size.
LARGEST_REWRITTEN = 8_000_000


async def scrub(database: Database) -> None:
    """After an erasure, empty the `-wal` file, and rewrite the database if it is small.

    `secure_delete` blanks a row, but not the odd copy left behind when it moved to another page.
    """
    if database.path:
        async with database.write():
            if database.path.stat().st_size <= LARGEST_REWRITTEN:
                await asyncio.to_thread(_execute, database.path, "VACUUM", LOCK_PATIENCE)
    await empty_wal(database)


async def empty_wal(database: Database) -> None:
    """Move the `-wal` file's pages into the database, and cut it to nothing.

    Raises `StoreError` if a long read, such as a backup's, still needs the old pages.
    """
    if database.path is None:
        return
    checkpoint = "PRAGMA wal_checkpoint(TRUNCATE)"
    for _ in range(_TRIES):
        # Holding the only writer keeps this process's changes out of the way.
        async with paced(), database.write():
            is_busy, *_ = await asyncio.to_thread(_execute, database.path, checkpoint, _TRY_SECONDS)
        if not is_busy:
            return
    raise StoreError("another program is using the database, so its -wal file was not cleared")


def _execute(path: Path, statement: str, patience: float) -> Any:
    with closing(sqlite3.connect(path, timeout=patience)) as db:
        return db.execute(statement).fetchone()
