"""Saving a channel's clock, with the snapshots that undo it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum

from sqlalchemy import ColumnElement, bindparam, select, text, update

from bot.store import codec
from bot.store.channels import Channel
from bot.store.engine import Connection
from bot.store.tables import channels, snapshots
from rules.characters.supplies import Spent
from rules.dungeon.clock import Clock
from rules.errors import Refusal

UNDO_DEPTH = 50

_SAVE = update(channels).where(channels.c.id == bindparam("channel"))
# The slots form a ring, so the oldest snapshot goes without a statement of its own.
_SNAPSHOT = text(
    "INSERT INTO snapshots (channel_id, slot, change, clock, interaction_id, kind)"
    " VALUES (:channel, :slot, :change, :clock, :interaction, :kind)"
    " ON CONFLICT (channel_id, slot) DO UPDATE SET change = excluded.change,"
    " clock = excluded.clock, interaction_id = excluded.interaction_id, kind = excluded.kind"
)


class ChangeKind(Enum):
    """A kind of change that undo treats in a way of its own."""

    ATTEMPT = "attempt"
    """The start of an attempt, whose roll stands even when it is undone."""


@dataclass(frozen=True)
class Undoable:
    """A change that can be undone."""

    words: str
    interaction_id: int
    kind: ChangeKind | None


async def save(
    db: Connection,
    channel: Channel,
    clock: Clock,
    change: str,
    interaction_id: int,
    undo_to: Clock | None = None,
    kind: ChangeKind | None = None,
    spent: Sequence[Spent] = (),
) -> None:
    """Save one change. `change` says what it was, in words that hold no name and no secret."""
    channel.undo_top = (channel.undo_top + 1) % UNDO_DEPTH
    channel.undo_depth = min(channel.undo_depth + 1, UNDO_DEPTH)
    await db.execute(
        _SNAPSHOT,
        {
            "channel": channel.id,
            "slot": channel.undo_top,
            "change": change,
            "clock": codec.dump(undo_to or channel.clock),
            "interaction": interaction_id,
            "kind": kind.value if kind else None,
        },
    )
    # The snapshot keeps the earlier hidden changes, to be undone once this one has been.
    if clock.schedule.changes:
        clock = replace(clock, schedule=replace(clock.schedule, changes=()))
    clock = replace(clock, spent=tuple(spent))
    await _write(db, channel, clock, moved=clock.turn != channel.clock.turn)


async def save_unseen(db: Connection, channel: Channel, clock: Clock) -> None:
    """Save a change that players must not learn of: no snapshot, and no button goes out of date."""
    channel.clock = clock
    await db.execute(_SAVE, {"channel": channel.id, "clock": codec.dump(clock)})


async def latest_change(db: Connection, channel: Channel) -> Undoable | None:
    """The change that `undo` would take back, if there is one."""
    if not channel.undo_depth:
        return None
    columns = select(snapshots.c.change, snapshots.c.interaction_id, snapshots.c.kind)
    if not (row := (await db.execute(columns.where(_is_latest(channel)))).first()):
        return None
    words, interaction_id, kind = row
    return Undoable(words, interaction_id, ChangeKind(kind) if kind else None)


async def undo(db: Connection, channel: Channel) -> str:
    """Take back the latest change, and say what it was."""
    latest = select(snapshots.c.change, snapshots.c.clock).where(_is_latest(channel))
    # The depth still counts snapshots that have expired.
    if not (channel.undo_depth and (row := (await db.execute(latest)).first())):
        raise Refusal(
            f"There is nothing to undo. I keep the last {UNDO_DEPTH} changes, as long as the log."
        )
    change, stored = row
    channel.undo_top = (channel.undo_top - 1) % UNDO_DEPTH
    channel.undo_depth -= 1
    await _write(db, channel, channel.clock.rewound_to(codec.load(Clock, stored)), moved=True)
    return str(change)


def _is_latest(channel: Channel) -> ColumnElement[bool]:
    return (snapshots.c.channel_id == channel.id) & (snapshots.c.slot == channel.undo_top)


async def _write(db: Connection, channel: Channel, clock: Clock, moved: bool) -> None:
    channel.clock = clock
    channel.revision += 1
    if moved:
        channel.moved = channel.revision
    await db.execute(
        _SAVE,
        {
            "channel": channel.id,
            "clock": codec.dump(clock),
            "revision": channel.revision,
            "moved": channel.moved,
            "undo_top": channel.undo_top,
            "undo_depth": channel.undo_depth,
        },
    )
