"""Whatever happens to the process, each thing asked of it is done once, or not at all."""

import asyncio
import random
import signal

from sqlalchemy import text

from bot.interactions import backlog, responder
from bot.store import codec
from tests.e2e.helpers import applied_ids, stalled, turn_on
from tests.loopback import ALICE, BOB, CHANNEL, GM, Fault
from tests.process import until


async def test_an_interaction_delivered_twice_applies_once_even_across_a_restart(
    discord, processes, bot
):
    twice = discord.command("/turn next")
    await discord.send(twice)
    await discord.send(twice)
    await twice.answer()
    bot.kill()
    await processes.start()
    await discord.send(twice)
    assert turn_on(await discord.ask("/turn next")) == 2
    assert (len(twice.messages), twice.original.deleted, discord.syncs) == (1, False, 1)


async def test_fifty_presses_of_one_button_apply_once(discord, client):
    await discord.ask("/gm claim", GM)
    await discord.ask("/settings set wandering_chance:0", GM)
    for line, label in [
        ("/turn show", "Next turn"),
        ("/check modifier:-1", "Push"),
        ("/opposed npc", "Again"),
        ("/thief secret skill:Other chance:1 level:9 rolled:9", "Continue"),
    ]:
        opened = await discord.send(discord.command(line, GM))
        card = await until(
            lambda opened=opened: next((x for x in opened.messages if not x.private), None)
        )
        presses = [discord.press(card, label, GM) for _ in range(50)]
        await asyncio.gather(*map(discord.send, presses))
        answers = [await press.answer() for press in presses]
        assert sum(not answer.private for answer in answers) == 1
        assert sum("out of date" in answer.text for answer in answers) == 49
    assert turn_on(await discord.ask("/turn show")) == 3


async def test_a_double_tap_on_a_refusals_guess_rolls_once(discord, client):
    await discord.ask("/character add sheet:Orla 7A8696 Stealth-1")
    refusal = await discord.ask("/roll olra: stealth")
    taps = [discord.press_id(refusal, next(iter(refusal.buttons)), ALICE) for _ in range(2)]
    await asyncio.gather(*map(discord.send, taps))
    answers = [await tap.answer() for tap in taps]
    assert sorted("out of date" in answer.text for answer in answers) == [False, True]
    await client.dispatcher.close(patience=30)
    assert sum(not x.private for tap in taps for x in tap.messages) == 1


async def test_two_hundred_commands_at_once_pass_two_hundred_turns(discord, client):
    sent = [await discord.send(discord.command("/turn next", BOB + n)) for n in range(200)]
    assert sorted([turn_on(await each.answer()) for each in sent]) == list(range(1, 201))


async def test_a_kill_under_load_loses_nothing_answered_and_halves_nothing(
    discord, processes, database
):
    chooser, sent = random.Random(6), []
    for round_number in range(3):
        bot = await processes.start()
        if not round_number:
            await discord.ask("/light add kind:torch turns:9000")
        batch = [await discord.send(discord.command("/turn next")) for _ in range(60)]
        wanted = chooser.randint(1, 30)
        await until(
            lambda batch=batch, wanted=wanted: sum(bool(x.messages) for x in batch) >= wanted
        )
        # Not a wait for anything: it varies the point in a transaction at which the kill falls.
        await asyncio.sleep(chooser.random() / 100)
        bot.kill()
        await bot.wait()
        sent += batch
    await processes.start()
    turn = turn_on(await discord.ask("/turn show"))
    async with database.read() as db:
        applied = set(await db.scalars(text("SELECT id FROM interactions")))
        logged = list(await db.scalars(text("SELECT interaction_id FROM log WHERE kind = 'clock'")))
        clock, revision = (await db.execute(text("SELECT clock, revision FROM channels"))).one()
    answered = {int(x.payload["id"]) for x in sent if x.messages}
    assert answered <= applied and len(answered) < len(sent)
    assert sorted(logged) == sorted(applied)
    assert turn == len(applied) - 1 == revision - 1 == 9000 - codec.raw(clock)["lights"][0]["left"]
    assert turn_on(await discord.ask("/turn undo")) == turn - 1


async def test_sigterm_finishes_the_work_in_hand_and_exits_0(discord, database, bot):
    async with stalled(database):
        in_hand = [await discord.send(discord.command("/turn next")) for _ in range(5)]
        await until(lambda: all(each.placeholder for each in in_hand))
        bot.send_signal(signal.SIGTERM)
        async with asyncio.timeout(30):
            while "restarting" not in (await discord.ask("/party show")).text:
                pass
        late = await discord.ask("/turn next")
    assert late.private and "restarting" in late.text
    assert await asyncio.wait_for(bot.wait(), 30) == 0
    assert sorted(turn_on(each.messages[0]) for each in in_hand) == [1, 2, 3, 4, 5]


async def test_ctrl_c_exits_0_on_an_event_loop_like_that_of_windows(processes, monkeypatch):
    monkeypatch.setenv("LOOPBACK_WINDOWS_SIGNALS", "1")
    bot = await processes.start()
    bot.send_signal(signal.SIGINT)
    assert await asyncio.wait_for(bot.wait(), 30) == 0


async def test_sigterm_while_the_database_is_held_tells_everyone_and_exits_in_time(
    discord, processes, database, monkeypatch
):
    monkeypatch.setenv("LOOPBACK_STOP_PATIENCE", "1")
    monkeypatch.setenv("LOOPBACK_LOCK_PATIENCE", "60")
    bot = await processes.start()
    await discord.ask("/turn show")
    async with stalled(database):
        in_hand = [await discord.send(discord.command("/turn next")) for _ in range(3)]
        await until(lambda: all(each.placeholder for each in in_hand))
        bot.send_signal(signal.SIGTERM)
        assert await asyncio.wait_for(bot.wait(), 20) == 0
    for each in in_hand:
        (answer,) = each.messages
        assert answer.private and "restarting, so nothing was changed" in answer.text
    assert await applied_ids(database) == set()


async def test_work_given_up_at_a_stop_is_not_applied_when_the_lock_comes(
    discord, database, client
):
    async with stalled(database):
        in_hand = await discord.send(discord.command("/turn next"))
        await until(lambda: in_hand.placeholder)
        await client.dispatcher.close(patience=0)
    await client.dispatcher.close(patience=30)
    assert len(in_hand.messages) == 1 and await applied_ids(database) == set()


async def test_a_command_that_discord_reported_as_failed_is_not_applied(
    discord, database, client, caplog
):
    """One is replayed after an outage, and the other waits for the lock as its deferral fails."""
    replayed = await discord.send(discord.command("/turn next"), age=5)
    await until(lambda: replayed.callbacks)
    discord.faults = [Fault("POST /interactions/*", 404, 10062)]
    async with stalled(database):
        refused = await discord.send(discord.command("/turn next"))
        await until(lambda: caplog.text.count("A deferral failed") == 2)
    await client.dispatcher.close(patience=30)
    assert (replayed.messages, refused.messages, discord.posts) == ([], [], [])
    assert await applied_ids(database) == set()


async def test_a_crowd_is_deferred_at_once_and_only_the_acknowledged_are_applied(
    discord, database, client, monkeypatch
):
    monkeypatch.setattr(backlog, "CROWD", 3)
    # So that no deferral here can come from the timer.
    monkeypatch.setattr(responder, "DEFER_AFTER", 60)
    discord.faults = [Fault("POST /interactions/*", 404, 10062, times=2)]
    async with stalled(database):
        sent = [await discord.send(discord.command("/turn next")) for _ in range(10)]
        await until(lambda: sum(bool(each.placeholder) for each in sent) == 5)
    await client.dispatcher.close(patience=30)
    assert sorted(turn_on(x) for each in sent for x in each.messages) == list(range(1, 9))
    assert await applied_ids(database) == {int(x.payload["id"]) for x in sent if x.messages}


async def test_a_database_stalled_until_everyone_is_deferred(discord, database, client):
    await discord.ask("/gm claim", GM)
    card = await discord.ask("/turn show")
    expected = {
        "/check": [(False, "Effect")],
        "/check visibility:private": [(True, "Effect")],
        "/check rolled:7": [(True, "cannot show")],
        "/check visibility:blind": [(False, "Rolled blind")],
        "/character add": [(True, "too slow to open")],
    }
    async with stalled(database):
        sent = [await discord.send(discord.command(line)) for line in expected]
        secret = await discord.send(
            discord.command("/thief secret skill:Hear Noise level:1", GM, CHANNEL + 1)
        )
        presses = [await discord.send(discord.press(card, "Next turn")) for _ in range(2)]
        await until(lambda: all(each.callbacks for each in (*sent, secret, *presses)))
    for each, [(private, words)] in zip(sent, expected.values(), strict=True):
        answer = await each.answer()
        assert (each.callbacks, each.placeholder, answer.private) == ([5], None, private)
        assert words in answer.text and each.acknowledged_after < 3
    assert (await secret.answer()).private
    assert sorted([(await press.answer()).private for press in presses]) == [False, True]
    assert turn_on(await discord.ask("/turn show")) == 1
