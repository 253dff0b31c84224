import asyncio

import pytest

from bot.demo.server import offline_bot
from tests.dice import Loaded
from tests.launch import point_at_loopback
from tests.loopback import TOKEN, Loopback
from tests.process import Processes, address, until


@pytest.fixture
async def discord(request):
    """Its parameter, if any, is the seconds by which the host's clock is fast."""
    async with Loopback(behind=getattr(request, "param", 0)) as loopback:
        yield loopback
    assert loopback.violations == []


@pytest.fixture
async def processes(discord, database, tmp_path):
    started = Processes(discord, tmp_path, address(database))
    yield started
    await started.stop()
    assert "Traceback" not in started.output and " ERROR " not in started.output, started.output


@pytest.fixture
async def bot(processes):
    """The real bot as a process of its own."""
    return await processes.start()


@pytest.fixture
def pointed_at_loopback(discord, monkeypatch):
    """Makes every client in this process talk to the loopback Discord."""
    point_at_loopback(discord.port, monkeypatch.setattr)


@pytest.fixture
async def client(discord, database, pointed_at_loopback):
    """The real bot within the test's own process, which saves the seconds that a start costs."""
    async with offline_bot(database, Loaded(then=4)) as client:
        await client.login(TOKEN)
        connection = asyncio.create_task(client.connect())
        await until(lambda: discord.identifies)
        yield client
    await connection
