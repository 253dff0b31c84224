"""Saving a channel's clock, with the snapshots that undo it."""

from sqlalchemy import bindparam, select, text, update

from bot.store import codec
from bot.store.channels import Channel
from bot.store.engine import Connection
from bot.store.tables import channels, snapshots
from rules.dungeon.clock import Clock
from rules.errors import Refusal

UNDO_DEPTH = 50

_SAVE = update(channels).where(channels.c.id == bindparam("channel"))
# The slots form a ring, so the oldest snapshot goes without a statement of its own.
_SNAPSHOT = text(
    "INSERT INTO snapshots (channel_id, slot, change, clock)"
    " VALUES (:channel, :slot, :change, :clock)"
    " ON CONFLICT (channel_id, slot) DO UPDATE SET change = excluded.change, clock = excluded.clock"
)


async def save(
    db: Connection, channel: Channel, clock: Clock, change: str, undo_to: Clock | None = None
) -> None:
    """Save one change. `change` says what it was, in words that hold no name and no secret."""
    channel.undo_top = (channel.undo_top + 1) % UNDO_DEPTH
    channel.undo_depth = min(channel.undo_depth + 1, UNDO_DEPTH)
    before = codec.dump(undo_to or channel.clock)
    await db.execute(
        _SNAPSHOT,
        {"channel": channel.id, "slot": channel.undo_top, "change": change, "clock": before},
    )
    await _write(db, channel, clock, moved=clock.turn != channel.clock.turn)


async def undo(db: Connection, channel: Channel) -> str:
    """Take back the latest change, and say what it was."""
    if not channel.undo_depth:
        raise Refusal(f"There is nothing to undo. I keep the last {UNDO_DEPTH} changes.")
    latest = select(snapshots.c.change, snapshots.c.clock).where(
        snapshots.c.channel_id == channel.id, snapshots.c.slot == channel.undo_top
    )
    change, stored = (await db.execute(latest)).one()
    channel.undo_top = (channel.undo_top - 1) % UNDO_DEPTH
    channel.undo_depth -= 1
    await _write(db, channel, channel.clock.rewound_to(codec.load(Clock, stored)), moved=True)
    return str(change)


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
