"""The host's clock is wrong, and the bot goes by Discord's."""

from datetime import timedelta

import pytest
from sqlalchemy import func, select

from bot import hosting
from bot.store import guilds
from bot.store.tables import log
from tests.loopback import GUILD, TOKEN
from tests.process import until

DAY = 24 * 3600


@pytest.mark.parametrize("discord", [1.3, 2.9, 91 * DAY, -DAY], indirect=True)
async def test_the_first_form_opens_and_a_replayed_command_is_still_late(discord, client):
    assert "components" in await discord.ask("/character add")
    replayed = await discord.send(discord.command("/turn next"), age=5)
    assert await until(lambda: replayed.callbacks) == [5]


async def test_a_form_opens_after_a_slow_trip_from_discord(discord, client):
    await discord.ask("/turn show")
    delayed = await discord.send(discord.command("/character add"), age=1.3)
    assert "components" in await delayed.answer()


@pytest.mark.parametrize("discord", [91 * DAY], indirect=True)
async def test_nothing_expires_early(discord, database, client):
    await discord.ask("/check")
    await guilds.note_joined(database, GUILD, [])
    await guilds.note_left(database, GUILD, discord.now() - timedelta(days=29))
    restarted = client.renewed()
    async with restarted:
        await restarted.login(TOKEN)
        await restarted.get_cog("Housekeeping").expire(90)
    await client.get_cog("Housekeeping").review_servers()
    async with database.read() as db:
        assert await db.scalar(select(func.count()).select_from(log)) == 1
        assert await guilds.membership(db) == {GUILD: False}


@pytest.mark.parametrize("discord", [-3600], indirect=True)
async def test_a_skew_is_measured(discord, pointed_at_loopback):
    assert -3600 <= await hosting.clock_skew(TOKEN) < -3598
