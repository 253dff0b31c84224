"""Connections to SQLite or PostgreSQL, and the transaction that every change runs in."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from pathlib import Path
from typing import Any

from sqlalchemy import URL, NullPool, event, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError, DisconnectionError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.errors import SetupError
from bot.models.entries import first_id_at, time_of

Connection = AsyncConnection

# Well within the 15 minutes for which a deferred interaction can be answered.
_PATIENCE = 60
# Seconds that a change waits for a lock, while its caller watches "thinking".
LOCK_PATIENCE = 10.0
# The first with RETURNING.
_OLDEST_SQLITE = (3, 35)
_CLAIM = text("INSERT INTO interactions (id) VALUES (:id) ON CONFLICT DO NOTHING")
_LOCK = text("SELECT pg_advisory_xact_lock(:id)")


class StoreError(Exception):
    """The database failed, and nothing was changed."""


class Unconfirmed(StoreError):
    """The connection broke during a commit, which may or may not have gone through."""


class AlreadyApplied(Exception):
    """Discord delivered this interaction before."""


class Database:
    """The pools of connections to one database. Nothing connects until it is first used."""

    def __init__(self, address: str, folder: Path | None = None) -> None:
        """`address` is a URL or the path of a SQLite file, which is relative to `folder`."""
        self.url = _read_url(address, folder or Path())
        self.path = Path(self.url.database or "") if self.url.drivername == _SQLITE else None
        self._locked_out = range(0)
        if self.path:
            _require_recent_sqlite()
            # SQLite has one writer at a time. Queueing for it here is fair; its own lock is not.
            self.writer = _sqlite_engine(self.url, self.path, connections=1)
            self.reader = _sqlite_engine(self.url, self.path, connections=3, **_NO_TRANSACTION)
        else:
            self.writer = _postgres_engine(
                self.url,
                hide_parameters=True,
                pool_size=10,
                max_overflow=0,
                pool_timeout=_PATIENCE,
                pool_pre_ping=True,
            )
            # The same pool, with listeners of its own.
            self.reader = self.writer.execution_options()
        event.listen(self.reader.sync_engine, "before_cursor_execute", _raise_if_it_writes)

    def __str__(self) -> str:
        return str(self.path or self.url.set(drivername="postgresql", query={}))

    def migration_engine(self) -> AsyncEngine:
        """An engine with no pool, on which SQLite leaves BEGIN and COMMIT to the caller."""
        if self.path:
            return create_async_engine(self.url, poolclass=NullPool, isolation_level="AUTOCOMMIT")
        return _postgres_engine(self.url, patient=True, poolclass=NullPool)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Connection]:
        """A connection for queries, which never waits for a writer. A write is a RuntimeError."""
        async with _connected(self.reader) as db:
            yield db

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Connection]:
        """A transaction. On SQLite it holds the write lock from its first write."""
        async with _connected(self.writer) as db:
            yield db
            try:
                await db.commit()
            except (DBAPIError, OSError) as error:
                if self.path:
                    # A failed commit can leave SQLite's transaction open for the next user.
                    await db.invalidate()
                    raise
                raise Unconfirmed(cause(error)) from error

    @asynccontextmanager
    async def change(self, interaction_id: int, channel_id: int) -> AsyncIterator[Connection]:
        """A transaction that has the channel to itself, and runs once for each interaction."""
        async with self.write() as db:
            # This comes first, since a read made before the write lock could be out of date.
            await self._begin(db, interaction_id, channel_id)
            yield db

    async def _begin(self, db: Connection, interaction_id: int, channel_id: int) -> None:
        """Record the interaction and take its locks.

        If that fails, so do the changes that queued meanwhile, or each would wait as long again.
        """
        if interaction_id in self._locked_out:
            raise StoreError("the change ahead of this one could not get the lock")
        started = time.monotonic()
        try:
            # SQLite's wait cannot be cancelled, and has the same limit of its own.
            async with asyncio.timeout(None if self.path else LOCK_PATIENCE):
                if not await claim(db, interaction_id):
                    raise AlreadyApplied
                await lock(db, channel_id)
        except (DBAPIError, TimeoutError):
            waited = timedelta(seconds=time.monotonic() - started)
            self._locked_out = range(first_id_at(time_of(interaction_id) + waited))
            raise

    async def close(self) -> None:
        """Close the pooled connections. The next use opens new ones."""
        await self.reader.dispose()
        await self.writer.dispose()


async def claim(db: Connection, discord_id: int) -> bool:
    """Record that an interaction or a message has been acted on. Returns False if it had been."""
    return bool((await db.execute(_CLAIM, {"id": discord_id})).rowcount)


async def lock(db: Connection, channel_id: int) -> None:
    """Keep other changes off a channel until the transaction ends. SQLite's one lock covers all."""
    if db.dialect.name == "postgresql":
        await db.execute(_LOCK, {"id": channel_id})


async def cancel_and_wait(*tasks: asyncio.Task[Any]) -> None:
    """Cancel tasks that may be in a query, and wait until they have let go of their connections.

    Closing a connection takes a moment. If `asyncio.run` ends in that moment and cancels again,
    aiosqlite waits for a thread that has already stopped, and the process never exits.
    """
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


def cause(error: BaseException) -> str:
    """An error's message as the driver gave it, without the statement."""
    original = error.orig if isinstance(error, DBAPIError) and error.orig else error
    return str(original).partition("\n")[0] or type(original).__name__


def is_database_error(error: BaseException) -> bool:
    return isinstance(error, SQLAlchemyError | sqlite3.Error | OSError)


@asynccontextmanager
async def _connected(engine: AsyncEngine) -> AsyncIterator[Connection]:
    """A connection on which any failure of the database is a `StoreError`."""
    try:
        async with engine.connect() as db:
            yield db
    except Exception as error:
        if is_database_error(error):
            raise StoreError(cause(error)) from error
        raise


def _raise_if_it_writes(_connection: object, _cursor: object, statement: str, *_: object) -> None:
    if statement.lstrip()[:6].upper() in ("INSERT", "UPDATE", "DELETE"):
        raise RuntimeError("A handler with changes=False, or a suggestion, tried to write or log")


_SQLITE = "sqlite+aiosqlite"
# SQLite begins none for a query, so a rollback after one is a wasted thread hop.
_NO_TRANSACTION = {"isolation_level": "AUTOCOMMIT", "skip_autocommit_rollback": True}


def _read_url(address: str, folder: Path) -> URL:
    try:
        url = make_url(address) if "://" in address else URL.create("sqlite", database=address)
    except (ArgumentError, ValueError):
        raise SetupError("database_url is not a URL: see config.example.toml.") from None
    if url.get_backend_name() == "sqlite":
        if url.database in (None, "", ":memory:"):
            raise SetupError("database_url must name a file, as in sqlite:///stardelve.db.")
        path = (folder / Path(url.database or "").expanduser()).resolve()
        return URL.create(_SQLITE, database=str(path))
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise SetupError(f"database_url must be SQLite or PostgreSQL, not {url.drivername}.")
    return url.set(drivername="postgresql+psycopg")


def _postgres_engine(url: URL, **options: Any) -> AsyncEngine:
    try:
        from bot.store.postgres import postgres_engine
    except ImportError:
        raise SetupError.missing_extra("PostgreSQL", "postgres") from None
    return postgres_engine(url, **options)


def _require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise SetupError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Stardelve needs 3.35 or later: "
            "install with uv tool install --managed-python, whose Python has a recent one, "
            "or set database_url to a PostgreSQL."
        )


def _sqlite_engine(url: URL, path: Path, connections: int, **options: Any) -> AsyncEngine:
    engine = create_async_engine(
        url,
        hide_parameters=True,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=_PATIENCE,
        # Closing a Connection rolls back what is open; a second rollback is a wasted thread hop.
        pool_reset_on_return=None,
        connect_args={"timeout": LOCK_PATIENCE, "isolation_level": "IMMEDIATE"},
        **options,
    )

    @event.listens_for(engine.sync_engine, "do_connect")
    def refuse_to_create(_dialect: Any, record: Any, *_: Any) -> None:
        record.info["inode"] = path.stat().st_ino

    @event.listens_for(engine.sync_engine, "connect")
    def prepare(connection: Any, _record: Any) -> None:
        connection.execute("PRAGMA synchronous=FULL")
        # Or deleted text stays in the file's free space. Only some builds have it on.
        connection.execute("PRAGMA secure_delete=ON")

    @event.listens_for(engine.sync_engine, "checkout")
    def notice_a_lost_file(_connection: Any, record: Any, _proxy: Any) -> None:
        # SQLite would go on writing to a deleted file, and every turn would vanish with it.
        if path.stat().st_ino != record.info["inode"]:
            raise DisconnectionError("the database file was replaced")

    return engine
