"""Logging in and staying connected: what is waited out, and what is the host's to mend."""

import asyncio
import ssl
import subprocess
import time

import pytest
from aiohttp import web
from discord.http import Route
from sqlalchemy import event

from bot import hosting
from bot.demo.server import offline_bot
from bot.errors import SetupError
from bot.interactions import install
from tests.dice import Loaded
from tests.e2e.helpers import turn_on
from tests.loopback import TOKEN, Fault, install_settings
from tests.process import until

pytestmark = pytest.mark.usefixtures("pointed_at_loopback")


async def test_no_outage_ends_the_process_or_logs_a_traceback(discord, processes):
    """The `processes` fixture fails the test on any traceback."""
    discord.faults = [Fault("PUT /applications/*", 503)]
    bot = await processes.start()
    card = await discord.ask("/turn next")

    late = await discord.send(discord.typing("/roll 2d"), age=5)
    await until(lambda: "code 10062" in processes.output)
    assert late.data is None

    discord.gateway_faults = [503, "hang up"]
    await discord.shards[0].close(code=4000)
    await until(lambda: discord.identifies == 2 or bot.returncode is not None, 60)
    assert turn_on(await (await discord.send(discord.press(card, "Next turn"))).answer()) == 2
    assert processes.output.count("Logged in as") == 1

    discord.token_is_revoked = True
    await discord.shards[0].close(code=4004)
    assert await asyncio.wait_for(bot.wait(), 30) == 2
    await until(lambda: "refused the token" in processes.output)
    assert "check the network" not in processes.output


@pytest.mark.parametrize("busy_with", ["SELECT log.id", "SELECT jobs", "INSERT INTO synced"])
async def test_no_query_outlives_the_bot(discord, sqlite, busy_with):
    """One that did could hang the process, when `asyncio.run` cancelled it a second time."""
    busy, stopping = asyncio.Event(), asyncio.Event()

    def linger(connection, _cursor, statement, *_):
        if statement.startswith(busy_with):
            busy.set()
            driver = connection.connection.dbapi_connection
            driver.create_function("pause", 1, time.sleep)
            driver.execute("SELECT pause(0.5)")

    for engine in (sqlite.reader, sqlite.writer):
        event.listen(engine.sync_engine, "before_cursor_execute", linger)
    bot = offline_bot(sqlite, Loaded())
    running = asyncio.create_task(hosting._stay_connected(bot, TOKEN, stopping, lambda: None))
    await asyncio.wait_for(busy.wait(), 30)
    stopping.set()
    await running
    assert sqlite.reader.pool.checkedout() == sqlite.writer.pool.checkedout() == 0


async def test_a_python_with_no_certificates_is_told_the_cure(database, tmp_path, monkeypatch):
    """A certificate that nobody signed fails just as Discord's does where nobody is trusted."""
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
    subprocess.run(
        [*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    server = web.AppRunner(web.Application())
    await server.setup()
    await web.TCPSite(server, "127.0.0.1", 0, ssl_context=context).start()
    monkeypatch.setattr(Route, "BASE", f"https://127.0.0.1:{server.addresses[0][1]}/api/v10")
    try:
        with pytest.raises(SetupError, match=r"Install Certificates\.command"):
            await asyncio.wait_for(hosting.serve(offline_bot(database, Loaded()), TOKEN, print), 30)
    finally:
        await server.cleanup()


@pytest.mark.parametrize(
    ("settings", "cure"),
    [
        ({"integration_types_config": {"0": {}}}, "tick both"),
        ({"integration_types_config": install_settings(["applications.commands"])}, "scope bot"),
        (
            {"integration_types_config": install_settings(permissions=1 << 11 | 1 << 38 | 1 << 14)},
            "permissions View Channels, Attach Files.",
        ),
        ({"privacy_policy_url": None}, "Privacy Policy URL"),
        ({"bot_require_code_grant": True}, "Code Grant"),
        ({"interactions_endpoint_url": "https://example.com"}, "Endpoint URL"),
    ],
)
async def test_each_wrong_portal_setting_has_one_cure(discord, settings, cure):
    discord.application.update(settings)
    _, application = await hosting.look_up(TOKEN)
    (found,) = install.cures(application)
    assert cure in found
