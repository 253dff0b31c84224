"""A channel's GM and settings, loaded in one statement with all else that most commands need."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sqlalchemy import (
    BigInteger,
    Text,
    bindparam,
    case,
    cast,
    delete,
    exists,
    func,
    insert,
    select,
    text,
    update,
)

from bot.store import codec, own_names
from bot.store.characters import NO_CHARACTER, cached_sheet
from bot.store.engine import Connection
from bot.store.own_names import OwnNames
from bot.store.tables import channels, characters, co_gms, party, players, scenes
from rules.characters.sheets import Character
from rules.dungeon.clock import Clock
from rules.settings import Settings

FIGHT = "fight"
"""The kind of the scene that `Channel.has_fight` tells of."""


@dataclass(frozen=True)
class Place:
    """Where a command was used. `guild_id` is 0 outside a server, and a thread has a parent."""

    channel_id: int
    guild_id: int = 0
    parent_id: int | None = None


@dataclass
class Channel:
    """A channel's row, with one user's active character. JSON is decoded only when it is used.

    `revision` rises with every change to the clock, and `moved` is the revision at which time last
    moved. A button carries one of them, so that an old one does nothing.
    """

    id: int
    parent_id: int | None
    own_gm_id: int | None
    parent_gm_id: int | None
    own_settings: str | None
    parent_settings: str | None
    stored_clock: str | None
    revision: int
    moved: int
    undo_top: int
    undo_depth: int
    sheet: str | None
    character_id: int | None = None
    character_in_party: bool = False
    """Whether the active character is in the party already, and within the seated GM's reach."""
    player_name: str | None = None
    guild_id: int | None = None
    stored_co_gms: str | None = None
    has_fight: bool = False
    names: OwnNames | None = None
    """What the user may name in a line, if that was asked for."""

    @property
    def gm_id(self) -> int | None:
        return self.own_gm_id or self.parent_gm_id

    @cached_property
    def co_gm_ids(self) -> tuple[int, ...]:
        """Those who share the seat with its GM. A thread has them with its parent's seat."""
        return tuple(sorted(map(int, (self.stored_co_gms or "").split())))

    @cached_property
    def settings(self) -> Settings:
        """The house rules. A thread has its parent's value of each that it has not set."""
        return codec.build(Settings, _chosen(self.parent_settings) | _chosen(self.own_settings))

    @cached_property
    def clock(self) -> Clock:
        return codec.load(Clock, self.stored_clock) if self.stored_clock else Clock()

    @cached_property
    def character(self) -> Character | None:
        """The user's active character: the one that they chose here, or else their newest."""
        return cached_sheet(self.sheet) if self.sheet else None


def _chosen(stored: str | None) -> dict[str, Any]:
    return codec.raw(stored) if stored else {}


_parent = channels.alias("parent")
# Whose seat a channel has, and who sits in it: a thread with no GM of its own has its parent's.
_seat_id = case((channels.c.gm_id.is_not(None), channels.c.id), else_=_parent.c.id)
_seated_gm_id = func.coalesce(channels.c.gm_id, _parent.c.gm_id)


def _load_statement() -> Any:
    channel_id = bindparam("channel", type_=BigInteger)
    user_id = bindparam("user", type_=BigInteger)
    parent_id = func.coalesce(channels.c.parent_id, bindparam("parent", type_=BigInteger))
    chosen = select(characters.c.id).where(characters.c.id == players.c.character_id)
    theirs = (characters.c.user_id == user_id) & (characters.c.guild_id == bindparam("guild"))
    newest = select(func.max(characters.c.id)).where(theirs, ~characters.c.npc)
    active = characters.alias("active")
    active_id = case(
        (players.c.character_id == NO_CHARACTER, None),
        else_=func.coalesce(chosen.correlate(players).scalar_subquery(), newest.scalar_subquery()),
    )
    its_rows = select(party).where(party.c.character_id == active.c.id)
    in_party = exists(
        its_rows.where(
            (party.c.channel_id == channel_id) | (party.c.channel_id == parent_id),
            party.c.gm_id == func.coalesce(_seated_gm_id, text("0")),
            party.c.present,
        )
    ) & ~exists(its_rows.where(party.c.channel_id == channel_id, ~party.c.present))
    sharing = select(func.aggregate_strings(cast(co_gms.c.user_id, Text), " "))
    counters = (channels.c.revision, channels.c.moved, channels.c.undo_top, channels.c.undo_depth)
    # Joined to a row of its own, so that a channel that was never written to still has an answer.
    here = select(channel_id.label("id")).subquery()
    return select(
        here.c.id,
        parent_id,
        channels.c.gm_id,
        _parent.c.gm_id,
        channels.c.settings,
        _parent.c.settings,
        channels.c.clock,
        *(func.coalesce(counter, text("0")) for counter in counters),
        active.c.sheet,
        active.c.id,
        in_party,
        players.c.name,
        channels.c.guild_id,
        sharing.where(co_gms.c.channel_id == _seat_id).scalar_subquery(),
        exists().where(scenes.c.channel_id == channel_id, scenes.c.kind == FIGHT),
    ).select_from(
        here.outerjoin(channels, channels.c.id == here.c.id)
        .outerjoin(_parent, _parent.c.id == parent_id)
        .outerjoin(players, (players.c.user_id == user_id) & (players.c.channel_id == here.c.id))
        .outerjoin(active, active.c.id == active_id)
    )


_LOAD = _load_statement()
_LOAD_WITH_NAMES = _LOAD.add_columns(*own_names.COLUMNS)
_ADD_CHANNEL = text(
    "INSERT INTO channels (id, parent_id, guild_id) VALUES (:id, :parent, :guild)"
    " ON CONFLICT (id) DO UPDATE SET guild_id = coalesce(channels.guild_id, excluded.guild_id)"
)
_ADD_PLAYER = text(
    "INSERT INTO players (user_id, channel_id, name) VALUES (:user, :channel, :name)"
    " ON CONFLICT (user_id, channel_id) DO UPDATE SET name = coalesce(excluded.name, players.name)"
)


async def load(db: Connection, place: Place, user_id: int, with_names: bool = False) -> Channel:
    """The channel at a place, which has defaults if nothing was ever stored for it."""
    where = {"channel": place.channel_id, "parent": place.parent_id, "guild": place.guild_id}
    statement = _LOAD_WITH_NAMES if with_names else _LOAD
    row = (await db.execute(statement, where | {"user": user_id})).one()
    own = len(_LOAD.selected_columns)
    channel = Channel(*row[:own])
    channel.names = OwnNames.of(row[own:], place.guild_id) if with_names else None
    return channel


async def add_player(
    db: Connection, channel: Channel, user_id: int, name: str | None = None, guild_id: int = 0
) -> None:
    """Note that someone takes part here, so that their data can be found when they ask."""
    await db.execute(
        _ADD_CHANNEL, {"id": channel.id, "parent": channel.parent_id, "guild": guild_id or None}
    )
    await db.execute(_ADD_PLAYER, {"user": user_id, "channel": channel.id, "name": name})


async def seat(db: Connection, channel: Channel, gm_id: int | None) -> None:
    """Put a user in the channel's GM seat, or empty it. A change removes the co-GMs."""
    if gm_id != channel.own_gm_id:
        await db.execute(delete(co_gms).where(co_gms.c.channel_id == channel.id))
    await db.execute(update(channels).where(channels.c.id == channel.id).values(gm_id=gm_id))


async def add_co_gm(db: Connection, channel: Channel, user_id: int) -> None:
    await add_player(db, channel, user_id)
    await db.execute(insert(co_gms).values(channel_id=channel.id, user_id=user_id))


async def remove_co_gm(db: Connection, channel: Channel, user_id: int) -> None:
    await db.execute(delete(co_gms).filter_by(channel_id=channel.id, user_id=user_id))


async def run_by(db: Connection, user_id: int, guild_id: int) -> list[int]:
    """The channels and threads of a server where a user holds the seat, the newest first."""
    shares = exists().where(co_gms.c.channel_id == _seat_id, co_gms.c.user_id == user_id)
    holds = (_seated_gm_id == user_id) | shares
    found = select(channels.c.id).outerjoin(_parent, _parent.c.id == channels.c.parent_id)
    found = found.where(channels.c.guild_id == guild_id, holds).order_by(channels.c.id.desc())
    return list(await db.scalars(found))


async def choose(db: Connection, channel: Channel, choices: dict[str, Any]) -> Settings:
    """Change some settings, and return them all."""
    stored = codec.dump(_chosen(channel.own_settings) | choices)
    await db.execute(update(channels).where(channels.c.id == channel.id).values(settings=stored))
    return codec.build(Settings, _chosen(channel.parent_settings) | _chosen(stored))
