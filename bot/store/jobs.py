"""Erasing a user and transferring a GM's secrets, in steps that a restart can take up again."""

from dataclasses import dataclass
from enum import Enum
from itertools import count
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Select,
    delete,
    insert,
    literal,
    select,
    union,
    update,
)

from bot.models.user_data import HoldsUserData
from bot.store import party, random_tables, scrubbing, shared_state, tables
from bot.store.channels import Channel
from bot.store.engine import Connection, Database, lock
from bot.store.steps import change_some, delete_some, step
from bot.store.tables import (
    channels,
    characters,
    co_gms,
    emptied_seats,
    job_channels,
    jobs,
    log,
    players,
    saved_rolls,
)
from rules.player import NOBODY


class JobKind(Enum):
    """What a job does. The values are stored."""

    ERASURE = "erasure"
    TRANSFER = "transfer"


@dataclass(frozen=True)
class DataJob:
    """An unfinished erasure or transfer. Each gives `user_id`'s secrets to `new_gm_id`."""

    id: int
    kind: JobKind
    user_id: int
    new_gm_id: int = NOBODY

    def alter(self, value: HoldsUserData) -> HoldsUserData | None:
        """What the job makes of a clock or a scene."""
        if self.kind is JobKind.ERASURE:
            return value.without_user(self.user_id)
        return value.handed_over(self.user_id, self.new_gm_id)


async def start_erasure(db: Connection, job_id: int, user_id: int) -> DataJob:
    """Record that a user is to be erased. `job_id` is any Discord id, such as the interaction's."""
    job = DataJob(id=job_id, kind=JobKind.ERASURE, user_id=user_id)
    played = select(players.c.channel_id).where(players.c.user_id == user_id)
    # A GM's secrets can be in a thread where they have never typed.
    threads = select(channels.c.id).where(channels.c.parent_id.in_(played))
    await _record(db, job, None, played, threads)
    return job


async def start_transfer(
    db: Connection, job_id: int, channel_id: int, old_gm_id: int, new_gm_id: int
) -> DataJob:
    """Record that a GM's secrets are to move, in a channel and the threads that share its seat."""
    job = DataJob(id=job_id, kind=JobKind.TRANSFER, user_id=old_gm_id, new_gm_id=new_gm_id)
    itself = select(channels.c.id).where(channels.c.id == channel_id)
    sharing = (channels.c.parent_id == channel_id) & channels.c.gm_id.is_(None)
    await _record(db, job, channel_id, itself, select(channels.c.id).where(sharing))
    return job


async def _record(
    db: Connection, job: DataJob, channel_id: int | None, *places: Select[Any]
) -> None:
    await db.execute(insert(jobs), vars(job) | {"kind": job.kind.value, "channel_id": channel_id})
    rows = select(literal(job.id, BigInteger), *union(*places).subquery().c)
    await db.execute(insert(job_channels).from_select(["job_id", "channel_id"], rows))


async def unfinished(db: Connection) -> list[DataJob]:
    """Every job, the oldest first."""
    return await _find(db, jobs.c.kind.in_([kind.value for kind in JobKind]))


async def is_transferring(db: Connection, channel: Channel) -> bool:
    """Whether secrets are still being moved in this channel, its threads or its parent."""
    nearby = jobs.c.channel_id.in_([channel.id, channel.parent_id or channel.id])
    return bool(await _find(db, jobs.c.kind == JobKind.TRANSFER.value, nearby))


async def is_erasing(db: Connection, user_id: int) -> bool:
    """Whether a user's erasure is under way."""
    return bool(await _find(db, jobs.c.kind == JobKind.ERASURE.value, jobs.c.user_id == user_id))


async def _find(db: Connection, *conditions: ColumnElement[bool]) -> list[DataJob]:
    rows = await db.execute(select(jobs).where(*conditions).order_by(jobs.c.id))
    return [
        DataJob(id=x.id, kind=JobKind(x.kind), user_id=x.user_id, new_gm_id=x.new_gm_id)
        for x in rows
    ]


async def run(database: Database, job: DataJob, most_steps: int | None = None) -> bool:
    """Take a job's steps, and return whether it is finished. Several may run one job at once."""
    for _ in count() if most_steps is None else range(most_steps):
        async with step(database) as db:
            more = await advance(db, job)
        if not more:
            if job.kind is JobKind.ERASURE:
                await scrubbing.scrub(database)
            return True
    return False


async def advance(db: Connection, job: DataJob) -> bool:
    """Take a job's next step, and return whether there are more."""
    this_job = jobs.c.id == job.id
    # A write comes first, to take SQLite's lock.
    if not (await db.execute(update(jobs).where(this_job).values(steps=jobs.c.steps + 1))).rowcount:
        return False
    if job.kind is JobKind.ERASURE:
        # Coming second, a transfer would lose the old GM's secrets, or store the new GM's id.
        involved = (jobs.c.user_id == job.user_id) | (jobs.c.new_gm_id == job.user_id)
        if transfers := await _find(db, jobs.c.kind == JobKind.TRANSFER.value, involved):
            await advance(db, transfers[0])
            return True
    waiting = select(job_channels).where(job_channels.c.job_id == job.id)
    if place := (await db.execute(waiting.order_by(job_channels.c.channel_id).limit(1))).first():
        await _advance_in_channel(db, job, place.channel_id, place.last_scene_id)
        return True
    if job.kind is JobKind.ERASURE:
        if await _erase_own_rows(db, job.user_id):
            return True
        await scrubbing.ask_for_rewrite(db)
    await db.execute(delete(jobs).where(this_job))
    return False


async def _advance_in_channel(db: Connection, job: DataJob, channel_id: int, after: int) -> None:
    """Do a channel, or a batch of one that has many scenes or secrets.

    The clock and the party are done in every batch: play needs them first, and may change them.
    """
    is_erasure = job.kind is JobKind.ERASURE
    await lock(db, channel_id)
    await shared_state.rewrite_clocks(db, channel_id, job.user_id, job.alter)
    await party.hand_over(db, channel_id, job.user_id, job.new_gm_id)
    if is_erasure:
        await _unseat(db, job, channel_id)
    place = (job_channels.c.job_id == job.id) & (job_channels.c.channel_id == channel_id)
    if last := await shared_state.rewrite_scenes(db, channel_id, after, job.alter):
        await db.execute(update(job_channels).where(place).values(last_scene_id=last))
        return
    secrets = (log.c.gm_id == job.user_id) & (log.c.channel_id == channel_id)
    # An encounter is nobody's roll, but it quotes the GM's own table.
    if is_erasure and await delete_some(db, log, secrets & log.c.user_id.is_(None)):
        return
    if await change_some(db, update(log).values(gm_id=job.new_gm_id), secrets):
        return
    if is_erasure:
        # In the same transaction as the clock, since this row is how their name there is found.
        theirs = (players.c.user_id == job.user_id) & (players.c.channel_id == channel_id)
        await db.execute(delete(players).where(theirs))
    await db.execute(delete(job_channels).where(place))


async def _unseat(db: Connection, job: DataJob, channel_id: int) -> None:
    """Remove every record that a user is or was a channel's GM or co-GM."""
    sharing = delete(co_gms).where(co_gms.c.channel_id == channel_id)
    await db.execute(sharing.where(co_gms.c.user_id == job.user_id))
    reach = (tables.party.c.channel_id == channel_id) & (tables.party.c.gm_id == job.user_id)
    await db.execute(delete(tables.party).where(reach))
    seat = (channels.c.id == channel_id) & (channels.c.gm_id == job.user_id)
    if (await db.execute(update(channels).where(seat).values(gm_id=None))).rowcount:
        await db.execute(sharing)
        notice = {"job_id": job.id, "channel_id": channel_id}
        await db.execute(delete(emptied_seats).filter_by(**notice))
        await db.execute(insert(emptied_seats), notice)


async def _erase_own_rows(db: Connection, user_id: int) -> bool:
    """Delete a batch of what belongs to a user alone, and return whether any remains."""
    their_characters = select(characters.c.id).where(characters.c.user_id == user_id)
    return (
        await delete_some(db, tables.party, tables.party.c.character_id.in_(their_characters))
        or await delete_some(db, characters, characters.c.user_id == user_id)
        or await delete_some(db, saved_rolls, saved_rolls.c.user_id == user_id)
        or await random_tables.erase_step(db, user_id)
        or await delete_some(db, log, log.c.user_id == user_id)
    )


async def take_emptied_seats(
    database: Database, job: DataJob | None = None
) -> dict[int, int | None]:
    """The channels to tell that an erasure emptied their seat, each with its parent's GM, if any.

    Each is given out once, and only if its seat is still empty. With no job, those of every job.
    """
    taken = delete(emptied_seats).returning(emptied_seats.c.channel_id)
    parent = channels.alias("parent")
    async with step(database) as db:
        ids = (await db.scalars(taken.filter_by(job_id=job.id) if job else taken)).all()
        rows = await db.execute(
            select(channels.c.id, parent.c.gm_id)
            .outerjoin(parent, parent.c.id == channels.c.parent_id)
            .where(channels.c.id.in_(ids), channels.c.gm_id.is_(None))
            .order_by(channels.c.id)
        )
        return {row.id: row.gm_id for row in rows}
