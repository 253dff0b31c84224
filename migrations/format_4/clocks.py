"""The dungeon clock's undo snapshots."""

import sqlalchemy as sa
from alembic import op

from migrations.rewriting import table

# The bits of a Discord id that follow its time.
_WITHIN_A_MILLISECOND = 2**22 - 1


def date_snapshots() -> None:
    """Give format 1's snapshots a time: that of their channel's last change which has no other.

    Each takes the last id of that millisecond, so that undoing it marks nothing in the log.
    """
    db, snapshots, log = op.get_bind(), table("snapshots"), table("log")
    undated = snapshots.c.interaction_id.is_(None)
    while channel_id := db.scalar(sa.select(snapshots.c.channel_id).where(undated).limit(1)):
        here = snapshots.c.channel_id == channel_id
        changes = log.c.kind.in_(["clock", "thief"]) & (log.c.channel_id == channel_id)
        if first_dated := db.scalar(sa.select(sa.func.min(snapshots.c.interaction_id)).where(here)):
            changes &= log.c.interaction_id < first_dated
        last = db.scalar(sa.select(sa.func.max(log.c.interaction_id)).where(changes)) or 0
        dating = sa.update(snapshots).where(here, undated)
        db.execute(dating.values(interaction_id=last | _WITHIN_A_MILLISECOND))
