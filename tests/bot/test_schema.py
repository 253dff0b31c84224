import asyncio
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from importlib.resources import files

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from bot.errors import SetupError
from bot.models.entries import Kind
from bot.store import codec, migrate, scenes, upkeep
from bot.store.characters import SHEET_KINDS
from bot.store.engine import Database
from bot.store.tables import metadata
from tests.formats import fill

# Upkeep reads all of these on purpose: a row for each server, and notices not yet given.
WHOLE_TABLE_QUERIES = (r"SELECT [^;]*FROM guilds", r"DELETE FROM emptied_seats RETURNING \w+")


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


def with_a_new_migration(folder, *statements):
    scripts = shutil.copytree(files("migrations"), folder / "scripts")
    head = max(path.name[:4] for path in scripts.glob("versions/*.py"))
    body = "".join(f"\n    op.execute({statement!r})" for statement in statements)
    source = f"from alembic import op\nrevision = '9999'\ndown_revision = '{head}'\ndef upgrade():"
    (scripts / "versions/9999_next.py").write_text(source + body)
    return str(scripts)


async def test_the_migrations_make_the_schema_that_the_code_uses(database):
    async with database.read() as db:
        assert (
            await db.run_sync(
                lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
            )
            == []
        )
    assert await migrate.migrate(database) is None
    assert await migrate.examine(database) == "up to date"


async def test_sqlite_commits_reach_the_disk(sqlite):
    async with sqlite.write() as db:
        assert [await db.scalar(text(f"PRAGMA {x}")) for x in ("journal_mode", "synchronous")] == [
            "wal",
            2,
        ]


async def test_sqlite_is_backed_up_first_and_an_older_bot_then_refuses_it(sqlite, tmp_path):
    await upkeep.note_synced(sqlite, 1, "kept")
    before = dump(sqlite.path)
    backup = await migrate.migrate(
        sqlite, with_a_new_migration(tmp_path, "CREATE TABLE new (x int)")
    )
    assert dump(backup) == before != dump(sqlite.path)
    for attempt in (migrate.migrate, migrate.examine):
        with pytest.raises(SetupError, match="newer Stardelve"):
            await attempt(sqlite)


async def test_a_failed_migration_leaves_it_as_it_was(database, tmp_path):
    await upkeep.note_synced(database, 1, "kept")
    scripts = with_a_new_migration(
        tmp_path, "DROP TABLE log", "DELETE FROM synced_commands", "oops"
    )
    with pytest.raises(SetupError, match="as it was"):
        await migrate.migrate(database, scripts)
    assert await upkeep.synced_digest(database, 1) == "kept"
    await test_the_migrations_make_the_schema_that_the_code_uses(database)


async def test_two_that_start_at_once_both_get_a_database(empty_postgres):
    both = [Database(empty_postgres), Database(empty_postgres)]
    await asyncio.gather(*map(migrate.migrate, both))
    assert await migrate.examine(both[0]) == "up to date"
    await both[0].close()


async def test_another_programs_database_is_left_alone(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "theirs.db")) as db:
        db.execute("CREATE TABLE recipes (x)")
    before = path.read_bytes()
    with pytest.raises(SetupError, match="another program"):
        await migrate.migrate(Database(str(path)))
    assert path.read_bytes() == before


async def test_a_formats_fixture_would_hold_some_of_everything(game):
    await fill(game)
    async with game.database.read() as db:
        scene_kinds = set(await db.scalars(text("SELECT kind FROM scenes")))
        log_kinds = set(await db.scalars(text("SELECT kind FROM log")))
        sheets = await db.scalars(text("SELECT sheet FROM characters"))
    assert scene_kinds == set(scenes.KINDS.values())
    assert log_kinds == {kind.value for kind in Kind}
    assert {codec.raw(sheet)["kind"] for sheet in sheets} == set(SHEET_KINDS)
    # These have rows only while an erasure or a transfer is under way.
    empty = {name for name, rows in (await game.rows()).items() if not rows}
    assert empty == {"jobs", "job_channels", "emptied_seats"}


async def test_no_query_scans_a_table(game, before_statement):
    if not game.database.path:
        pytest.skip("reads SQLite's query plans")
    statements = {}

    def note(_db, _cursor, sql, parameters, _context, many):
        statements[sql] = parameters[0] if many else parameters

    before_statement(note, game.database.reader, game.database.writer)
    await fill(game)
    for line in (
        "/log show",
        "/log stats player:Bob",
        "/gm secrets",
        "/turn undo",
        "/log show since:last evening",
        "/log export",
        "/party show",
        "/table list",
        "/table show Vermin",
        "/table remove Gems",
        "/gm transfer player:Alice",
    ):
        await game.gm(line)
    for label in ("GM view", "Push", "Continue"):
        await game.alice.press(label)
    await game.alice.suggestions("roll", "expression")
    for line in (
        "/chain end",
        "/character set level:4",
        "/character remove Wren",
        "/privacy export",
        "/privacy delete",
    ):
        await game.alice(line)
    await game.alice.press("Delete")
    await upkeep.expire(game.database, datetime.now(UTC), 1)
    with closing(sqlite3.connect(game.database.path)) as db:
        plans = {
            sql: str(db.execute(f"EXPLAIN QUERY PLAN {sql}", values).fetchall())
            for sql, values in statements.items()
        }
    assert len(plans) > 45
    assert {
        sql: plan
        for sql, plan in plans.items()
        if re.search(rf"SCAN ({'|'.join(metadata.tables)}|parent)", plan)
        and not re.fullmatch("|".join(WHOLE_TABLE_QUERIES), sql)
    } == {}
