"""Writes the log of rolls and events, and looks entries up."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Select, func, insert, select, update

from bot.models.entries import Entry, Kind, with_words
from bot.store import codec
from bot.store.engine import Connection
from bot.store.tables import log
from rules.audience import Viewer
from rules.visibility import Visibility

_ANNOUNCED_IF_BLIND = (
    *(Kind.CHECK, Kind.CHAIN, Kind.OPPOSED, Kind.ATTACK, Kind.THROW),
    *(Kind.ROLL, Kind.TABLE),
)
# Enough for ten rolls of the largest group.
_KNOWN_ROWS = 500
_APPEND = insert(log)
IS_WORDS = (log.c.kind == Kind.NOTE.value) & log.c.again.is_not(None)
"""`Entry.is_words`, in SQL."""


async def append(db: Connection, entries: Sequence[Entry]) -> None:
    rows = [
        vars(entry)
        | {
            "kind": entry.kind.value,
            "visibility": entry.visibility.value,
            "thrown": codec.dump(entry.thrown) if entry.thrown else None,
        }
        for entry in entries
    ]
    if rows:
        await db.execute(_APPEND, rows)


def seen_by(viewer: Viewer) -> ColumnElement[bool]:
    """`Audience.may_read`, in SQL."""
    return (
        (log.c.visibility == Visibility.PUBLIC.value)
        | (
            (log.c.visibility == Visibility.PRIVATE.value)
            & (log.c.user_id == viewer.user_id)
            & ~log.c.by_gm
            & ~log.c.from_seat
        )
        | (log.c.gm_id == viewer.keeper_id)
    )


async def _newest(
    db: Connection, *conditions: ColumnElement[bool], limit: int | None = None, skip: int = 0
) -> list[Entry]:
    rows = await db.execute(
        select(log).where(*conditions).order_by(log.c.id.desc()).limit(limit).offset(skip)
    )
    return [entry_of(row) for row in rows]


def entry_of(row: Any) -> Entry:
    """A row of the log as an entry, without its dice, which only the statistics read."""
    return Entry(
        interaction_id=row.interaction_id,
        channel_id=row.channel_id,
        kind=Kind(row.kind),
        visibility=Visibility(row.visibility),
        user_id=row.user_id,
        gm_id=row.gm_id,
        heading=row.heading,
        outcome=row.outcome,
        detail=row.detail,
        again=row.again,
        follows=row.follows,
        by_gm=row.by_gm,
        undone=row.undone,
        scene_id=row.scene_id,
        effect=row.effect,
        line=row.line,
        check_id=row.check_id,
        character_id=row.character_id,
        from_seat=row.from_seat,
    )


async def labelled(db: Connection, entries: Sequence[Entry], reader: Viewer) -> list[Entry]:
    """The entries with the words that others typed for them, as far as the reader may see."""
    beside = log.c.interaction_id.in_({entry.interaction_id for entry in entries})
    return with_words([*entries, *await _newest(db, beside, IS_WORDS, seen_by(reader))])


async def secrets(
    db: Connection,
    channel_id: int,
    gm_id: int,
    limit: int,
    skip: int = 0,
    kinds: Collection[Kind] = tuple(set(Kind) - {Kind.NO_ENCOUNTER}),
) -> list[Entry]:
    """The secrets in a channel that belong to this GM, the newest first."""
    theirs = (log.c.gm_id == gm_id) & (log.c.channel_id == channel_id)
    wanted = _is_kind(*kinds)
    found = await _newest(db, theirs, wanted, ~IS_WORDS, limit=limit, skip=skip)
    return await labelled(db, found, Viewer(gm_id))


async def secrets_behind(db: Connection, interaction_ids: Sequence[int], gm_id: int) -> list[Entry]:
    """The secrets that these interactions made, if they belong to this GM; the newest first."""
    return await _newest(db, log.c.interaction_id.in_(interaction_ids), log.c.gm_id == gm_id)


async def made_by(db: Connection, *interaction_ids: int) -> list[Entry]:
    """All that these interactions logged, secret or not, for a button to act on."""
    return await _newest(db, log.c.interaction_id.in_(interaction_ids))


async def secrets_in_scene(
    db: Connection, channel_id: int, gm_id: int, scene_id: int, limit: int
) -> list[Entry]:
    """The secret rolls of one chain, contest or call, if they are this GM's; the newest first."""
    theirs = (log.c.gm_id == gm_id) & (log.c.channel_id == channel_id)
    return await _newest(db, theirs, log.c.scene_id == scene_id, limit=limit)


async def mark_undone(db: Connection, interaction_id: int, kinds: Collection[Kind]) -> None:
    """Mark an interaction's entries of these kinds as taken back."""
    wanted = _is_kind(*kinds)
    await db.execute(
        update(log).where(log.c.interaction_id == interaction_id, wanted).values(undone=True)
    )


async def mark_taken_back(db: Connection, interaction_id: int, place: int) -> None:
    """Mark the entry of one of an interaction's wounds, which holds its place, as undone."""
    wanted = (
        log.c.interaction_id == interaction_id,
        _is_kind(Kind.DAMAGE),
        log.c.again == codec.dump(place),
    )
    await db.execute(update(log).where(*wanted).values(undone=True))


async def latest_check(
    db: Connection, channel_id: int, user_id: int, character_id: int | None = None
) -> Entry | None:
    """The check that the user rolled last here, as it now stands: for one character, or for any."""
    theirs = select(log).where(log.c.user_id == user_id, log.c.channel_id == channel_id)
    standing = theirs.where(log.c.check_id.is_not(None), ~log.c.undone)
    if character_id:
        standing = standing.where(func.coalesce(log.c.character_id, character_id) == character_id)
    latest = standing.order_by(log.c.check_id.desc(), log.c.id.desc()).limit(1)
    return next(map(entry_of, await db.execute(latest)), None)


async def latest_note(db: Connection, channel_id: int) -> Entry | None:
    """The channel's newest public note."""
    notes = (log.c.kind == Kind.NOTE.value) & ~IS_WORDS
    public = (log.c.channel_id == channel_id) & (log.c.visibility == Visibility.PUBLIC.value)
    return next(iter(await _newest(db, public, notes, limit=1)), None)


async def follower(db: Connection, interaction_id: int) -> Entry | None:
    """The push, retry or chain that was made of a check."""
    return next(iter(await _newest(db, log.c.follows == interaction_id, limit=1)), None)


def public_rolls(channel_id: int, user_id: int | None) -> Select[Any, Any]:
    """A query for the stored dice and the id of each public roll, the newest first."""
    statement = select(log.c.thrown, log.c.id).where(
        log.c.channel_id == channel_id,
        log.c.visibility == Visibility.PUBLIC.value,
        log.c.thrown.is_not(None),
    )
    if user_id is not None:
        statement = statement.where(log.c.user_id == user_id)
    return statement.order_by(log.c.id.desc())


async def known_play(
    db: Connection, channel_id: int, viewer: Viewer, after: int
) -> dict[int, Kind]:
    """The latest rolls and fights since an interaction that a viewer may know of, by their ids.

    A push or an amendment is no roll of its own, and of a blind one the table is told nothing.
    """
    announced = (log.c.visibility == Visibility.BLIND.value) & _is_kind(*_ANNOUNCED_IF_BLIND)
    is_play = _is_kind(*_ANNOUNCED_IF_BLIND, Kind.THIEF, Kind.EXPLORE, Kind.FIGHT)
    known = select(log.c.interaction_id, log.c.kind).where(
        log.c.channel_id == channel_id,
        is_play,
        log.c.follows.is_(None),
        seen_by(viewer) | announced,
    )
    rows = await db.execute(known.order_by(log.c.id.desc()).limit(_KNOWN_ROWS))
    later = sorted(
        (x for x in rows if x.interaction_id > after), key=lambda x: x.kind == Kind.FIGHT.value
    )
    return {x.interaction_id: Kind(x.kind) for x in later}


def _is_kind(*kinds: Kind) -> ColumnElement[bool]:
    return log.c.kind.in_([kind.value for kind in kinds])
