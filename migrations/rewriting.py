"""Rewrites a table a batch at a time, so that memory does not grow with the database."""

import json
from collections.abc import Callable, Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

BATCH = 500

Row = dict[str, Any]


def table(name: str) -> sa.Table:
    """A table as the database has it now."""
    return sa.Table(name, sa.MetaData(), autoload_with=op.get_bind())


def rewrite(name: str, changes: Callable[[Row], Row]) -> None:
    """Update every row of a table. `changes` gives the new values of the same columns for each."""
    rows_of = table(name)
    keys = list(rows_of.primary_key)
    one_row = sa.update(rows_of).where(*(x == sa.bindparam(f"key_{x.name}") for x in keys))
    for batch in _batches(rows_of):
        values = [{f"key_{x.name}": row[x.name] for x in keys} | changes(row) for row in batch]
        op.get_bind().execute(one_row, values)


def _batches(rows_of: sa.Table) -> Iterator[list[Row]]:
    keys = list(rows_of.primary_key)
    query = first = sa.select(rows_of).order_by(*keys).limit(BATCH)
    while batch := [dict(row) for row in op.get_bind().execute(query).mappings()]:
        yield batch
        last = (sa.literal(batch[-1][key.name], key.type) for key in keys)
        query = first.where(sa.tuple_(*keys) > sa.tuple_(*last))


def value_of(stored: str) -> Any:
    """The plain JSON in a stored document."""
    return json.loads(stored)["value"]


def document(number: int, value: Any) -> str:
    """Plain JSON as a stored document of the format with this number."""
    whole = {"format": number, "value": value}
    return json.dumps(whole, ensure_ascii=False, separators=(",", ":"))


def renumbered(number: int, stored: str | None) -> str | None:
    """A document whose JSON changes in nothing but its format's number."""
    return stored and document(number, value_of(stored))
