"""A server's data is removed some time after the bot leaves it, and at no other time."""

from datetime import UTC, datetime

import pytest
from simcord.backend import serializers
from sqlalchemy import delete, update

from bot.store import guilds
from bot.store.tables import channels, characters
from bot.store.tables import guilds as guild_rows

DAY = 24 * 3600
GAME_TABLES = ("channels", "snapshots", "players", "party", "scenes", "characters", "log")


@pytest.fixture
async def played(game, gm, alice):
    """What a played server has stored."""
    await alice("/character add sheet:Orla 7A8696 Recon-1")
    await alice("/saved add name:dagger expression:d4")
    await alice("/chain roll")
    await alice.at(game.thread())("/turn next")
    rows = await game.rows(*GAME_TABLES)
    assert all(rows.values())
    return rows


async def emit(game, event, payload):
    game.env.backend.emit(event, payload)
    await game.env.settle()


async def kick(game, **more):
    await emit(game, "GUILD_DELETE", {"id": str(game.server.guild.id), **more})


async def pass_days(game, days):
    """Move every departure back in time, and let the hourly review come round."""
    async with game.database.write() as db:
        await db.execute(update(guild_rows).values(left_at=guild_rows.c.left_at - days * DAY))
    await game.env.advance_time(3601)


async def test_the_data_goes_after_thirty_days(game, played):
    await kick(game)
    await pass_days(game, 29)
    assert await game.rows(*GAME_TABLES) == played
    await pass_days(game, 1)
    assert not any((await game.rows(*GAME_TABLES, "guilds")).values())
    assert "dagger" in str(await game.rows("saved_rolls"))


async def test_an_invitation_back_keeps_it(game, played):
    await kick(game)
    backend = game.env.backend
    payload = serializers.guild_create_payload(backend, backend.get_guild(game.server.guild.id))
    await emit(game, "GUILD_CREATE", {k: v for k, v in payload.items() if k != "unavailable"})
    await pass_days(game, 31)
    assert await game.rows(*GAME_TABLES) == played


async def test_an_invitation_back_while_the_bot_was_down_keeps_it(game, played):
    await guilds.note_left(game.database, game.server.guild.id, datetime(2020, 1, 1, tzinfo=UTC))
    await game.restart()
    await pass_days(game, 31)
    assert await game.rows(*GAME_TABLES) == played


async def test_an_outage_is_not_a_departure(game, played):
    await kick(game, unavailable=True)
    for _ in range(2):
        await pass_days(game, 31)
    assert await game.rows(*GAME_TABLES) == played


async def test_a_departure_while_the_bot_was_down_is_noticed(game, played):
    del game.env.backend.guilds[game.server.guild.id]
    await game.restart()
    assert await game.rows(*GAME_TABLES) == played
    await pass_days(game, 30)
    assert not any((await game.rows(*GAME_TABLES)).values())


async def test_a_departure_during_a_lost_session_is_noticed(game, played):
    """No event comes, and the server stays in the client's cache."""
    del game.env.backend.guilds[game.server.guild.id]
    await pass_days(game, 0)
    assert await game.rows(*GAME_TABLES) == played
    await pass_days(game, 30)
    assert not any((await game.rows(*GAME_TABLES)).values())


async def test_channels_from_format_1_are_found_though_nobody_played_there_since(game, played):
    async with game.database.write() as db:
        await db.execute(update(channels).values(guild_id=None))
        await db.execute(delete(guild_rows))
    await game.restart()
    await kick(game)
    await pass_days(game, 30)
    assert not any((await game.rows(*GAME_TABLES)).values())


async def test_a_server_that_the_bot_never_joined_is_left_alone(game, played):
    async with game.database.write() as db:
        for table in (channels, characters):
            await db.execute(update(table).values(guild_id=77))
    before = await game.rows(*GAME_TABLES)
    await kick(game)
    for _ in range(2):
        await pass_days(game, 31)
    assert await game.rows(*GAME_TABLES) == before
