"""Reads long stretches of the log a page at a time, and finds where an evening's play began."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, select, union_all

from bot.models.entries import Entry, Kind, time_of
from bot.store import codec
from bot.store.channels import Channel
from bot.store.engine import Connection, Database
from bot.store.log import IS_WORDS, entry_of, labelled, public_rolls, seen_by
from bot.store.tables import log, players
from bot.workers.pacing import paced
from rules.audience import Viewer

# A silence this long ends an evening.
EVENING_GAP = timedelta(hours=6)

_ENTRIES_A_PAGE = 200
_TIMES_A_PAGE = 2000
_ROLLS_A_PAGE = 100
# Characters of stored dice, which is about 5,000 of them. One roll can have a thousand.
_COUNTED_A_STEP = 30_000


def _readable(channel_id: int, reader: Viewer) -> ColumnElement[bool]:
    return (log.c.channel_id == channel_id) & seen_by(reader) & ~IS_WORDS


async def until(
    db: Connection, channel_id: int, reader: Viewer, first: int, last: int, limit: int, skip: int
) -> list[Entry]:
    """What the reader may see, going back from one interaction to another; the newest first."""
    wanted = _readable(channel_id, reader) & log.c.interaction_id.between(first, last)
    query = select(log).where(wanted).order_by(log.c.id.desc())
    rows = await db.execute(query.limit(limit).offset(skip))
    return await labelled(db, [entry_of(row) for row in rows], reader)


async def names(db: Connection, channel: Channel, entries: Iterable[Entry]) -> dict[int, str]:
    """The latest display names of these entries' users: here, or else in a thread's parent."""
    rows = await db.execute(
        select(players).where(
            players.c.user_id.in_({x.user_id for x in entries if x.user_id}),
            players.c.channel_id.in_([channel.id, channel.parent_id or channel.id]),
            players.c.name.is_not(None),
        )
    )
    return {x.user_id: x.name for x in sorted(rows, key=lambda x: x.channel_id == channel.id)}


async def evening_start(
    db: Connection, channel_id: int, reader: Viewer, now: datetime, previous: bool
) -> int | None:
    """The interaction that began the evening under way, or else the `previous` one, if any.

    Only what the reader may see is counted, or a secret roll could join two evenings into one.
    """
    query = select(log.c.id, log.c.interaction_id).where(_readable(channel_id, reader))
    query = query.order_by(log.c.id.desc()).limit(_TIMES_A_PAGE)
    gaps_to_cross = 1 if previous else 0
    start: int | None = None
    later = now
    rows = (await db.execute(query)).all()
    while rows:
        for row in rows:
            time = time_of(row.interaction_id)
            if later - time >= EVENING_GAP:
                if not gaps_to_cross:
                    return start
                gaps_to_cross -= 1
            later = time
            if not gaps_to_cross:
                start = min(start or row.interaction_id, row.interaction_id)
        rows = (await db.execute(query.where(log.c.id < rows[-1].id))).all()
    return start


async def in_channel(
    database: Database, channel: Channel, reader: Viewer, first_interaction_id: int, limit: int
) -> AsyncIterator[tuple[list[Entry], dict[int, str]]]:
    """Pages of what the reader may see, the newest first, each with its users' `names`."""
    wanted = _readable(channel.id, reader) & (log.c.interaction_id >= first_interaction_id)
    query = select(log).where(wanted).order_by(log.c.id.desc())
    async for rows in _going_back(database, query, _ENTRIES_A_PAGE, limit):
        entries = [entry_of(row) for row in rows]
        async with database.read() as db:
            entries = await labelled(db, entries, reader)
            people = await names(db, channel, entries)
        yield entries, people


async def of_user(database: Database, user_id: int) -> AsyncIterator[list[Entry]]:
    """Pages of a user's own entries everywhere, the oldest first.

    Of those that are kept from them, it has just the ones that hold something that they typed.
    """
    # A user's index is in order only within each kind. Merging the kinds' first pages saves
    # sorting all their entries for every page.
    later = log.c.id > bindparam("after")
    typed = log.c.line.is_not(None) | ((log.c.kind == Kind.NOTE.value) & ~log.c.by_gm)
    readable = seen_by(Viewer(user_id))
    theirs = select(log.c.id).where(log.c.user_id == user_id, readable | typed, later)
    first = theirs.order_by(log.c.id).limit(_ENTRIES_A_PAGE)
    ids = union_all(*(select(first.where(log.c.kind == x.value).subquery()) for x in Kind))
    page = select(log).where(log.c.id.in_(ids)).order_by(log.c.id).limit(_ENTRIES_A_PAGE)
    after = 0
    while True:
        async with database.read() as db:
            rows = (await db.execute(page, {"after": after})).all()
        if not rows:
            return
        yield [entry_of(row) for row in rows]
        after = rows[-1].id


async def count_public_dice(
    database: Database, channel_id: int, user_id: int | None, limit: int
) -> Counter[tuple[int, int]]:
    """How often each (sides, face) came up in a channel's latest public rolls."""
    times: Counter[tuple[int, int]] = Counter()
    async for rows in _going_back(
        database, public_rolls(channel_id, user_id), _ROLLS_A_PAGE, limit
    ):
        steps = 1 + sum(len(row.thrown) for row in rows) // _COUNTED_A_STEP
        for first in range(steps):
            async with paced():
                times += await asyncio.to_thread(_count_dice, rows[first::steps])
    return times


def _count_dice(rows: Sequence[Any]) -> Counter[tuple[int, int]]:
    return Counter((sides, face) for row in rows for sides, face in codec.raw(row.thrown))


async def _going_back(
    database: Database, newest_first: Select[*tuple[Any, ...]], size: int, limit: int
) -> AsyncIterator[Sequence[Any]]:
    """A query's rows in pages, up to `limit` in all, with no connection held in between."""
    query = newest_first
    for taken in range(0, limit, size):
        async with database.read() as db:
            rows = (await db.execute(query.limit(min(size, limit - taken)))).all()
        if rows:
            yield rows
        if len(rows) < size:
            return
        query = newest_first.where(log.c.id < rows[-1].id)
