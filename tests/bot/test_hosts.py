"""The databases that hosts really have: providers' URLs, PgBouncer, and an old SQLite."""

import asyncio
import sqlite3

import pytest
from sqlalchemy import func, insert, select, text

from bot.errors import SetupError
from bot.store import backup, migrate
from bot.store import postgres as driver
from bot.store.engine import Database, StoreError
from bot.store.tables import metadata
from tests import postgres


def arguments(query):
    return driver.libpq_url(Database(f"postgres://me@127.0.0.1/games?{query}").url).query


@pytest.mark.parametrize(
    "query",
    [
        "sslmode=prefer&channel_binding=prefer",
        "pgbouncer=true&connection_limit=1&pool_timeout=20&schema=public",
        "connect_timeout=5&keepalives=1&keepalives_idle=30&gssencmode=disable",
        "sslmode=disable&sslrootcert=ca.pem&target_session_attrs=read-write",
        "ssl=false&options=-c%20statement_timeout%3D5000&prepared_statement_cache_size=0",
    ],
)
async def test_a_providers_url_connects(empty_postgres, query):
    database = Database(f"{empty_postgres}?{query}&application_name=the%20bot")
    await migrate.migrate(database)
    async with database.read() as db:
        assert await db.scalar(text("SHOW application_name")) == "the bot"
    await database.close()


async def test_a_host_can_be_given_as_a_parameter(empty_postgres):
    url = Database(empty_postgres).url
    moved = url._replace(host=None, port=None).set(query={"host": url.host, "port": str(url.port)})
    assert await migrate.migrate(Database(moved.render_as_string(hide_password=False))) is None


@pytest.mark.parametrize(
    ("query", "mode"),
    [
        ("ssl=true", "require"),
        ("sslmode=verify-full&ssl=true", "verify-full"),
        ("ssl=true&sslmode=disable", "require"),
        ("sslmode=require&sslrootcert=system", "verify-full"),
    ],
)
def test_the_strictest_of_a_urls_wishes_wins(query, mode):
    assert arguments(query)["sslmode"] == mode


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("sslmod=s3cret", "sslmod:"),
        ("sslmode=s3cret", "one of"),
        ("connect_timeout=s3cret", "whole number"),
    ],
)
def test_a_faulty_parameter_is_named_without_its_value(query, cause):
    with pytest.raises(SetupError, match=cause) as error:
        arguments(query)
    assert "s3cret" not in str(error.value)


@pytest.mark.skipif(not postgres.PGBOUNCER, reason="install pgbouncer to test behind it")
async def test_behind_pgbouncer_migrations_run_and_no_change_fails_or_is_lost(empty_postgres):
    async def add_one(database, interaction_id):
        async with database.change(interaction_id, channel_id=1) as db:
            revision = await db.scalar(text("SELECT revision FROM channels"))
            await db.execute(text("UPDATE channels SET revision = :next"), {"next": revision + 1})

    async with postgres.pgbouncer(empty_postgres) as url:
        both = [Database(url), Database(url)]
        await asyncio.gather(*map(migrate.migrate, both))
        async with both[0].write() as db:
            await db.execute(text("INSERT INTO channels (id) VALUES (1)"))
        await asyncio.gather(*(add_one(both[number % 2], number) for number in range(60)))
        async with both[1].read() as db:
            assert await db.scalar(text("SELECT revision FROM channels")) == 60
        assert await migrate.examine(both[0]) == "up to date"
        for database in both:
            await database.close()


async def test_a_statement_that_never_ends_is_given_up(empty_postgres, monkeypatch):
    database = Database(empty_postgres)
    with pytest.raises(StoreError):
        async with database.read() as db:
            monkeypatch.setattr(driver, "_STATEMENT_SECONDS", 0.05)
            await db.execute(text("SELECT pg_sleep(20)"))
    await database.close()


def test_an_old_sqlite_is_named_with_the_cure(monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(SetupError, match=r"SQLite 3\.34\.1.*3\.35.*uv tool install"):
        Database(str(tmp_path / "games.db"))
    assert Database("postgresql://127.0.0.1/games").path is None
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 0))
    assert Database(str(tmp_path / "games.db")).path


def a_row(table, number):
    """A row with something in every column."""
    return {column.name: column.type.python_type(number) for column in table.columns}


async def test_copying_to_postgres_takes_every_table_and_goes_on_from_its_ids(
    sqlite, empty_postgres
):
    target, tables = Database(empty_postgres), metadata.sorted_tables
    await migrate.migrate(target)
    async with sqlite.write() as db:
        for table in tables:
            await db.execute(insert(table), [a_row(table, 7), a_row(table, 9)])
            await db.execute(table.delete().where(*(x == a_row(table, 9)[x.name] for x in table.c)))
    assert await backup.copy_to_postgres(sqlite, target) == len(tables)
    async with target.write() as db:
        for table in tables:
            assert (await db.execute(select(table))).mappings().all() == [a_row(table, 7)]
        sequences = await db.scalars(text("SELECT sequencename FROM pg_sequences"))
        next_ids = {name: await db.scalar(select(func.nextval(name))) for name in sequences.all()}
    await target.close()
    # Nothing refers to a log entry by its id, so only the log may use a deleted id again.
    assert next_ids.pop("log_id_seq") == 8
    assert set(next_ids.values()) == {10} and "random_tables_id_seq" in next_ids
