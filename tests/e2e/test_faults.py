"""The database and Discord misbehave, and play goes on."""

import asyncio
import resource
import sys

import pytest

from bot.store import engine
from bot.store.engine import Database
from tests import postgres
from tests.e2e.helpers import CALLBACK, FOLLOW_UP, POST, applied_ids, stalled, turn_on
from tests.loopback import ALICE, BOB, BOT, CHANNEL, GM, GUILD, Fault
from tests.process import address, until


async def assert_nothing_changes(discord):
    for _ in range(2):
        answer = await discord.ask("/turn next")
        assert answer.private and "nothing was changed" in answer.text


@pytest.mark.skipif(bool(postgres.SERVER) or sys.platform != "linux", reason="limits SQLite's file")
async def test_a_full_disk_and_recovery_without_a_restart(discord, bot):
    await discord.ask("/turn next")
    usual = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    await assert_nothing_changes(discord)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, usual)
    assert turn_on(await discord.ask("/turn next")) == 2


async def test_a_lost_database_and_recovery_without_a_restart(discord, database, client):
    await discord.ask("/turn next")
    if database.path:
        moved = database.path.rename(database.path.with_name("elsewhere"))
        await assert_nothing_changes(discord)
        moved.rename(database.path)
    else:
        allow = f"ALTER DATABASE {postgres.NAME} ALLOW_CONNECTIONS"
        ours = f"FROM pg_stat_activity WHERE datname = '{postgres.NAME}'"
        await postgres.administer(
            f"{allow} false", f"SELECT pg_terminate_backend(pid, 5000) {ours}"
        )
        await assert_nothing_changes(discord)
        await postgres.administer(f"{allow} true")
    assert turn_on(await discord.ask("/turn next")) == 2


async def test_a_held_lock_fails_its_whole_queue_after_one_wait(
    discord, database, client, monkeypatch, caplog
):
    monkeypatch.setattr(engine, "LOCK_PATIENCE", 1)
    client.dispatcher.database = impatient = Database(address(database))
    async with stalled(database):
        queue = [discord.command("/turn next", BOB + n) for n in range(25)]
        await asyncio.gather(*map(discord.send, queue))
        answers = await asyncio.gather(*(each.answer(20) for each in queue))
    assert all(x.private and "nothing was changed" in x.text for x in answers)
    assert caplog.text.count("ahead of this one") == 25 - impatient.writer.pool.size()
    assert await applied_ids(database) == set()
    assert turn_on(await discord.ask("/turn next")) == 1
    await impatient.close()


async def test_a_429_or_a_500_is_retried_and_nothing_is_doubled(discord, client):
    faults = [Fault(CALLBACK, 429, times=2), Fault(CALLBACK, 500), Fault(CALLBACK, 502, late=True)]
    for turn, fault in enumerate(faults, start=1):
        discord.faults = [fault]
        sent = await discord.send(discord.command("/turn next"))
        assert turn_on(await sent.answer()) == turn
        await until(lambda sent=sent, fault=fault: len(sent.callbacks) == 1 + fault.late)
    await discord.ask("/turn show")
    assert discord.posts == []


async def test_an_answer_that_misses_the_deadline_is_posted_instead(discord, client):
    discord.faults = [Fault(CALLBACK, 500, times=2)]
    await discord.send(discord.command("/check rolled:4 4"))
    (post,) = await until(lambda: discord.posts)
    assert post.channel_id == CHANNEL and "Effect +0" in post.text


async def test_a_roll_that_could_not_be_shown_is_in_the_log_once(discord, client):
    discord.faults = [Fault(CALLBACK, 404, 10062, times=3), Fault(POST, 403, 50013, times=2)]
    for line in ("/check label:Hidden visibility:private", "/check label:Shown"):
        await discord.send(discord.command(line))
    await until(lambda: not any(fault.times for fault in discord.faults))
    log = (await discord.ask("/log show")).text
    assert (log.count("Hidden"), log.count("Shown"), discord.posts) == (1, 1, [])


async def test_a_dropped_gateway_is_resumed(discord, client):
    card = await discord.ask("/turn next")
    await discord.shards[0].close(code=4000)
    await until(lambda: discord.resumes)
    assert turn_on(await (await discord.send(discord.press(card, "Next turn"))).answer()) == 2
    assert discord.identifies == 1


async def test_a_deleted_card_or_an_archived_thread_gets_a_new_card(discord, client):
    for turn, fault in enumerate(
        [Fault(CALLBACK, 404, 10008), Fault(CALLBACK, 400, 50083)], start=1
    ):
        card = await discord.ask("/turn show")
        discord.faults = [fault]
        assert (
            turn_on(await (await discord.send(discord.press(card, "Next turn"))).answer()) == turn
        )
    call = await discord.ask("/ask")
    discord.faults = [Fault(CALLBACK, 404, 10008)]
    assert "Closed" in (await (await discord.send(discord.press(call, "Close"))).answer()).text


async def test_a_card_that_can_go_nowhere_is_reported_in_private(discord, client):
    card = await discord.ask("/turn show")
    await discord.ask("/check")
    discord.faults = [Fault(FOLLOW_UP, 403, 50001), Fault(POST, 400, 50083)]
    answer = await (await discord.send(discord.press(card, "Next turn"))).answer()
    assert answer.private and "That is saved" in answer.text
    assert turn_on(await discord.ask("/turn show")) == 1


async def test_without_embed_links_the_answer_is_text(discord, client):
    answer = await discord.ask("/check rolled:4 4 label:*x*", app_permissions="0")
    assert not answer.body.get("embeds") and answer.body["components"]
    assert answer.body["content"].startswith("Alice · \\*x\\* · Average 8+\n**Marginal Success")


async def test_an_undeliverable_dm_loses_nothing_and_logs_no_secret(discord, client, caplog):
    await discord.ask("/gm claim", GM)
    await until(lambda: discord.posts)
    for number, (status, code) in enumerate([(403, 50007), (403, 50278)]):
        discord.faults = [fault := Fault(POST, status, code)]
        sent = await discord.send(discord.command(f"/roll 1d1+7770{number} visibility:blind"))
        await until(lambda fault=fault: not fault.times)
        assert f"7770{number + 1}" in (await discord.ask("/gm secrets", GM)).text
        assert [message.private for message in sent.messages] == [False]
    assert "code 50007" in caplog.text and "7770" not in caplog.text


async def test_where_only_the_user_has_the_app(discord, client):
    away = {"authorizing_integration_owners": {"1": str(ALICE)}, "context": 0}
    for line in ("/check", "/roll 2d6", "/thief roll skill:Open Locks level:3"):
        answer = await discord.ask(line, **away)
        assert not answer.private and "Turn" not in answer.text
    assert "41.7%" in (await discord.ask("/odds check", app_permissions="0", **away)).text
    for line in ("/thief secret skill:Open Locks level:3", "/roll d6 visibility:blind"):
        assert "member of the server" in (await discord.ask(line, **away)).text
    both = {"authorizing_integration_owners": {"0": str(GUILD), "1": str(ALICE)}}
    assert turn_on(await discord.ask("/turn next", **both)) == 1


async def test_a_flood_slows_only_its_sender(discord, processes):
    await processes.start(commands_per_minute=20)
    sent = [await discord.send(discord.command("/turn next")) for _ in range(30)]
    answers = [await each.answer() for each in sent]
    assert sum(x.private and "too many commands" in x.text for x in answers) == 10
    assert turn_on(await discord.ask("/turn next", BOB)) == 21


async def test_a_command_or_button_that_we_do_not_know_is_answered(discord, client):
    unknown = discord.command("/check")
    unknown.payload["data"]["name"] = "gone"
    assert "has changed" in (await (await discord.send(unknown)).answer()).text
    press = discord.press(await discord.ask("/turn show"), "Next turn")
    press.payload["data"]["custom_id"] = f"gone:{BOT}"
    assert "older Stardelve" in (await (await discord.send(press)).answer()).text


@pytest.mark.skipif(not postgres.SERVER, reason="set TEST_POSTGRES_URL to test on PostgreSQL")
async def test_the_gms_dm_button_reaches_another_process(discord, processes):
    dms = await processes.start(shard_count=2, shard_ids="0")
    await processes.start(shard_count=2, shard_ids="1")
    await discord.ask("/gm claim", GM)
    await discord.ask("/settings set wandering_every:1 wandering_chance:6", GM)
    await discord.ask("/thief roll skill:Open Locks level:3 rolled:50")
    dm = await until(lambda: next((x for x in discord.posts if "encounter" in x.text), None))
    await discord.send(discord.press(dm, "Let them continue", GM))
    card = await until(lambda: next((x for x in discord.posts if x.channel_id == CHANNEL), None))
    assert f"<@{ALICE}>" in card.text
    dms.kill()
    assert (
        "Success · 2 turns"
        in (await (await discord.send(discord.press(card, "Continue"))).answer()).text
    )
    assert discord.syncs == 1
