"""All of a user's own that a /roll line may name, as columns that any one statement can carry."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import BigInteger, Select, Text, bindparam, cast, func, select

from bot.store.characters import cached_sheet, is_nameable, without_hidden
from bot.store.engine import Connection
from bot.store.tables import characters, log, random_tables, saved_rolls
from rules.characters.sheets import Character

_MOST_RECENT = 30
# Stored names and lines hold no control character, and JSON escapes them.
_FIELD, _ROW = "\x1f", "\x1e"


@dataclass(frozen=True)
class OwnNames:
    """A user's saved rolls, tables, sheets and recent lines."""

    saved: dict[str, str]
    tables: list[str]
    sheets: dict[int, Character]
    recent: list[str]
    """Each once, the newest first."""

    @classmethod
    def of(cls, values: Sequence[Any], guild_id: int) -> "OwnNames":
        """The names in a row's values for `COLUMNS`."""
        saved, tables, sheets, recent = map(_rows, values)
        owned = [(int(n), int(guild) == guild_id, cached_sheet(x)) for n, guild, x in sheets]
        return cls(
            saved={name: line for _, name, line in sorted(saved)},
            tables=[name for _, name in sorted(tables)],
            sheets=without_hidden(owned),
            recent=list(dict.fromkeys(x for _, x in sorted(recent, key=lambda row: -int(row[0])))),
        )


def _packed(rows: Select[*tuple[Any, ...]]) -> Any:
    """A query's rows as one text. Their order is not kept."""
    first, *rest = (cast(column, Text) for column in rows.subquery().c)
    row: Any = first
    for column in rest:
        row = row + _FIELD + column
    return select(func.aggregate_strings(row, _ROW)).scalar_subquery()


def _rows(packed: str | None) -> list[list[str]]:
    return [row.split(_FIELD) for row in packed.split(_ROW)] if packed else []


def _columns() -> tuple[Any, ...]:
    user_id, saved, tables = bindparam("user", type_=BigInteger), saved_rolls.c, random_tables.c
    in_use = (tables.user_id == user_id) & tables.folded_name.is_not(None)
    typed = select(log.c.id, log.c.line).where(log.c.user_id == user_id, log.c.line.is_not(None))
    sheets = select(characters.c.id, characters.c.guild_id, characters.c.sheet)
    return (
        _packed(
            select(saved.folded_name, saved.name, saved.expression).where(saved.user_id == user_id)
        ),
        _packed(select(tables.folded_name, tables.name).where(in_use)),
        _packed(sheets.where(is_nameable(user_id, bindparam("guild")))),
        _packed(typed.order_by(log.c.id.desc()).limit(_MOST_RECENT)),
    )


COLUMNS = _columns()
_LOAD = select(*COLUMNS)


async def load(db: Connection, guild_id: int, user_id: int) -> OwnNames:
    """The names by themselves, where the channel was loaded without them."""
    row = await db.execute(_LOAD, {"guild": guild_id, "user": user_id})
    return OwnNames.of(row.one(), guild_id)
