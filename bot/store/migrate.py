"""Creating, upgrading and checking the database."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect, text
from sqlalchemy.exc import OperationalError

from bot.errors import SetupError
from bot.store.backup import backup, refuse_damaged, refuse_emptied
from bot.store.engine import Database, StoreError, cause, is_database_error

SCRIPTS = "migrations:."
# No channel has this id, so the lock is free for migrations to use.
_ONE_MIGRATOR = text("SELECT pg_advisory_xact_lock(0)")
_STAMP = "%Y%m%d-%H%M%S-%f"
_BACKUPS_KEPT = timedelta(days=30)


async def migrate(database: Database, scripts: str = SCRIPTS) -> Path | None:
    """Bring the database up to date, all or nothing. Returns the backup, if one was made."""
    config = _config(scripts)
    # Not a pooled connection: foreign keys must be off, or a table rebuild deletes the rows that
    # refer to it; and without an explicit BEGIN, SQLite commits each schema change by itself.
    engine = database.migration_engine()
    with explained(database):
        if database.path:
            _make_writable_file(database.path)
        async with engine.connect() as db:
            await db.run_sync(_revision, config)
            if database.path:
                await db.execute(text("PRAGMA journal_mode=WAL"))
            await db.execute(text("BEGIN IMMEDIATE") if database.path else _ONE_MIGRATOR)
            # Read again under the lock, since another process may have just migrated.
            current = await db.run_sync(_revision, config)
            if current == ScriptDirectory.from_config(config).get_current_head():
                return None
            copy = None
            if database.path and current:
                stamp = datetime.now(UTC).strftime(_STAMP)
                copy = backup(database, Path(f"{database.path}.{current}.{stamp}.bak"))
            try:
                await db.run_sync(_upgrade, config)
            except Exception as error:
                raise SetupError(
                    f"Upgrading the database at {database} failed, and it is as it was: "
                    f"{cause(error)}."
                ) from error
            await (db.execute(text("COMMIT")) if database.path else db.commit())
            if copy:
                # Earlier releases left deleted text in the free space. A full disk skips this.
                with suppress(OperationalError):
                    await db.execute(text("VACUUM"))
            return copy


def delete_old_backups(database: Database, now: datetime) -> None:
    """Delete the copies that `migrate` made over 30 days ago, since they hold erased data."""
    if database.path is None:
        return
    # The host's clock dated them, and either it or Discord's `now` may be the one that is ahead.
    too_old = (min(now, datetime.now(UTC)) - _BACKUPS_KEPT).strftime(_STAMP)
    ours = rf"{re.escape(database.path.name)}\.\d{{4}}\.(\d{{8}}-\d{{6}}-\d{{6}})\.bak(\.partial)?"
    for file in database.path.parent.iterdir():
        if (named := re.fullmatch(ours, file.name)) and named[1] < too_old:
            file.unlink(missing_ok=True)


async def examine(database: Database) -> str:
    """A few words on the database's state. It changes nothing, and may raise `SetupError`."""
    with explained(database):
        if database.path:
            _check_writable(database.path)
            refuse_emptied(database.path)
            if not database.path.exists():
                return "not made yet; it will be on the first run"
        config = _config(SCRIPTS)
        async with database.read() as db:
            current = await db.run_sync(_revision, config)
        if database.path:
            with closing(sqlite3.connect(database.path)) as file:
                refuse_damaged(database, file)
    if current == ScriptDirectory.from_config(config).get_current_head():
        return "up to date"
    return "it will be upgraded on the next run"


def _config(scripts: str) -> Config:
    config = Config()
    config.set_main_option("script_location", scripts)
    return config


def _revision(connection: Connection, config: Config) -> str | None:
    """The database's revision, or None if it is empty. A newer or foreign one is refused."""
    current = MigrationContext.configure(connection).get_current_revision()
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if current and current not in known:
        raise SetupError(
            f"The database is from a newer Stardelve (format {current}): upgrade Stardelve, "
            "or restore the backup that was made before that upgrade."
        )
    if not current and set(inspect(connection).get_table_names()) - {"alembic_version"}:
        raise SetupError("That database holds another program's tables: give Stardelve its own.")
    return current


def _upgrade(connection: Connection, config: Config) -> None:
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


def _make_writable_file(path: Path) -> None:
    _check_writable(path)
    refuse_emptied(path)
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        # This writes the header, so that a first start that is cut short leaves no empty file.
        with closing(sqlite3.connect(path)) as new:
            new.execute("PRAGMA journal_mode=WAL")


def _check_writable(path: Path) -> None:
    folder = next(parent for parent in path.parents if parent.exists())
    if path.is_dir():
        raise IsADirectoryError("it is a folder, not a file")
    if not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file, not a folder")
    for each in (folder, path):
        if each.exists() and not os.access(each, os.W_OK):
            raise PermissionError(f"this user may not write to {each}")


@contextmanager
def explained(database: Database) -> Iterator[None]:
    """Turn a failure of this database into a sentence for its host."""
    try:
        yield
    except Exception as error:
        if not isinstance(error, StoreError) and not is_database_error(error):
            raise
        raise SetupError(
            f"The database at {database} cannot be used ({cause(error)}): "
            "mend that, or change database_url."
        ) from error
