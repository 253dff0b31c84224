"""A person's saved rolls, which follow them from server to server."""

from sqlalchemy import bindparam, delete, insert, select

from bot.store.engine import Connection
from bot.store.tables import saved_rolls
from rules.text import folded

_OWNED = (
    select(saved_rolls.c.name, saved_rolls.c.expression)
    .where(saved_rolls.c.user_id == bindparam("user"))
    .order_by(saved_rolls.c.folded_name)
)


async def owned(db: Connection, user_id: int) -> dict[str, str]:
    """Each saved line, by name."""
    return {row.name: row.expression for row in await db.execute(_OWNED, {"user": user_id})}


async def save(db: Connection, user_id: int, name: str, expression: str) -> None:
    await remove(db, user_id, name)
    await db.execute(
        insert(saved_rolls).values(
            user_id=user_id, folded_name=folded(name), name=name, expression=expression
        )
    )


async def remove(db: Connection, user_id: int, name: str) -> None:
    await db.execute(
        delete(saved_rolls).where(
            saved_rolls.c.user_id == user_id, saved_rolls.c.folded_name == folded(name)
        )
    )
