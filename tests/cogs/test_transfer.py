"""A transfer of the seat that takes many steps."""

import pytest
from sqlalchemy import func, select

from bot.play.seat import jobs as job_runner
from bot.store import jobs, user_data
from bot.store.tables import log
from tests.cogs.helpers import ORLA, secrets_of_every_kind
from tests.crowd import copy_channel, copy_log


async def owners_of_secrets(game):
    async with game.database.read() as db:
        counts = select(log.c.gm_id, func.count()).where(log.c.gm_id.is_not(None))
        return dict((await db.execute(counts.group_by(log.c.gm_id))).all())


@pytest.fixture
async def thread(game, gm, alice):
    """A thread that a transfer to Bob had not reached when it was interrupted."""
    thread = game.thread()
    await secrets_of_every_kind(gm, alice.at(thread))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(job_runner, "_STEPS_BEFORE_ANSWERING", 1)
        patch.setattr(job_runner, "_RETRY_AFTER", ())
        run = jobs.run

        async def only_the_first_steps(database, job, most_steps=None):
            return await run(database, job, most_steps or 0)

        patch.setattr(jobs, "run", only_the_first_steps)
        await gm("/gm transfer player:Bob")
    assert list(await owners_of_secrets(game)) == [gm.id]
    return thread


async def test_a_transfer_moves_the_partys_reach_and_hidden_events(gm, alice, bob):
    await alice(ORLA)
    await alice("/check skill:Recon")
    await gm("/timer add name:Cave-in turns:1 hidden:true")
    await gm("/gm transfer player:Bob")
    assert "Orla" in (await bob("/check skill:Recon character:Orla")).card.text
    dm = (await alice("/turn next")).dm
    assert dm.only_for == bob.id and "Cave-in" in dm.text


async def test_a_transfer_to_oneself_changes_nothing(game, gm, alice):
    await alice("/check visibility:blind")
    assert str(gm.id) in (await gm("/gm transfer player:GM")).card.text
    assert await owners_of_secrets(game) == {gm.id: 1}


async def test_a_large_transfer_is_announced_first_and_then_finished(game, gm, alice, bob):
    await secrets_of_every_kind(gm, alice)
    await alice("/chain start visibility:blind")
    here = game.server.channel.id
    await copy_channel(game.database, here, range(101, 121), parent_id=here, gm_id=None)
    await copy_channel(game.database, here, [121], scenes_each=30, parent_id=here, gm_id=None)
    await copy_log(game.database, here, [121], 1200)
    (held,) = (await owners_of_secrets(game)).values()
    seen = await gm("/gm transfer player:Bob")
    assert seen.card.pings == (bob.id,) and "many secrets" in seen.whisper.text
    assert held > 500 and await owners_of_secrets(game) == {bob.id: held}
    assert str(gm.id) not in str(await game.rows("channels", "snapshots", "scenes", "jobs"))


async def test_a_thread_with_its_own_gm_keeps_its_secrets(game, gm, alice):
    thread = game.thread()
    await gm.at(thread)("/gm claim")
    await alice.at(thread)("/check visibility:blind")
    await gm("/gm transfer player:Bob")
    assert await owners_of_secrets(game) == {gm.id: 1}


async def test_while_one_is_under_way_new_secrets_go_to_the_new_gm(gm, alice, bob, thread):
    assert (await alice.at(thread)("/check label:fresh visibility:blind")).dm.only_for == bob.id
    assert "fresh" not in (await gm.at(thread)("/gm secrets")).private


async def test_while_one_is_under_way_the_seat_cannot_change(game, gm, bob, thread):
    for seat, line in (
        (bob, "/gm transfer player:Alice"),
        (bob, "/gm release"),
        (gm, "/gm claim"),
        (bob.at(thread), "/gm transfer player:Alice"),
    ):
        assert "still moving" in (await seat(line)).private
    assert (await gm.at(game.channel())("/gm claim")).card


async def test_a_restart_finishes_it(game, bob, thread):
    await game.restart()
    moved = (await bob.at(thread)("/gm secrets")).private
    assert all(word in moved for word in ("sneak", "76 turns left", "rolled 57"))
    assert "empty" in (await bob("/gm release")).card.text


async def test_the_old_gms_deletion_does_not_lose_the_secrets_on_their_way(game, gm, bob, thread):
    await user_data.erase_user(game.database, gm.id)
    assert list(await owners_of_secrets(game)) == [bob.id]


async def test_the_new_gms_deletion_leaves_no_trace_of_them(game, bob, thread):
    await user_data.erase_user(game.database, bob.id)
    await game.restart()
    assert str(bob.id) not in str(await game.rows())


async def test_the_seat_is_not_given_to_someone_who_is_being_erased(game, gm, bob):
    async with game.database.write() as db:
        await jobs.start_erasure(db, 1, bob.id)
    assert "cannot take the seat" in (await gm("/gm transfer player:Bob")).private
