import csv
import io
import json

import pytest

from tests.cogs.test_thief import TRAP


async def exported(seat, kind):
    return (await seat(f"/log export format:{kind}")).whisper.files[0][1].decode("utf-8-sig")


async def test_the_log_holds_rolls_turns_and_notes_in_pages(game, alice):
    await alice("/turn next note:Enter the crypt")
    for _ in range(8):
        await alice("/check")
    await alice.at(game.channel())("/roll d6 # elsewhere")
    first = (await alice("/log show")).private
    assert first.count("Marginal Success") == 8 and "elsewhere" not in first
    assert "Enter the crypt" in (await alice.press("Older")).private


async def test_exports(alice):
    await alice("/check boons:1 label:*Zoë*", dice=[6, 4, 1])
    expected = {
        "time": "2026-01-01T00:00:00+00:00",
        "kind": "check",
        "visibility": "public",
        "heading": "Alice · *Zoë* · Average 8+",
        "outcome": "Average Success · Effect +2",
        "detail": "Boon 6 4 (1) = 10\nchance was 68.1%",
    }
    assert json.loads(await exported(alice, "json")) == [expected]
    assert list(csv.DictReader(io.StringIO(await exported(alice, "csv")))) == [expected]
    assert "Alice · \\*Zoë\\* · Average 8+" in await exported(alice, "markdown")


@pytest.mark.parametrize("sign", "=+-@")
async def test_a_formula_stays_text_in_the_csv(alice, sign):
    await alice("/timer add turns:2", name=f'{sign}SUM(A1),"x')
    rows = list(csv.reader((await exported(alice, "csv")).splitlines()))
    assert rows[-1][3] == f"'{sign}SUM(A1),\"x"


async def test_who_reads_what(gm, alice, bob):
    await alice("/roll d6 # whispered", visibility="private")
    await alice("/roll d6 # hidden", visibility="blind")
    for seat, sees in ((gm, [True, True]), (alice, [True, False]), (bob, [False, False])):
        for text in ((await seat("/log show")).private, await exported(seat, "csv")):
            assert [word in text for word in ("whispered", "hidden")] == sees


async def test_statistics_count_only_the_bots_public_dice(gm, alice, bob):
    await alice("/roll 30d6", dice=[1, 2, 3, 4, 5, 6] * 5)
    await alice("/check rolled:6 6")
    await alice("/check visibility:private")
    await bob("/roll 30d6")
    text, chart = await bob("/log stats player:Alice")
    assert "30 rolls · average 3.50" in text.text and "as fair dice would" in text.text
    assert chart.files[0][1].startswith(b"\x89PNG")
    assert "unusually uneven" in (await bob("/log stats"))[0].text


async def test_old_rolls_expire_and_chains_clocks_and_characters_do_not(game, gm, alice):
    await game.restart(log_days=2)
    await alice("/character add sheet:Wren, thief 3")
    failed = (await alice("/check", dice=[1, 1])).card
    await alice("/chain roll")
    await alice("/opposed npc")
    await alice(TRAP, dice=[57])
    await game.env.advance_time(47 * 3600)
    await alice("/roll d6 # recent")
    assert "Effect" in (await alice("/log show")).private
    await game.env.advance_time(2 * 3600)
    rows = await game.rows()
    assert [len(rows[name]) for name in ("log", "scenes", "interactions")] == [1, 1, 1]
    assert "out of date" in (await alice.press("Push", failed)).private
    assert "1 · Wren" in (await alice("/chain show")).card.text
    assert "rolled 57" in (await gm("/gm secrets")).private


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
    assert "Deleted" in (await alice.press("Delete everything")).private
    stored = str(await game.rows())
    assert [trace for trace in (str(alice.id), "Wren", "Alice", "xyzzy") if trace in stored] == []
    assert "A former player's torch" in (await bob("/turn undo")).card.text
    assert "Link 2" in (await bob("/chain roll")).card.text
    assert "Rolled 4" not in (await bob("/log show")).private
