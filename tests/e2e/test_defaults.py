"""What keeps a host safe who has changed no setting."""

import asyncio
import re
from contextlib import asynccontextmanager

import pytest

from bot import hosting, housekeeping
from bot.client import Stardelve
from bot.config import Config
from bot.demo.server import offline_bot
from bot.interactions import backlog
from cogs import COGS
from tests.dice import Loaded
from tests.e2e.helpers import stalled, turn_on
from tests.loopback import BOB, TOKEN
from tests.process import until

pytestmark = pytest.mark.usefixtures("pointed_at_loopback")
DAY = 24 * 3600


@asynccontextmanager
async def running(bot):
    stopping = asyncio.Event()
    task = asyncio.create_task(hosting._stay_connected(bot, TOKEN, stopping, lambda: None))
    try:
        yield
    finally:
        stopping.set()
        await task


@pytest.mark.parametrize("crowd", [5, 100])
async def test_a_stranger_waits_for_a_few_of_a_burst(discord, database, client, monkeypatch, crowd):
    monkeypatch.setattr(backlog, "CROWD", crowd)
    async with stalled(database):
        sent = [await discord.send(discord.command("/turn next")) for _ in range(20)]
        stranger = await discord.send(discord.command("/turn next", BOB))
        await until(lambda: len(client.dispatcher._in_hand) == 21)
    assert turn_on(await stranger.answer()) <= 8
    assert max([turn_on(await each.answer()) for each in sent]) == 21


async def test_120_commands_a_minute_are_allowed_and_suggestions_are_free(discord, database):
    async with running(Stardelve(Config(), database, COGS)):
        await until(lambda: discord.identifies)
        for _ in range(3):
            await (await discord.send(discord.typing("/roll 2d6"))).answer()
        sent = [await discord.send(discord.command("/help")) for _ in range(122)]
        assert sum(["too many" in (await each.answer()).text for each in sent]) == 2
        assert (await (await discord.send(discord.typing("/roll 2d6"))).answer())["choices"]


@pytest.mark.parametrize("shards", [1, 3, 16])
def test_a_crash_every_ten_seconds_never_uses_up_the_days_logins(shards):
    remaining, now, longest = 1000, 0, 0
    while now < DAY:
        pause = hosting.login_pause(remaining, 1000, DAY - now, shards)
        assert not pause or remaining < 500 + shards
        now, longest = now + pause, max(longest, pause)
        remaining -= shards * (now < DAY)
        now += 10
    assert remaining >= 20 and longest < 200 * shards


async def test_with_no_logins_to_spare_the_bot_waits_for_the_next_day(discord, database, caplog):
    discord.logins |= {"remaining": 3, "reset_after": 3_600_000}
    async with running(offline_bot(database, Loaded())):
        await until(lambda: caplog.text or discord.identifies)
    assert "3 more logins today. Waiting 3600 s" in caplog.text and not discord.identifies


async def test_the_sync_follows_the_installs_that_the_app_has_on(discord, database, monkeypatch):
    def installs():
        named = {x["name"]: x["integration_types"] for x in discord.commands}
        return named["roll"], named["turn"]

    monkeypatch.setattr(housekeeping, "_HOUR", 0.05)
    discord.application["integration_types_config"] = {"0": {}}
    async with running(offline_bot(database, Loaded())):
        await until(lambda: discord.syncs, 5)
        assert installs() == ([0], [0])
        for turned_on, expected in [("01", ([0, 1], [0])), ("1", ([1], [1]))]:
            discord.application["integration_types_config"] = {kind: {} for kind in turned_on}
            await until(lambda expected=expected: installs() == expected)


async def test_privacy_links_to_the_apps_own_policy(discord, client):
    for line in ("/privacy export", "/privacy delete"):
        links = re.findall(r"\[Privacy policy\]\((.*?)\)", (await discord.ask(line)).text)
        assert links == ["https://example.invalid/privacy_%28en%29"]
