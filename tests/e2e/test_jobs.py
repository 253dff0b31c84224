"""Deletions and transfers in the real process: killed or failing half way, and two at once."""

import asyncio
import itertools

from sqlalchemy import select

from bot.play.seat import jobs
from bot.store import guilds
from bot.store.tables import channels, log, metadata, scenes, snapshots
from tests.crowd import copy_channel, copy_log, deletion, steps_of_unfinished_jobs, transfer
from tests.loopback import ALICE, BOB, CHANNEL, GM, GUILD
from tests.process import until

COPIES = range(CHANNEL + 10, CHANNEL + 70)


async def stored(database, *tables):
    async with database.read() as db:
        return str([(await db.execute(select(x))).all() for x in tables or metadata.sorted_tables])


async def until_steps(database, condition):
    async with asyncio.timeout(120):
        while not condition(await steps_of_unfinished_jobs(database)):
            await asyncio.sleep(0.01)


async def play(discord, gm, player, channel_id):
    await discord.ask("/gm claim", gm, channel_id)
    for line in (
        "/timer add name:xyzzy turns:9 secret:true",
        "/chain start name:xyzzy visibility:blind",
        "/turn next",
    ):
        await discord.ask(line, player, channel_id)


async def kill_half_way_and_restart(processes, bot, database, trace, *tables):
    await until_steps(database, lambda steps: (steps or 0) >= 5)
    bot.kill()
    await bot.wait()
    assert await steps_of_unfinished_jobs(database) and trace in await stored(database, *tables)
    await processes.start()
    await until_steps(database, lambda steps: steps is None)
    assert trace not in await stored(database, *tables)


async def test_a_deletion_finishes_after_a_kill_and_each_table_is_told(
    discord, processes, database, bot
):
    await play(discord, ALICE, ALICE, CHANNEL)
    await copy_channel(database, CHANNEL, COPIES)
    await copy_log(database, CHANNEL, COPIES, 1200)
    await discord.send(await deletion(discord, ALICE, CHANNEL))
    await kill_half_way_and_restart(processes, bot, database, str(ALICE))
    assert "xyzzy" not in await stored(database)

    def told():
        return [x.channel_id for x in discord.posts if "seat is empty" in x.text]

    await until(lambda: len(told()) > len(COPIES))
    assert told() == [CHANNEL, *COPIES]


async def test_a_transfer_finishes_after_a_kill(discord, processes, database, bot):
    await play(discord, GM, ALICE, CHANNEL)
    await copy_channel(database, CHANNEL, COPIES, parent_id=CHANNEL, gm_id=None)
    await copy_log(database, CHANNEL, COPIES, 200)
    await discord.send(transfer(discord, GM, BOB, CHANNEL))
    await kill_half_way_and_restart(
        processes, bot, database, str(GM), channels, snapshots, scenes, log.c.gm_id
    )
    assert "8 turns left" in (await discord.ask("/gm secrets", BOB, COPIES[-1])).text


async def test_a_deletion_outlasts_a_database_that_fails_half_way(
    discord, database, client, monkeypatch, caplog, before_statement
):
    await play(discord, ALICE, ALICE, CHANNEL)
    await copy_channel(database, CHANNEL, COPIES[:8])
    monkeypatch.setattr(jobs, "_RETRY_AFTER", (0, 0))
    steps = itertools.count()

    def fail_three_steps(_connection, _cursor, statement, *_):
        if statement.startswith("UPDATE jobs") and next(steps) in (2, 4, 5):
            raise OSError("the disk is gone")

    before_statement(fail_three_steps, database.writer)
    press = await discord.send(await deletion(discord, ALICE, CHANNEL))
    await until(lambda: "Deleted" in press.source.text)
    assert caplog.text.count("the disk is gone") == 3
    everything = await stored(database)
    assert "xyzzy" not in everything and str(ALICE) not in everything


async def test_a_server_on_another_shard_is_not_taken_to_have_left(processes, database):
    departed = GUILD + (1 << 22)
    for guild_id in (GUILD, departed):
        await guilds.note_joined(database, guild_id, [])
    await processes.start(shard_count=2, shard_ids=0)
    membership = {departed: True}
    async with asyncio.timeout(60):
        while membership[departed]:
            await asyncio.sleep(0.05)
            async with database.read() as db:
                membership = await guilds.membership(db)
    assert membership == {GUILD: True, departed: False}


async def test_two_deletions_at_once_in_two_processes_while_others_play(
    discord, processes, database
):
    """Each is the other's GM, and presses in the other's channel, so every lock is contested."""
    for shard in range(2):
        await processes.start(shard_count=2, shard_ids=shard)
    await play(discord, ALICE, BOB, CHANNEL)
    await play(discord, BOB, ALICE, CHANNEL + 1)
    for source, copies in ((CHANNEL, COPIES[:20:2]), (CHANNEL + 1, COPIES[1:20:2])):
        await copy_channel(database, source, copies)
        await copy_log(database, source, copies, 2000)
    # A DM is on the other shard.
    presses = [await deletion(discord, ALICE, CHANNEL + 1), await deletion(discord, BOB, BOB)]
    await asyncio.gather(*map(discord.send, presses))
    for channel_id in COPIES[:20]:
        assert '"Turn 2' in (await discord.ask("/turn next", GM, channel_id)).text
    await until(lambda: all("Deleted" in press.source.text for press in presses), 120)
    # On the loopback Discord, a DM channel has its owner's id.
    columns = [x for table in metadata.sorted_tables for x in table.c if x is not channels.c.id]
    everything = await stored(database, *columns)
    assert [x for x in (str(ALICE), str(BOB), "xyzzy") if x in everything] == []
    assert "database failed" not in processes.output
