"""Scenes: values that outlast one command, each kept whole in a row."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sqlalchemy import delete, func, select, text, update

from bot.models.user_data import HoldsUserData
from bot.store import codec
from bot.store.engine import Connection
from bot.store.tables import log, scenes

KINDS: dict[type, str] = {}
"""Each type that is marked with `stored_scene`, and its name."""
LASTING: set[str] = set()

_ADD = text(
    "INSERT INTO scenes (id, channel_id, kind, revision, interaction_id, scene)"
    " VALUES (:id, :channel, :kind, 0, :interaction, :scene) ON CONFLICT (id) DO NOTHING"
)
Scene = TypeVar("Scene", bound=HoldsUserData)


def stored_scene(name: str, lasting: bool = False) -> Callable[[type[Scene]], type[Scene]]:
    """Let a dataclass be stored as a scene. `name` goes in each row, and never changes.

    A scene expires with the log, unless it is `lasting`.
    """

    def register(kind: type[Scene]) -> type[Scene]:
        if name in KINDS.values():
            raise ValueError(f"There is already a kind of scene called {name!r}")
        if not issubclass(kind, HoldsUserData):
            raise TypeError(f"{kind.__name__} needs the methods of HoldsUserData")
        KINDS[kind] = name
        if lasting:
            LASTING.add(name)
        return kind

    return register


def kind_named(name: str) -> type[Any]:
    """The type of the scenes whose rows have this `kind`."""
    return next(kind for kind, each in KINDS.items() if each == name)


def _name_of(kind: type) -> str:
    if kind not in KINDS:
        raise TypeError(f"{kind.__name__} cannot be stored until it is marked with @stored_scene")
    return KINDS[kind]


@dataclass(frozen=True)
class Stored(Generic[Scene]):
    """A scene and its row. `interaction_id` is its latest change, and so tells when that was."""

    id: int
    revision: int
    interaction_id: int
    scene: Scene


async def add(db: Connection, channel_id: int, interaction_id: int, scene: Scene) -> Stored[Scene]:
    """Store a new scene under the id of the interaction that opens it, or the next that is free.

    A serial number would count the GM's unseen rolls, and come round again after a restore.
    """
    row = {"channel": channel_id, "kind": _name_of(type(scene)), "interaction": interaction_id}
    scene_id = interaction_id
    while not (await db.execute(_ADD, row | {"id": scene_id, "scene": codec.dump(scene)})).rowcount:
        scene_id += 1
    return Stored(scene_id, 0, interaction_id, scene)


async def find(
    db: Connection,
    channel_id: int,
    kind: type[Scene],
    scene_id: int | None = None,
    *,
    mentioning: int | None = None,
) -> list[Stored[Scene]]:
    """The channel's scenes of a kind or its subclasses, or the one with an id; last used first.

    `mentioning` narrows them to those that were opened by an interaction or since, and hold its id.
    """
    kinds = {name: each for each, name in KINDS.items() if issubclass(each, kind)}
    statement = select(scenes).where(scenes.c.channel_id == channel_id, scenes.c.kind.in_(kinds))
    if scene_id is not None:
        statement = statement.where(scenes.c.id == scene_id)
    if mentioning:
        is_later = scenes.c.id >= mentioning
        statement = statement.where(is_later, scenes.c.scene.contains(str(mentioning)))
    rows = sorted(await db.execute(statement), key=lambda row: -row.interaction_id)
    return [
        Stored(x.id, x.revision, x.interaction_id, codec.load(kinds[x.kind], x.scene)) for x in rows
    ]


async def since(
    db: Connection, kind: type[Scene], first_id: int, holding: str, limit: int
) -> list[Stored[Scene]]:
    """Every channel's scenes of a kind, from an id on, whose JSON holds a text; oldest first."""
    wanted = scenes.c.id >= first_id, scenes.c.kind == KINDS[kind], scenes.c.scene.contains(holding)
    rows = await db.execute(select(scenes).where(*wanted).order_by(scenes.c.id).limit(limit))
    return [Stored(x.id, x.revision, x.interaction_id, codec.load(kind, x.scene)) for x in rows]


async def save(
    db: Connection, stored: Stored[Scene], interaction_id: int, scene: Scene
) -> Stored[Scene]:
    """Replace a scene, under its next revision."""
    revision = stored.revision + 1
    await db.execute(
        update(scenes)
        .where(scenes.c.id == stored.id)
        .values(revision=revision, interaction_id=interaction_id, scene=codec.dump(scene))
    )
    return Stored(stored.id, revision, interaction_id, scene)


async def remove(db: Connection, scene_id: int) -> None:
    await db.execute(delete(scenes).where(scenes.c.id == scene_id))


async def mark_link_undone(db: Connection, chain_id: int, origin: int, user_id: int) -> None:
    """Mark as undone the log's entries for a chain's last link: its roll and its amendments."""
    theirs = (log.c.scene_id == chain_id) & (log.c.user_id == user_id) & ~log.c.undone
    # One press of the GM's can roll for two characters of the same player.
    rolled = select(func.max(log.c.id)).where(log.c.interaction_id == origin, theirs)
    await db.execute(update(log).where(log.c.id == await db.scalar(rolled)).values(undone=True))
    await db.execute(update(log).where(log.c.follows == origin, theirs).values(undone=True))
