"""One user's data across every table: reading it for an export, and erasing it."""

from collections.abc import AsyncIterator
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import select

from bot.models.entries import first_id_at
from bot.store import codec, jobs, shared_state
from bot.store.characters import load_sheet
from bot.store.engine import Connection, Database
from bot.store.tables import channels, characters, co_gms, party, players
from rules.characters.sheets import Character
from rules.dungeon.clock import Clock

_SHEETS_A_PAGE = 50

_Object = dict[str, Any]


async def erase_user(database: Database, user_id: int) -> None:
    """Erase a user, in steps that a running bot can work between.

    That bot tells any channel whose seat this empties within the hour, and finishes the erasure
    if it is interrupted.
    """
    async with database.write() as db:
        job = await jobs.start_erasure(db, _new_job_id(), user_id)
    await jobs.run(database, job)


def _new_job_id() -> int:
    now = datetime.now(UTC)
    return first_id_at(now) + now.microsecond


async def sheet_pages(
    database: Database, user_id: int
) -> AsyncIterator[list[tuple[int, Character]]]:
    """A user's characters with their servers' ids, in pages, with no connection held between."""
    theirs = select(characters).where(characters.c.user_id == user_id).order_by(characters.c.id)
    after = 0
    while True:
        async with database.read() as db:
            page = theirs.where(characters.c.id > after).limit(_SHEETS_A_PAGE)
            rows = (await db.execute(page)).all()
        if not rows:
            return
        yield [(row.guild_id, load_sheet(row.sheet)) for row in rows]
        after = rows[-1].id


async def presence_pages(database: Database, user_id: int) -> AsyncIterator[_Object]:
    """A user's name, seat, party members and texts in play, in each channel that has any."""
    async with database.read() as db:
        places = await _channel_ids(db, user_id)
    for channel_id in places:
        async with database.read() as db:
            found = await _presence_in(db, channel_id, user_id)
        if found:
            yield found


async def _channel_ids(db: Connection, user_id: int) -> list[int]:
    """The channels where a user has played or been named, and the threads of those."""
    played = select(players.c.channel_id).where(players.c.user_id == user_id)
    threads = select(channels.c.id).where(channels.c.parent_id.in_(played))
    return sorted(await db.scalars(played.union(threads)))


async def _presence_in(db: Connection, channel_id: int, user_id: int) -> _Object | None:
    """One channel's part of `presence_pages`.

    It is None if it would be empty, since the user may be known there only through a roll that the
    GM made for them in private.
    """
    is_them = (players.c.channel_id == channels.c.id) & (players.c.user_id == user_id)
    here = select(channels.c.gm_id, channels.c.clock, players.c.name).outerjoin(players, is_them)
    row = (await db.execute(here.where(channels.c.id == channel_id))).first()
    if row is None:
        return None
    in_play = codec.load(Clock, row.clock).user_data(user_id) if row.clock else []
    after: int | None = 0
    while after is not None:
        texts, after = await shared_state.user_data_in_scenes(db, channel_id, user_id, after)
        in_play += texts
    sharing = select(co_gms).filter_by(channel_id=channel_id, user_id=user_id)
    found = {
        "name": row.name,
        "gm": row.gm_id == user_id,
        "co_gm": bool(await db.scalar(sharing)),
        "party": await _names_in_party(db, channel_id, user_id),
        "in_play": in_play,
    }
    return {"channel": str(channel_id), **found} if any(found.values()) else None


async def _names_in_party(db: Connection, channel_id: int, user_id: int) -> list[str]:
    members = select(party.c.character_id).where(party.c.channel_id == channel_id, party.c.present)
    theirs = select(characters.c.sheet).where(
        characters.c.id.in_(members), characters.c.user_id == user_id
    )
    return sorted(load_sheet(stored).name for stored in await db.scalars(theirs))
