"""People's random tables, which follow them from server to server.

A table's rows are written and deleted in small transactions, while no name leads to it. One more
statement then puts it in use, so a failure on the way leaves the old table as it was.
"""

from collections.abc import AsyncIterator, Sequence
from datetime import datetime, timedelta
from itertools import islice
from typing import Any

from sqlalchemy import ColumnElement, bindparam, delete, insert, select, update

from bot.models.entries import first_id_at
from bot.readers.tables.export import export as exported
from bot.store import codec
from bot.store.engine import Connection, Database, lock
from bot.store.tables import random_table_rows as rows
from bot.store.tables import random_tables as tables
from bot.store.tables import wandering_tables
from rules.errors import Refusal
from rules.random_tables.rolling import NamedTable
from rules.random_tables.table import Outline, RandomTable, Row
from rules.text import folded

# Small enough that a roll never waits long behind a batch.
_BATCH = 250
_DISCARDED = 0
_UNCHOSEN_KEPT_FOR = timedelta(days=1)

_FIND = select(tables).where(
    tables.c.user_id == bindparam("user"), tables.c.folded_name == bindparam("folded")
)
_TEXT_AT = (
    select(rows.c.text)
    .where(rows.c.table_id == bindparam("table"), rows.c.high >= bindparam("result"))
    .order_by(rows.c.high)
    .limit(1)
)


class StoredShelf:
    """One person's tables, as one command's rolls read them. It reads nothing twice."""

    def __init__(self, db: Connection, user_id: int) -> None:
        self._db = db
        self._user_id = user_id
        self._tables: dict[str, NamedTable | None] = {}
        self._texts: dict[tuple[int, int], str] = {}

    async def find(self, name: str) -> NamedTable | None:
        if (wanted := folded(name)) not in self._tables:
            found = await self._db.execute(_FIND, {"user": self._user_id, "folded": wanted})
            self._tables[wanted] = next(map(_named, found), None)
        return self._tables[wanted]

    async def text_at(self, table: NamedTable, result: int) -> str:
        if (table.id, result) not in self._texts:
            text = await self._db.scalar(_TEXT_AT, {"table": table.id, "result": result})
            if text is None:
                raise Refusal(f"{table.name} was changed during that roll. Roll again.")
            self._texts[table.id, result] = text
        return self._texts[table.id, result]


def _named(row: Any) -> NamedTable:
    return NamedTable(row.id, row.name, codec.load(Outline, row.outline))


def _in_use_by(user_id: int) -> ColumnElement[bool]:
    return (tables.c.user_id == user_id) & tables.c.folded_name.is_not(None)


async def names(db: Connection, user_id: int) -> list[str]:
    query = select(tables.c.name).where(_in_use_by(user_id)).order_by(tables.c.folded_name)
    return list(await db.scalars(query))


async def owned(db: Connection, user_id: int) -> list[NamedTable]:
    """The user's tables, by name."""
    query = select(tables).where(_in_use_by(user_id)).order_by(tables.c.folded_name)
    return list(map(_named, await db.execute(query)))


async def get(db: Connection, user_id: int, table_id: int) -> NamedTable | None:
    """The table that a button names, if it is this user's and is still in use."""
    found = await db.execute(select(tables).where(tables.c.id == table_id, _in_use_by(user_id)))
    return next(map(_named, found), None)


async def page(db: Connection, table_id: int, limit: int, after: int | None = None) -> list[Row]:
    """A table's first rows, or the first that come after the result `after`."""
    query = select(rows.c.low, rows.c.high, rows.c.text).where(rows.c.table_id == table_id)
    if after is not None:
        query = query.where(rows.c.high > after)
    return [Row(*row) for row in await db.execute(query.order_by(rows.c.high).limit(limit))]


async def whole(db: Connection, table: NamedTable) -> RandomTable:
    """The table with all its rows, read in batches so that other commands run between them."""
    found: list[Row] = []
    while batch := await page(db, table.id, _BATCH, found[-1].high if found else None):
        found += batch
    return RandomTable(table.outline, tuple(found))


async def stage(
    database: Database, user_id: int, upload_id: int, name: str, upload: Sequence[RandomTable]
) -> None:
    """Write an upload's tables without putting any in use. An earlier upload's are discarded."""
    ours = (tables.c.upload_id == upload_id) & (tables.c.user_id == user_id)
    async with database.write() as db:
        await discard_unchosen(db, user_id)
        add = insert(tables).values(user_id=user_id, upload_id=upload_id).returning(tables.c.id)
        ids = [
            await db.scalar(add, {"name": name, "outline": codec.dump(table.outline)})
            for table in upload
        ]
    waiting = (
        {"table_id": table_id, "low": row.low, "high": row.high, "text": row.text}
        for table_id, table in zip(ids, upload, strict=True)
        for row in table.rows
    )
    while batch := list(islice(waiting, _BATCH)):
        async with database.write() as db:
            # An update, so that the tables cannot be discarded and swept before these rows land.
            still_ours = await db.execute(update(tables).where(ours).values(upload_id=upload_id))
            if still_ours.rowcount != len(ids):
                raise Refusal("You added another table meanwhile, so this one was not added.")
            await db.execute(insert(rows), batch)


async def staged(db: Connection, user_id: int, upload_id: int) -> list[NamedTable]:
    """An upload's tables that are not in use yet, in the file's order."""
    if upload_id == _DISCARDED:
        return []
    ours = (tables.c.upload_id == upload_id) & (tables.c.user_id == user_id)
    return list(map(_named, await db.execute(select(tables).where(ours).order_by(tables.c.id))))


async def lock_owner(db: Connection, user_id: int) -> None:
    """Keep other changes off a user's tables, which every channel shares, until the commit."""
    await lock(db, user_id)


async def put_in_use(db: Connection, user_id: int, table: NamedTable) -> None:
    """Give a staged table its name, discarding any table that had it."""
    await discard(db, user_id, table.name)
    await db.execute(
        update(tables)
        .where(tables.c.id == table.id)
        .values(name=table.name, folded_name=folded(table.name), upload_id=None)
        .values(outline=codec.dump(table.outline))
    )


async def discard(db: Connection, user_id: int, name: str) -> None:
    """Take a table out of use. `sweep` deletes it."""
    await _discard(db, user_id, tables.c.folded_name == folded(name))


async def discard_unchosen(db: Connection, user_id: int) -> None:
    await _discard(db, user_id, tables.c.folded_name.is_(None))


async def _discard(db: Connection, user_id: int, *conditions: ColumnElement[bool]) -> None:
    await db.execute(
        update(tables)
        .where(tables.c.user_id == user_id, *conditions)
        .values(folded_name=None, upload_id=_DISCARDED)
    )


async def sweep(database: Database) -> None:
    """Delete every discarded table, a few rows to a transaction."""
    more = True
    while more:
        async with database.write() as db:
            more = await _delete_some(db, tables.c.upload_id == _DISCARDED)


async def expire(database: Database, now: datetime) -> None:
    """Delete the uploads that nobody chose from, and whatever a crash left half deleted."""
    too_old = tables.c.upload_id < first_id_at(now - _UNCHOSEN_KEPT_FOR)
    async with database.write() as db:
        await db.execute(update(tables).where(too_old).values(upload_id=_DISCARDED))
    await sweep(database)


async def _delete_some(db: Connection, which: ColumnElement[bool]) -> bool:
    """Delete a batch of rows from one of these tables. Returns whether there was such a table."""
    table_id = await db.scalar(select(tables.c.id).where(which).limit(1))
    if table_id is None:
        return False
    its = rows.c.table_id == table_id
    batch = select(rows.c.high).where(its).limit(_BATCH)
    if (await db.execute(delete(rows).where(its, rows.c.high.in_(batch)))).rowcount < _BATCH:
        # On PostgreSQL a short batch may only mean that another sweep took those rows first.
        is_empty = ~select(rows.c.high).where(its).exists()
        await db.execute(delete(tables).where(tables.c.id == table_id, is_empty))
    return True


async def erase_step(db: Connection, user_id: int) -> bool:
    """Delete a bounded part of a user's tables. Returns whether it must be called again.

    The first call takes them all out of use, as wandering tables too.
    """
    await db.execute(delete(wandering_tables).where(wandering_tables.c.user_id == user_id))
    await _discard(db, user_id, tables.c.upload_id.is_distinct_from(_DISCARDED))
    return await _delete_some(db, tables.c.user_id == user_id)


async def export(db: Connection, user_id: int) -> AsyncIterator[dict[str, object]]:
    """Each of a user's tables as JSON data, one at a time, with any that wait to be chosen."""
    kept = (tables.c.user_id == user_id) & tables.c.upload_id.is_distinct_from(_DISCARDED)
    for row in (await db.execute(select(tables).where(kept).order_by(tables.c.id))).all():
        used = select(wandering_tables.c.channel_id).where(
            wandering_tables.c.user_id == user_id,
            wandering_tables.c.folded_name == (row.folded_name or ""),
        )
        channels = sorted(map(str, await db.scalars(used)))
        yield exported(row.name, await whole(db, _named(row))) | {"wandering_in": channels}


async def forget_channel(db: Connection, channel_id: int) -> None:
    """Forget which wandering table a channel uses. The table itself stays its owner's."""
    await db.execute(delete(wandering_tables).where(wandering_tables.c.channel_id == channel_id))
