"""The dungeon clock and its undo snapshots."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from migrations.rewriting import document, table, value_of

# The bits of a Discord id that follow its time.
_WITHIN_A_MILLISECOND = 2**22 - 1
# The characters in a channel's party, or its parent's, and those that a user has in its server.
_POSSIBLE_HOLDERS = sa.text(
    "SELECT c.id, c.user_id, c.sheet FROM channels here JOIN characters c"
    " ON c.user_id = :user AND c.guild_id = coalesce(here.guild_id, c.guild_id)"
    " WHERE here.id = :channel"
    " UNION SELECT c.id, c.user_id, c.sheet FROM channels here"
    " JOIN party ON party.channel_id IN (here.id, here.parent_id) AND party.present"
    " JOIN characters c ON c.id = party.character_id WHERE here.id = :channel"
).bindparams(*(sa.bindparam(x, type_=sa.BigInteger()) for x in ("user", "channel")))


def clock(stored: str | None, channel_id: int) -> str | None:
    """A clock's document. A light named its holder, and now has their id if they have a sheet."""
    if stored is None:
        return None
    data = value_of(stored)
    for light in (*data.get("lights", ()), *data.get("burnt_out", ())):
        light["character_id"] = _holder_id(channel_id, light["player"])
    return document(4, data)


def _holder_id(channel_id: int, holder: Any) -> int | None:
    """The one character of that name, or else the one of them whose player lit it."""
    rows = op.get_bind().execute(
        _POSSIBLE_HOLDERS, {"channel": channel_id, "user": holder["user_id"]}
    )
    name = holder["name"].casefold()
    named = [x for x in rows if value_of(x.sheet)["fields"]["name"].casefold() == name]
    named = [x for x in named if x.user_id == holder["user_id"]] or named
    return named[0].id if len(named) == 1 else None


def date_snapshots() -> None:
    """Give format 1's snapshots a time: that of their channel's last change which has no other.

    Each takes the last id of that millisecond, so that undoing it marks nothing in the log.
    """
    db, snapshots, log = op.get_bind(), table("snapshots"), table("log")
    undated = snapshots.c.interaction_id.is_(None)
    for channel_id in db.scalars(sa.select(snapshots.c.channel_id).where(undated).distinct()).all():
        here = snapshots.c.channel_id == channel_id
        changes = log.c.kind.in_(["clock", "thief"]) & (log.c.channel_id == channel_id)
        if first_dated := db.scalar(sa.select(sa.func.min(snapshots.c.interaction_id)).where(here)):
            changes &= log.c.interaction_id < first_dated
        last = db.scalar(sa.select(sa.func.max(log.c.interaction_id)).where(changes)) or 0
        dating = sa.update(snapshots).where(here, undated)
        db.execute(dating.values(interaction_id=last | _WITHIN_A_MILLISECOND))
