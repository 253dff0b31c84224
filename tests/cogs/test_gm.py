from bot.play.help import Topic
from tests.cogs.helpers import AN_ENCOUNTER, secrets_of_every_kind


async def test_the_seat(game, alice, bob):
    assert "empty" in (await alice("/gm show")).private
    assert "already empty" in (await alice("/gm release")).private
    seen = await alice("/gm claim")
    assert f"<@{alice.id}> is the GM" in seen.card.text and seen.dm.only_for == alice.id
    assert "Manage Channels" in (await bob("/gm claim")).private
    assert "Only the GM" in (await bob("/gm release")).private
    assert "Only the GM" in (await bob("/gm transfer player:Bob")).private
    assert (await alice("/gm transfer player:Bob")).card.pings == (bob.id,)
    await game.gm("/gm claim")
    await game.restart()
    assert str(game.gm.id) in (await bob("/gm show")).private
    assert "empty" in (await game.gm("/gm release")).card.text


async def test_a_new_gm_is_told_if_their_dms_are_closed(alice):
    alice.close_dms()
    assert "could not DM" in (await alice("/gm claim")).whisper.text


async def test_a_bot_cannot_be_gm(game, gm):
    robot = game.server.guild.add_member(game.env.create_user("Robot", bot=True))
    assert "is a bot" in (await gm("/gm transfer", player=robot)).private


async def test_secrets_stay_with_whoever_was_gm(gm, alice, bob):
    await secrets_of_every_kind(gm, alice)
    await gm("/gm release")
    await bob("/gm claim")
    assert "no secret" in (await bob("/gm secrets")).private
    assert "57" not in (await bob.press("GM view")).private
    kept = (await gm("/gm secrets")).private
    assert all(word in kept for word in ("sneak", "76 turns left", "rolled 57"))


async def test_a_transfer_moves_secrets_in_threads_and_in_undo_too(game, gm, alice, bob):
    thread = game.thread()
    await secrets_of_every_kind(gm, alice.at(thread))
    await gm.at(thread)("/turn reset")
    await gm("/gm transfer player:Bob")
    await bob.at(thread)("/turn undo")
    moved = (await bob.at(thread)("/gm secrets")).private
    assert all(word in moved for word in ("sneak", "76 turns left", "rolled 57"))
    assert (
        await gm.at(thread)("/gm secrets")
    ).private == "Your secrets\nYou hold no secret results here."


async def test_older_secrets(gm, alice):
    for number in range(9):
        await alice(f"/roll 1d6 # n{number}", visibility="blind")
    assert "n0" not in (await gm("/gm secrets")).private
    assert "n0" in (await gm.press("Older")).private


async def test_a_thread_has_its_own_clock_and_its_parents_gm_and_settings(game, gm, alice):
    await gm("/settings set thief_table:rc wandering_every:1")
    thread = game.thread()
    seen = await alice.at(thread)(
        "/thief secret skill:Remove Traps level:20", dice=[99, *AN_ENCOUNTER]
    )
    assert seen.dm.only_for == gm.id and "#thread" in seen.dm.text
    assert (await gm.press("Let them continue")).card.channel_id == thread.id
    assert (await alice("/turn show")).card.text.startswith("Turn 0")
    await gm.at(thread)("/settings set wandering_every:3")
    await gm("/settings set exploding:true")
    there = (await alice.at(thread)("/settings show")).private
    assert all(x in there for x in ("thief_table: rc", "wandering_every: 3", "exploding: true"))
    assert "wandering_every: 1" in (await alice("/settings show")).private


async def test_a_thread_can_have_a_gm_of_its_own(game, gm, alice):
    thread = game.thread()
    assert "Someone else" in (await alice.at(thread)("/gm claim")).private
    assert "parent:True" in (await gm.at(thread)("/gm release")).private
    await gm.at(thread)("/gm transfer player:Alice")
    assert str(gm.id) in (await alice("/gm show")).private
    assert f"<@{gm.id}> is the GM here, as in" in (await alice.at(thread)("/gm release")).card.text


async def test_one_post_can_seat_a_gm_for_a_whole_forum(game, alice, bob):
    forum = game.server.guild.create_forum_channel("games")
    first, second = game.thread(forum), game.thread(forum)
    assert "not a thread" in (await alice("/gm claim parent:true")).private
    await alice.at(first)("/gm claim parent:true")
    await alice.at(first)("/settings set chain_rule:2022 parent:true")
    assert (await bob.at(second)("/check visibility:blind")).dm.only_for == alice.id
    assert "chain_rule: 2022" in (await bob.at(second)("/settings show")).private


async def test_the_default_settings(alice):
    lines = (await alice("/settings show")).private.splitlines()
    defaults = (
        "chain_rule: 2016, retries: everyone, entered_dice: everyone, auto_success: false, "
        "thief_table: bx, failure_cost: one, exploding: false, open_attempts: true, "
        "pause_on_encounter: true, rest_reminder: true, wandering_every: 2, wandering_chance: 1"
    )
    assert set(defaults.split(", ")) <= set(lines)
    assert "at least one" in (await alice("/settings set")).private


async def test_every_help_page_is_reached_by_option_and_by_button(alice):
    assert "Two games, one line each" in (await alice("/help")).private
    for topic in reversed(Topic):
        by_button = (await alice.press(topic.value)).private
        assert by_button == (await alice(f"/help topic:{topic.value}")).private
