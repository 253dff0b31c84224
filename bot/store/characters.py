"""Each person's characters in each server."""

from sqlalchemy import delete, insert, select, update

from bot.store import codec
from bot.store.engine import Connection
from bot.store.tables import characters, players
from rules.characters.sheets import Character, Thief, Traveller


def load_sheet(stored: str) -> Character:
    sheet = codec.raw(stored)
    return codec.build(Thief, sheet) if "level" in sheet else codec.build(Traveller, sheet)


async def owned(db: Connection, user_id: int, guild_id: int) -> dict[int, Character]:
    """By id, the newest first."""
    rows = await db.execute(
        select(characters.c.id, characters.c.sheet)
        .where(characters.c.user_id == user_id, characters.c.guild_id == guild_id)
        .order_by(characters.c.id.desc())
    )
    return {row.id: load_sheet(row.sheet) for row in rows}


async def add(db: Connection, user_id: int, guild_id: int, character: Character) -> int:
    row = insert(characters).values(user_id=user_id, guild_id=guild_id, sheet=codec.dump(character))
    return int((await db.execute(row.returning(characters.c.id))).scalar_one())


async def save(db: Connection, character_id: int, character: Character) -> None:
    await db.execute(
        update(characters)
        .where(characters.c.id == character_id)
        .values(sheet=codec.dump(character))
    )


async def use(db: Connection, user_id: int, channel_id: int, character_id: int) -> None:
    await db.execute(
        update(players)
        .where(players.c.user_id == user_id, players.c.channel_id == channel_id)
        .values(character_id=character_id)
    )


async def remove(db: Connection, character_id: int) -> None:
    """A channel where it was active falls back on the newest, since its id is never reused."""
    await db.execute(delete(characters).where(characters.c.id == character_id))
