"""A game that outlasts one channel and one evening."""

import pytest
from sqlalchemy import event
from sqlalchemy.engine import Engine

from bot.store import user_data


@pytest.fixture
async def split(game, gm, alice):
    """A thread of a channel that is three turns into a delve."""
    await alice("/light add kind:torch")
    await alice("/timer add name:Bless turns:6")
    await alice("/timer add name:Potion turns:9 secret:true")
    await gm("/timer add name:Flood turns:9 hidden:true")
    await gm("/turn set time:Day 3 21:40")
    await gm("/turn next turns:3")
    return game.thread()


async def test_like_copies_what_is_public_and_undo_takes_it_back(game, gm, split):
    there, home = gm.at(split), game.server.channel
    ((label, value),) = (await there.suggestions("turn set", "like")).items()
    for typed in (label, value, home.name, str(home.id), f"<#{home.id}>"):
        text = (await there("/turn set", like=typed)).card.text
        for part in ("Turn 3 · Day 3 22:10", "torch · 3 turns", "Bless · 3 turns", "Rest in 2"):
            assert part in text
        assert "Potion" not in text and "Flood" not in (await there.press("GM view")).private
        assert "Turn 0" in (await there("/turn undo")).card.text


async def test_a_party_that_meets_again_keeps_this_channels_secrets(gm, split):
    await gm.at(split)("/turn next turns:5")
    text = (await gm("/turn set", like=str(split.id))).card.text
    assert "Turn 5" in text and "Potion" in text and "Bless" not in text


async def test_like_a_channel_that_the_caller_does_not_run_is_refused(game, gm, bob, split):
    other = game.channel()
    await bob.at(other)("/gm claim")
    await gm.at(split)("/turn next")
    before = await game.rows("channels", "snapshots")
    assert "that you run" in (await gm("/turn set", like=str(other.id))).private
    assert "that you run" in (await bob.at(other)("/turn set", like=str(split.id))).private
    assert await game.rows("channels", "snapshots") == before
    await gm("/gm add player:Bob")
    assert "Turn 1" in (await bob.at(other)("/turn set", like=str(split.id))).card.text


async def test_erasure_reaches_a_copied_light(game, gm, alice, split):
    other = gm.at(game.channel())
    await other("/gm claim")
    await other("/turn set", like=str(game.server.channel.id))
    await user_data.erase_user(game.database, alice.id)
    assert "Alice" not in (await other("/turn show")).card.text


async def test_an_npc_from_a_dm_can_be_named_unless_the_server_has_its_own(gm):
    await gm.in_dms()("/character add npc:true sheet:Thug 777777 Stealth-3")
    assert "Stealth +3" in (await gm("/roll thug: stealth")).card.text
    assert "Stealth +3" in (await gm("/check character:Thug skill:Stealth")).card.text
    await gm.press("Edit", (await gm("/character show character:Thug")).whisper)
    assert "Stealth" in str(gm.form)
    await gm("/character add npc:true sheet:thug 777777 Stealth-1")
    assert "Stealth +1" in (await gm("/roll thug: stealth")).card.text
    assert "Stealth +3" in (await gm.in_dms()("/roll thug: stealth"))[0].text


async def test_party_show_says_where_we_are_and_keeps_secrets(gm, alice, bob, split):
    await alice("/character add sheet:Orla 778777 Recon-1")
    await bob("/character add sheet:Wren, thief 3")
    await gm("/character hurt points:3 character:Orla")
    await alice("/chain start name:Jump")
    await alice("/chain start name:Heist visibility:private")
    await alice("/log note text:The guard wore blue")
    await alice("/log note text:I keep the ring visibility:private")
    await gm("/roll orla: recon # the dock")
    text = (await bob("/party show")).private
    for part in ("END 5/8", "Level 3 thief", "Turn 3", "torch", "Jump", "The guard wore blue"):
        assert part in text
    assert [x for x in ("Heist", "ring", "Flood", "dock", "Recon") if x in text] == []


async def test_co_gms_and_fights_add_no_statement_to_a_turn(gm, alice):
    await gm("/gm add player:Bob")
    await alice("/light add kind:torch")
    statements = []

    def note(_db, _cursor, sql, *_):
        statements.append(sql)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        await alice("/turn next")
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert len([sql for sql in statements if "FROM" in sql]) == 1
