"""Every released database is rewritten into today's format: whole, in batches, all or nothing.

In format-1-every-field.sql, each field has a value other than its default.
"""

import asyncio
import json
import re
import signal
import sys
from pathlib import Path

import pytest
from sqlalchemy import MetaData, select

from bot.store import codec, migrate
from bot.store.characters import load_sheet
from tests.formats import DATA, released
from tests.process import address
from tests.stored_types import columns

FIXTURES = sorted(x.name for x in DATA.glob("format-*.sql"))

# Their meaning is kept in another form, which the tests of each format play with.
REWORKED = ("each", "fell_in", "usual_characteristic")

# Dies on the log's fourth row, when every other table and a batch of the log have been rewritten.
KILLED_IN_THE_MIDDLE = """
import asyncio, itertools, os, signal, sys
from bot.store import engine, migrate
from migrations import rewriting
from migrations.format_4 import log

rewriting.BATCH, rows, usual = 2, itertools.count(), log.changes
log.changes = lambda row: os.kill(os.getpid(), signal.SIGKILL) if next(rows) == 3 else usual(row)
asyncio.run(migrate.migrate(engine.Database(sys.argv[1])))
"""


@pytest.fixture
async def old(request, tmp_path):
    database = await released(request.param, tmp_path)
    yield database
    await database.close()


async def contents(database):
    """Every row, by its table's name and its key."""

    def read(db):
        schema = MetaData()
        schema.reflect(db, only=lambda name, _: name != "alembic_version")
        return {
            (name, *(row[key.name] for key in table.primary_key)): dict(row)
            for name, table in schema.tables.items()
            for row in db.execute(select(table)).mappings()
        }

    async with database.read() as db:
        found = await db.run_sync(read)
    await database.close()
    return found


def is_document(value):
    return isinstance(value, str) and value.startswith('{"format":')


def leaves(data):
    """The plain values in a row's or a document's data, and in any document within it."""
    if is_document(data):
        return leaves(json.loads(data)["value"])
    if isinstance(data, dict):
        return leaves([each for name, each in data.items() if name not in REWORKED])
    return set().union(*map(leaves, data)) if isinstance(data, list) else {data} - {None, "", 0}


def opened(table, column, row):
    """A stored document as the bot's own type."""
    if column == "sheet":
        return load_sheet(row[column])
    places, place = columns(), f"{table}.{column}"
    if column == "again" and row["scene_id"] and row["kind"] != "note":
        return codec.load(int, row[column])
    return codec.load(places.get(place) or places[f"{place}[{row['kind']}]"], row[column])


@pytest.mark.parametrize("old", FIXTURES, indirect=True)
async def test_every_value_is_kept_and_every_document_opens(old, monkeypatch):
    monkeypatch.setattr("migrations.rewriting.BATCH", 3)
    before = await contents(old)
    await migrate.migrate(old)
    after, documents = await contents(old), 0
    assert before.keys() <= after.keys()
    for key, row in after.items():
        for column in (name for name, value in row.items() if is_document(value)):
            value, documents = opened(key[0], column, row), documents + 1
            # Through the bot's type, so that a field which it drops is missed.
            row[column] = row[column] if column == "sheet" else codec.dump(value)
        assert leaves(before.get(key, {}) | {"kind": None}) <= leaves(row), key
    assert documents > 10
    assert all(row["interaction_id"] for key, row in after.items() if key[0] == "snapshots")
    assert set(re.findall(r'format\\*":(\d)', str(after))) == {str(codec.FORMAT)}


@pytest.mark.skipif(sys.platform == "win32", reason="kills with a signal")
@pytest.mark.parametrize("old", ["format-1.sql", "format-3.sql"], indirect=True)
async def test_a_kill_in_the_middle_loses_nothing(old):
    before = await contents(old)
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", KILLED_IN_THE_MIDDLE, address(old), cwd=Path(__file__).parents[2]
    )
    assert await process.wait() == -signal.SIGKILL
    assert await contents(old) == before
    await migrate.migrate(old)
    assert await migrate.examine(old) == "up to date"
