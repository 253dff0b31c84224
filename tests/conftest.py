import asyncio
import copy
import gc
import logging
import os
import shutil
from contextlib import ExitStack

import pytest
from hypothesis import settings
from sqlalchemy import event

from bot.demo.server import offline_bot, offline_server
from bot.store import migrate
from bot.store.engine import Database
from tests import postgres
from tests.dice import Loaded
from tests.game import Game

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Spare the collector the imported modules and the list of tests, a tenth of the run's time."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _no_real_configuration(monkeypatch):
    for name in [name for name in os.environ if name.startswith("STARDELVE_")]:
        monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def _no_errors_logged(request, caplog):
    """discord.py and the dispatcher log a crash and carry on, which must not pass for success."""
    yield
    records = [x for when in ("setup", "call") for x in caplog.get_records(when)]
    errors = [x.getMessage() for x in records if x.levelno >= logging.ERROR]
    assert bool(errors) == bool(request.node.get_closest_marker("logs_an_error")), errors


@pytest.fixture(scope="session")
def _empty_sqlite(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "empty.db"
    asyncio.run(migrate.migrate(Database(str(path))))
    return path


@pytest.fixture
async def sqlite(_empty_sqlite, tmp_path):
    database = Database(str(shutil.copy(_empty_sqlite, tmp_path / "stardelve.db")))
    yield database
    await database.close()


@pytest.fixture
async def empty_postgres():
    """The URL of a database with no tables."""
    if not postgres.SERVER:
        pytest.skip("set TEST_POSTGRES_URL to test on PostgreSQL")
    return await postgres.emptied()


@pytest.fixture(scope="session")
def _engines(tmp_path_factory):
    """One worker's engines, which keep their compiled SQL from test to test."""
    return Database(postgres.URL or str(tmp_path_factory.mktemp("worker") / "stardelve.db"))


@pytest.fixture
async def database(_engines, _empty_sqlite):
    """A migrated, empty database: SQLite, or PostgreSQL if TEST_POSTGRES_URL is set."""
    database = copy.copy(_engines)
    if database.path:
        shutil.rmtree(database.path.parent)
        database.path.parent.mkdir()
        shutil.copy(_empty_sqlite, database.path)
    else:
        await postgres.emptied()
        await migrate.migrate(database)
    yield database
    await database.close()


@pytest.fixture
def before_statement():
    """Adds a listener to some engines for one test, since the engines outlast it."""
    with ExitStack() as added:

        def listen(listener, *engines):
            for engine in engines:
                event.listen(engine.sync_engine, "before_cursor_execute", listener)
                added.callback(event.remove, engine.sync_engine, "before_cursor_execute", listener)

        yield listen


@pytest.fixture
async def game(database):
    """The real bot on an offline Discord, with the GM's seat still empty."""
    dice = Loaded(then=4)
    # simcord sets context variables, so it must be entered and left by one task.
    ready, over = asyncio.Future(), asyncio.Event()

    async def host():
        async with offline_server(offline_bot(database, dice)) as made:
            ready.set_result(Game(made, database, dice))
            await over.wait()

    hosting = asyncio.create_task(host())
    await asyncio.wait([ready, hosting], return_when=asyncio.FIRST_COMPLETED)
    yield ready.result() if ready.done() else hosting.result()
    over.set()
    await hosting


@pytest.fixture
async def gm(game):
    await game.gm("/gm claim")
    return game.gm


@pytest.fixture
def alice(game):
    return game.alice


@pytest.fixture
def bob(game):
    return game.bob
