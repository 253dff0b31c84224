"""What has been erased is in none of SQLite's files."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from alembic import command
from sqlalchemy import create_engine, event

from bot.store import migrate, scrubbing, user_data
from bot.store.engine import Database, StoreError


@pytest.fixture
async def database(sqlite):
    """As on a build of SQLite that leaves deleted text where it is. Debian's does not."""

    def as_elsewhere(connection, _record):
        connection.execute("PRAGMA secure_delete=OFF")

    event.listen(sqlite.writer.sync_engine, "connect", as_elsewhere, insert=True)
    return sqlite


def files_holding(database, word):
    return [x.name for x in database.path.parent.iterdir() if word in x.read_bytes()]


def leave_a_stray_copy(path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(
            "PRAGMA secure_delete=OFF; CREATE TABLE stray AS "
            "SELECT hex(zeroblob(100000)) || 'Xyzzy' AS words; DROP TABLE stray"
        )


@pytest.mark.parametrize("is_small", [True, False])
async def test_after_privacy_delete(database, alice, bob, monkeypatch, is_small):
    for line in ("/character add sheet:Xyzzy, thief 3", "/check label:Xyzzy", "/turn next"):
        await alice(line)
    await bob("/check label:Plugh")
    if is_small:
        leave_a_stray_copy(database.path)
    else:
        monkeypatch.setattr(scrubbing, "LARGEST_IN_PLAY", 0)
    assert files_holding(database, b"Xyzzy")
    await alice("/privacy delete")
    assert "Deleted" in (await alice.press("Delete everything"))[0].text
    assert not files_holding(database, b"Xyzzy") and files_holding(database, b"Plugh")


@pytest.mark.parametrize("then", ["a lull", "a restart"])
async def test_a_large_file_is_rewritten_when_nobody_would_wait(game, database, monkeypatch, then):
    monkeypatch.setattr(scrubbing, "LARGEST_IN_PLAY", 0)
    leave_a_stray_copy(database.path)
    await user_data.erase_user(database, game.alice.id)
    await game.env.advance_time(3500)
    await game.bob("/check")
    await game.env.advance_time(200)
    assert files_holding(database, b"Xyzzy")
    await (game.env.advance_time(3600) if then == "a lull" else game.restart())
    assert not files_holding(database, b"Xyzzy")
    # Once is enough.
    leave_a_stray_copy(database.path)
    await game.restart()
    assert files_holding(database, b"Xyzzy")


async def test_an_erasure_is_not_called_done_while_a_reader_keeps_the_old_pages(database, alice):
    await alice("/check label:Xyzzy")
    with closing(sqlite3.connect(database.path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM log").fetchall()
        with pytest.raises(StoreError, match="-wal"):
            await user_data.erase_user(database, alice.id)
    await alice.game.env.advance_time(3601)
    assert not files_holding(database, b"Xyzzy")


async def test_an_upgrade_drops_what_an_earlier_release_had_deleted(tmp_path):
    path, config = tmp_path / "old.db", migrate._config(migrate.SCRIPTS)
    engine = create_engine(f"sqlite:///{path}")
    with engine.begin() as config.attributes["connection"]:
        command.upgrade(config, "0003")
    engine.dispose()
    leave_a_stray_copy(path)
    backup = await migrate.migrate(old := Database(str(path)))
    assert files_holding(old, b"Xyzzy") == [backup.name]


async def test_only_the_bots_own_backups_go_and_only_after_30_days(game, database):
    def made(days_ago, name="stardelve.db"):
        stamp = (datetime.now(UTC) - timedelta(days=days_ago)).strftime("%Y%m%d-%H%M%S-%f")
        (path := database.path.with_name(f"{name}.0003.{stamp}.bak")).touch()
        return path

    old, recent, anothers = made(31), made(29), made(31, "other.db")
    game.wait(max((datetime.now(UTC) - game.env.now()).total_seconds(), 0) + 3600)
    await game.restart()
    assert (old.exists(), recent.exists(), anothers.exists()) == (False, True, True)
    # The host's clock, which dated it, is a year behind Discord's.
    migrate.delete_old_backups(database, datetime.now(UTC) + timedelta(days=365))
    assert recent.exists()
