"""Stores each person's characters in each server."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, delete, insert, select, update

from bot.store import codec
from bot.store.engine import Connection
from bot.store.tables import characters, party, players
from rules.characters.sheets import Adventurer, Character, Monster, Thief, Traveller
from rules.text import folded

# In place of a character's id: the player has chosen to play as themselves.
NO_CHARACTER = 0


SHEET_KINDS: dict[str, type[Character]] = {
    "traveller": Traveller,
    "thief": Thief,
    "adventurer": Adventurer,
    "monster": Monster,
}


@dataclass(frozen=True)
class StoredSheet:
    """A character's fields, and the key in `SHEET_KINDS` of the class that they belong to."""

    kind: str
    fields: Any

    @classmethod
    def of(cls, character: Character) -> "StoredSheet":
        kind = next(name for name, each in SHEET_KINDS.items() if type(character) is each)
        return cls(kind, character)


def load_sheet(stored: str) -> Character:
    """The character in a `sheet` column."""
    sheet = codec.load(StoredSheet, stored)
    return codec.build(SHEET_KINDS[sheet.kind], sheet.fields)


# The same few sheets are read all evening, and a sheet indexes its skills when it is first used.
cached_sheet = lru_cache(maxsize=256)(load_sheet)


def dump_sheet(character: Character) -> str:
    """A character as `load_sheet` reads it."""
    return codec.dump(StoredSheet.of(character))


async def get(db: Connection, character_id: int) -> Character | None:
    """A character as it is now, unless it has been removed."""
    stored = await db.scalar(select(characters.c.sheet).where(characters.c.id == character_id))
    return load_sheet(stored) if stored else None


async def owned(db: Connection, user_id: int, guild_id: int) -> dict[int, Character]:
    """A user's characters in a server by id, the newest first."""
    rows = await db.execute(
        select(characters.c.id, characters.c.sheet)
        .where(characters.c.user_id == user_id, characters.c.guild_id == guild_id)
        .order_by(characters.c.id.desc())
    )
    return {row.id: load_sheet(row.sheet) for row in rows}


async def nameable(db: Connection, user_id: int, guild_id: int) -> dict[int, Character]:
    """`owned`, then the NPCs that the user added in a DM, less any whose name is taken here."""
    rows = await db.execute(select(characters).where(is_nameable(user_id, guild_id)))
    return without_hidden([(x.id, x.guild_id == guild_id, cached_sheet(x.sheet)) for x in rows])


def is_nameable(user_id: object, guild_id: object) -> ColumnElement[bool]:
    """Whether a sheet is the user's in this server, or an NPC that they added in a DM."""
    prepared = (characters.c.guild_id == 0) & characters.c.npc
    return (characters.c.user_id == user_id) & ((characters.c.guild_id == guild_id) | prepared)


def without_hidden(rows: Iterable[tuple[int, bool, Character]]) -> dict[int, Character]:
    """`nameable`, from each sheet's id, whether it is this server's, and the sheet."""
    ordered = sorted(rows, key=lambda row: (row[1], row[0]), reverse=True)
    taken = {folded(sheet.name) for _, is_here, sheet in ordered if is_here}
    return {number: x for number, is_here, x in ordered if is_here or folded(x.name) not in taken}


async def add(
    db: Connection, user_id: int, guild_id: int, character: Character, npc: bool = False
) -> int:
    """Store a new character. An `npc` never becomes active unless it is chosen."""
    row = insert(characters).values(
        user_id=user_id, guild_id=guild_id, sheet=dump_sheet(character), npc=npc
    )
    return int((await db.execute(row.returning(characters.c.id))).scalar_one())


async def is_npc(db: Connection, character_id: int) -> bool:
    """Whether the character was added as an NPC."""
    return bool(await db.scalar(select(characters.c.npc).where(characters.c.id == character_id)))


async def set_npc(db: Connection, character_id: int, npc: bool) -> None:
    await db.execute(update(characters).where(characters.c.id == character_id).values(npc=npc))


async def save(db: Connection, character_id: int, character: Character) -> None:
    """Replace a stored character's sheet."""
    await db.execute(
        update(characters)
        .where(characters.c.id == character_id)
        .values(sheet=dump_sheet(character))
    )


async def use(db: Connection, user_id: int, channel_id: int, character_id: int) -> None:
    """Make a character, or `NO_CHARACTER`, the user's active one in a channel."""
    await db.execute(
        update(players)
        .where(players.c.user_id == user_id, players.c.channel_id == channel_id)
        .values(character_id=character_id)
    )


async def remove(db: Connection, character_id: int) -> None:
    """Delete a character. A channel where it was active falls back on its owner's newest."""
    await db.execute(delete(party).where(party.c.character_id == character_id))
    await db.execute(delete(characters).where(characters.c.id == character_id))
