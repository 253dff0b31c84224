"""Checks a SQLite database, and copies it: as a backup, or into PostgreSQL."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import BigInteger, cast, func, insert, select, text

from bot.errors import SetupError
from bot.store.engine import Connection, Database
from bot.store.tables import metadata

# The smallest page. SQLite takes a file with no header for a new database.
_LEAST_BYTES = 512


def refuse_emptied(path: Path) -> None:
    """Raise `SetupError` if a database's file is there, but has lost all that it held."""
    if path.is_file() and (size := path.stat().st_size) < _LEAST_BYTES:
        raise SetupError(
            f"The database at {path} has been cut to {size} bytes: "
            "restore a backup, or delete the file to start with no games."
        )


def refuse_damaged(database: Database, connection: sqlite3.Connection) -> None:
    """Read all of a SQLite database or of its copy, and raise `SetupError` if any is unsound."""
    try:
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_CORRUPT:
            raise
        verdict = str(error)
    if verdict != "ok":
        raise SetupError(f"The database at {database} is damaged: restore an earlier backup.")


def backup(database: Database, target: Path) -> Path:
    """Write a whole, consistent copy, even while the bot is running. A damaged one is refused."""
    if database.path is None:
        raise SetupError("backup is for SQLite: back PostgreSQL up with pg_dump.")
    if not database.path.is_file():
        raise SetupError(f"There is no database at {database} to back up.")
    refuse_emptied(database.path)
    if target.exists():
        raise SetupError(
            f"{target} already exists, and a backup never overwrites: pick a new name."
        )
    # Under another name until it is whole, so that a full disk leaves no false backup.
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.touch(mode=0o600)
        try:
            with (
                closing(sqlite3.connect(database.path)) as source,
                closing(sqlite3.connect(partial)) as copy,
            ):
                source.backup(copy)
                refuse_damaged(database, copy)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"The backup to {target} failed: {error}.") from error
    return target


async def copy_to_postgres(source: Database, target: Database) -> int:
    """Copy every row into an empty, migrated database, all or nothing. Returns how many."""
    copied = 0
    async with source.read() as old, target.write() as new:
        # One transaction, so that every table is read as of the same moment.
        await old.execute(text("BEGIN"))
        for table in metadata.sorted_tables:
            if await new.scalar(select(func.count()).select_from(table)):
                raise SetupError(f"{target} is already in use: copy into an empty database.")
            rows = await old.stream(select(table))
            async for batch in rows.mappings().partitions(2000):
                await new.execute(insert(table), [dict(row) for row in batch])
                copied += len(batch)
        await _continue_ids(old, new)
    return copied


async def _continue_ids(old: Connection, new: Connection) -> None:
    """Make each of PostgreSQL's sequences go on from where SQLite's ids stopped."""
    # SQLite's own counter where it has one, so that a deleted row's id stays unused.
    counters = {x.name: x.seq for x in await old.execute(text("SELECT * FROM sqlite_sequence"))}
    for table in metadata.sorted_tables:
        if (key := table.autoincrement_column) is None:
            continue
        if last := counters.get(table.name) or await old.scalar(select(func.max(key))):
            sequence = func.pg_get_serial_sequence(table.name, key.name)
            await new.execute(select(func.setval(sequence, cast(last, BigInteger))))
