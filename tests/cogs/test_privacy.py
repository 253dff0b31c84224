import random

import pytest

from bot.cards import exports
from bot.play.records.json_parts import JsonParts
from bot.store import user_data
from tests.cogs.helpers import ORLA, TRAP, document, export
from tests.crowd import copy_channel, copy_log


async def delete(seat):
    await seat("/privacy delete")
    return await seat.press("Delete everything")


async def test_a_privacy_export(gm, alice):
    await alice("/character add sheet:Wren, thief 3")
    await alice("/saved add name:dagger expression:d4")
    await alice("/roll d6 # mine")
    await alice(f"{TRAP} label:the chest", dice=[57])
    text = (await alice.in_dms()("/privacy export")).dm.files[0][1].decode()
    assert all(word in text for word in ("thief_level", "dagger", "mine", "the chest"))
    assert "Rolled" not in text and "Success" not in text


async def test_deletion_asks_first_and_leaves_no_trace_but_a_working_table(game, gm, alice, bob):
    await alice("/character add sheet:Wren, thief 3")
    for line in (
        "/saved add name:xyzzy expression:d4",
        "/chain start name:xyzzy",
        "/chain roll label:xyzzy",
        "/light add kind:torch turns:2",
        "/timer add name:xyzzy turns:2",
        "/timer add name:xyzzy turns:9 secret:true",
        "/opposed npc npc:xyzzy",
        "/thief secret skill:Open Locks level:9 chance:1 label:xyzzy",
    ):
        await alice(line)
    await bob("/opposed player player:Alice")
    await gm("/ask player:Alice")
    await bob("/turn next")
    await gm("/gm transfer player:Alice")
    await bob("/check visibility:blind")
    await alice("/privacy delete")
    await alice.press("Keep it")
    assert "Wren" in str(await game.rows())
    await alice("/privacy delete")
    assert "Deleted" in (await alice.press("Delete everything"))[0].text
    stored = str(await game.rows())
    assert [trace for trace in (str(alice.id), "Wren", "Alice", "xyzzy") if trace in stored] == []
    assert "A former player's torch" in (await bob("/turn undo")).card.text
    assert "Link 2" in (await bob("/chain roll")).card.text
    assert "Rolled 4" not in (await bob("/log show")).private


async def test_an_export_has_the_display_name_and_the_party(game, gm, alice):
    await alice(ORLA)
    await alice("/check skill:Recon")
    here = {"channel": str(game.server.channel.id), "name": "Alice", "gm": False}
    assert (await export(alice))["channels"] == [
        here | {"co_gm": False, "party": ["Orla"], "in_play": []}
    ]


async def test_an_export_shows_no_sign_of_what_the_gm_rolled_in_private(game, gm, alice):
    await alice(ORLA)
    await alice("/check skill:Recon")
    before = await export(alice)
    for seat in (gm, gm.at(game.thread())):
        for line in (
            "/check skill:Recon character:Orla",
            "/roll orla: recon chain",
            "/opposed npc skill:Recon character:Orla",
            "/roll party: recon",
            "/roll orla: stealth vs +1",
        ):
            assert "Effect" in (await seat(line, visibility="private")).whisper.text, line
            assert await export(alice) == before, line


@pytest.mark.parametrize(
    "line", ["/ask label:xyzzy", "/chain roll skill:xyzzy", "/log note text:xyzzy"]
)
async def test_typed_text_is_exported_and_deleted(game, alice, line):
    await alice(line)
    assert "xyzzy" in str(await export(alice))
    await delete(alice)
    assert "xyzzy" not in str(await game.rows())


async def test_each_channel_whose_seat_is_emptied_is_told(game, gm, alice):
    other, deleted, thread = game.channel(), game.channel("gone"), game.thread()
    await gm.at(thread)("/gm transfer player:Alice")
    await alice("/roll d6")
    for channel in (other, deleted):
        await alice.at(channel)("/gm claim")
    game.env.backend.delete_channel(deleted.id)
    seen = await delete(alice)
    assert {x.channel_id: x.text for x in seen.publics} == {
        other.id: "The GM's seat is empty\nAnyone can take it with /gm claim.",
        thread.id: f"<@{gm.id}> is the GM here, as in the parent channel.",
    }
    assert len(seen) == 3 and not any(x.pings for x in seen)


async def test_after_the_hosts_erasure_the_running_bot_tells_the_table_once(game, gm):
    await user_data.erase_user(game.database, gm.id)
    assert str(gm.id) not in str(await game.rows())
    await game.env.advance_time(4 * 3600)
    assert [x.text.splitlines()[0] for x in game.server.screen.changes()] == [
        "The GM's seat is empty"
    ]


async def test_a_heavy_user_is_exported_whole_in_parts_and_then_deleted(
    game, gm, alice, monkeypatch
):
    await alice("/light add kind:torch")
    await alice("/check")
    await alice("/opposed npc npc:xyzzy")
    channel_id = game.server.channel.id
    await copy_channel(game.database, channel_id, range(101, 121), scenes_each=2)
    await copy_channel(game.database, channel_id, [121], scenes_each=30)
    await copy_log(game.database, channel_id, range(101, 122), 1100)
    monkeypatch.setattr(exports, "LARGEST_FILE", 3000)
    files = [x.files[0] for x in await alice("/privacy export")]
    assert len(files) > 1 and all(len(data) <= 3000 for _, data in files)
    parts = [document(*file) for file in files]
    assert sum(len(x.get("log", ())) for x in parts) == len((await game.rows("log"))["log"]) > 1100
    assert str(parts).count("'name': 'xyzzy'") == 1 + 2 * 20 + 30
    assert "Deleted" in (await delete(alice)).private
    rows = await game.rows()
    assert [x for x in (str(alice.id), "Alice", "xyzzy") if x in str(rows)] == []
    assert rows["jobs"] == rows["job_channels"] == []


@pytest.mark.parametrize(
    ("most_bytes", "first_name"),
    [(600, "x-1.json"), (2000, "x-1.json.gz"), (10_000, "x.json.gz"), (100_000, "x.json")],
)
def test_json_parts_lose_nothing_and_each_fits(most_bytes, first_name):
    chooser = random.Random(most_bytes)
    lists = {name: [chooser.randbytes(40).hex() for _ in range(80)] for name in "ab"} | {"c": []}
    writer = JsonParts("x", {"user": "Zoë"}, most_bytes)
    files = [file for name, items in lists.items() for file in writer.add(name, items)]
    files.append(writer.finish())
    assert all(len(x.data) <= most_bytes for x in files)
    parts = [document(x.name, x.data) for x in files]
    assert {name: [x for part in parts for x in part.get(name, ())] for name in lists} == lists
    assert all(part["user"] == "Zoë" for part in parts) and parts[-1]["c"] == []
    names = [x.name for x in files]
    assert len(set(names)) == len(names)
    assert names[0] == first_name


async def test_others_play_leaves_nothing_of_a_deleted_user(game, gm, alice, bob):
    """Their names must stay out of other people's entries, where a deletion does not look."""
    await alice("/character add sheet:Xyzzy 7A8696 Recon-1, Stealth-1")
    await alice("/roll recon # xyzzy")
    await bob.press("More")
    await bob.press("Oppose")
    await bob.fill()
    await alice("/roll recon chain # xyzzy")
    await bob("/roll recon 1 chain")
    await alice("/light add kind:torch turns:1")
    await alice("/timer add name:xyzzy turns:1")
    await bob("/turn next")
    await bob("/turn undo")
    await gm("/ask skill:Recon")
    await gm("/roll party: recon")
    await gm("/roll party: listen")
    await gm("/roll party: initiative")
    await gm("/character hurt points:2", character="Xyzzy")
    await gm("/chain undo")
    await delete(alice)
    left = [row for rows in (await game.rows()).values() for row in rows]
    assert [x for x in left if "xyzzy" in str(x).lower() or str(alice.id) in str(x)] == []


async def test_random_tables_are_exported_and_deleted_with_what_they_rolled(game, gm, alice):
    await gm("/table add name:Cellar")
    await gm.fill(rows="1-3 xyzzy rats\n4-6 xyzzy bats")
    await gm("/table wandering table:Cellar")
    assert "xyzzy" in (await gm("/turn encounter")).whisper.text
    (table,) = (await export(gm))["tables"]
    assert "xyzzy bats" in str(table) and table["wandering_in"] == [str(game.server.channel.id)]
    await delete(gm)
    assert [x for x in ("xyzzy", "Cellar") if x in str(await game.rows())] == []
