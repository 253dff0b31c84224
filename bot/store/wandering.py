"""Which random table each channel's wandering monsters come from."""

from dataclasses import asdict, dataclass

from sqlalchemy import insert, select, update

from bot.store.channels import Channel
from bot.store.engine import Connection
from bot.store.random_tables import forget_channel
from bot.store.tables import channels
from bot.store.tables import wandering_tables as wandering
from rules.text import folded


@dataclass(frozen=True)
class WanderingChoice:
    """A channel's choice of wandering table. With no `folded_name`, it has none."""

    channel_id: int
    user_id: int
    folded_name: str | None
    secret: bool
    """Whether its owner has held the seat since choosing it. If so, it is never rolled openly."""
    stopped: bool = False
    """Whether the GM has yet to hear, with an encounter, that it is not in use."""

    def serves(self, gm_id: int | None) -> bool:
        """Whether it may be rolled while this GM is seated, or while nobody is."""
        return self.user_id == gm_id or (gm_id is None and not self.secret)


async def chosen(db: Connection, channel: Channel) -> WanderingChoice | None:
    """The channel's own choice. A thread that has made none follows its parent."""
    places = [channel.id, channel.parent_id] if channel.parent_id else [channel.id]
    rows = await db.execute(select(wandering).where(wandering.c.channel_id.in_(places)))
    found = {row.channel_id: WanderingChoice(*row) for row in rows}
    return next((found[place] for place in places if place in found), None)


async def under_seat(db: Connection, channel_id: int) -> list[WanderingChoice]:
    """The choices of a channel, and of the threads that share its GM's seat."""
    threads = select(channels.c.id).where(
        channels.c.parent_id == channel_id, channels.c.gm_id.is_(None)
    )
    own = await db.execute(select(wandering).where(wandering.c.channel_id == channel_id))
    theirs = await db.execute(select(wandering).where(wandering.c.channel_id.in_(threads)))
    return [WanderingChoice(*row) for row in (*own, *theirs)]


async def save(db: Connection, choice: WanderingChoice) -> None:
    await forget_channel(db, choice.channel_id)
    await db.execute(insert(wandering).values(asdict(choice)))


async def stop_everywhere(db: Connection, user_id: int, name: str) -> list[int]:
    """Stop using one of a user's tables. Returns the channels that had been."""
    stopped = await db.scalars(
        update(wandering)
        .where(wandering.c.user_id == user_id, wandering.c.folded_name == folded(name))
        .values(folded_name=None, stopped=True)
        .returning(wandering.c.channel_id)
    )
    return sorted(stopped)
