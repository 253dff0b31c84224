"""Short transactions for long work, which neither stall commands nor deadlock."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakKeyDictionary

from sqlalchemy import ColumnElement, Delete, Table, Update, bindparam, delete, select

from bot.store.engine import Connection, Database, lock
from bot.workers.pacing import paced

# Few enough rows that a roll never waits long behind them.
BATCH = 200
# Locked as if it were a channel's id, which is never so small.
_STEP_LOCK = 1

_queues: WeakKeyDictionary[Database, asyncio.Lock] = WeakKeyDictionary()


@asynccontextmanager
async def step(database: Database) -> AsyncIterator[Connection]:
    """A transaction for one step. Only one runs at a time, in all processes together.

    So two steps cannot deadlock, and a command waits behind one at most. A step may lock one
    channel, before it touches that channel's rows. On SQLite it must write before it reads.
    """
    async with _queues.setdefault(database, asyncio.Lock()), paced(), database.write() as db:
        await lock(db, _STEP_LOCK)
        yield db


async def change_some(
    db: Connection, statement: Update | Delete, condition: ColumnElement[bool]
) -> bool:
    """Apply a statement to a batch of the rows that meet a condition. Returns whether any remain.

    A row that a command has locked is left for a later step, since waiting for it could deadlock.
    """
    keys = list(statement.table.primary_key)
    wanted = select(*keys).where(condition)
    rows = (await db.execute(wanted.limit(BATCH).with_for_update(skip_locked=True))).all()
    if rows:
        names = [f"key_{key.name}" for key in keys]
        one_row = [key == bindparam(name) for key, name in zip(keys, names, strict=True)]
        await db.execute(
            statement.where(*one_row), [dict(zip(names, x, strict=True)) for x in rows]
        )
    return (await db.execute(wanted.limit(1))).first() is not None


async def delete_some(db: Connection, table: Table, condition: ColumnElement[bool]) -> bool:
    """Delete a batch of the rows that meet a condition. Returns whether any remain."""
    return await change_some(db, delete(table), condition)


async def change_all(
    database: Database, statement: Update | Delete, condition: ColumnElement[bool]
) -> None:
    """Apply a statement to every row that meets a condition, a batch to each step."""
    more = True
    while more:
        async with step(database) as db:
            more = await change_some(db, statement, condition)
