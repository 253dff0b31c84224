"""A damaged SQLite file is never taken for a sound one."""

import sqlite3
from contextlib import closing

import pytest

from bot.errors import SetupError
from bot.store import migrate, upkeep
from bot.store.backup import backup


@pytest.mark.parametrize("name", ["synced_commands", "log", "log_by_channel"])
async def test_a_zeroed_page_fails_the_backup_and_the_doctor(sqlite, tmp_path, name):
    await upkeep.note_synced(sqlite, 1, "kept")
    await sqlite.close()
    with closing(sqlite3.connect(sqlite.path)) as db:
        (size,) = db.execute("PRAGMA page_size").fetchone()
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name]).fetchone()
    with sqlite.path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    with pytest.raises(SetupError, match="damaged"):
        backup(sqlite, tmp_path / "copy.db")
    assert list(tmp_path.glob("copy*")) == []
    with pytest.raises(SetupError, match="damaged"):
        await migrate.examine(sqlite)


@pytest.mark.parametrize("size", [0, 1, 100, 4096, 20_000])
async def test_a_file_cut_short_is_refused_and_left_as_it_is(sqlite, tmp_path, size):
    left = sqlite.path.read_bytes()[:size]
    sqlite.path.write_bytes(left)
    for attempt in (migrate.migrate, migrate.examine):
        with pytest.raises(SetupError, match=r"cut to|malformed"):
            await attempt(sqlite)
    with pytest.raises(SetupError, match=r"cut to|malformed|damaged"):
        backup(sqlite, tmp_path / "copy.db")
    assert sqlite.path.read_bytes() == left


async def test_deleting_an_emptied_file_starts_afresh(sqlite):
    sqlite.path.unlink()
    await migrate.migrate(sqlite)
    assert await migrate.examine(sqlite) == "up to date"
