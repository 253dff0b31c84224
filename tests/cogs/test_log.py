import csv
import io
import json
import re

import pytest

from bot.cards import exports
from bot.models.entries import Entry, Kind
from cogs import log as log_cog
from rules.visibility import Visibility
from tests.cogs.helpers import TRAP

HOUR = 3600


async def exported(seat, kind, **options):
    seen = await seat(f"/log export format:{kind}", **options)
    return seen.whisper.files[0][1].decode("utf-8-sig")


async def csv_rows(seat, **options):
    return list(csv.DictReader(io.StringIO(await exported(seat, "csv", **options))))


async def notes_since(seat, since):
    """The notes that /log export gives, once /log show is seen to agree."""
    found = [row["detail"] for row in await csv_rows(seat, since=since) if row["kind"] == "note"]
    assert re.findall(r"note \w+", (await seat("/log show", since=since)).private) == found
    return found


def numbers_and_buttons(seen):
    (page,) = seen
    return [int(x) for x in re.findall(r"note (\d+)", page.text)], [x for x, _ in page.buttons]


async def add_notes(seat, numbers):
    for number in numbers:
        await seat(f"/log note text:note {number}")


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
        "detail": "🎲 6 + 4 (boon: dropped 1)\nTotal 10 against 8+ · chance was 68.1%",
        "person": "Alice",
    }
    assert json.loads(await exported(alice, "json")) == [
        expected | {"by_gm": False, "undone": False, "effect": 2}
    ]
    (row,) = await csv_rows(alice)
    assert list(row.items()) == [
        *expected.items(),
        *{"by_gm": "false", "undone": "false", "effect": "2"}.items(),
    ]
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


async def test_a_note_passes_no_time_and_stays_text(alice, bob):
    text = "@everyone **the** <@1> key"
    said = (await alice("/log note", text=text)).card
    assert said.text == f"📝 Alice · {text}" and not said.pings
    assert text in (await bob("/log show")).private
    assert (await csv_rows(bob))[0]["detail"] == f"'{text}"
    assert (await bob("/turn show")).card.text.startswith("Turn 0")


async def test_a_page_of_the_longest_notes_is_not_cut_short(alice):
    for _ in range(8):
        await alice("/log note", text="*" * log_cog.MAX_NOTE)
    page = (await alice("/log show")).whisper
    assert page.text.count("Note") == 8 and not page.files


async def test_the_log_pages_both_ways_and_new_entries_do_not_shift_it(alice):
    await add_notes(alice, range(18))
    newest, middle = (list(range(10, 18)), ["Older"]), (list(range(2, 10)), ["Older", "Newer"])
    assert numbers_and_buttons(await alice("/log show")) == newest
    await add_notes(alice, [99])
    assert numbers_and_buttons(await alice.press("Older")) == middle
    assert numbers_and_buttons(await alice.press("Older")) == ([0, 1], ["Newer"])
    assert numbers_and_buttons(await alice.press("Newer")) == middle
    assert numbers_and_buttons(await alice.press("Newer")) == newest


@pytest.mark.parametrize("custom_id", ["log.older:8", "log.until:8", "turn.fight", "what is this"])
async def test_a_button_that_is_no_longer_known_gets_one_private_answer(game, alice, custom_id):
    page, before = (await alice("/log show")).whisper, await game.rows()
    assert "older Stardelve" in (await alice.press_id(custom_id, page)).private
    assert await game.rows() == before


async def test_an_evening_opens_on_its_newest_page(game, alice):
    await add_notes(alice, [99])
    game.wait(7 * HOUR)
    await add_notes(alice, range(9))
    first = (list(range(1, 9)), ["Older"])
    assert numbers_and_buttons(await alice("/log show", since="this evening")) == first
    assert numbers_and_buttons(await alice.press("Older")) == ([0], ["Newer"])
    assert numbers_and_buttons(await alice.press("Newer")) == first


async def test_a_private_note_is_for_its_writer_and_the_gm(gm, alice, bob):
    seen = await alice("/log note text:I keep the ring visibility:private")
    assert not seen.publics and "ring" in seen.whisper.text and "ring" in seen.dm.text
    reads = ["ring" in (await seat("/log show")).private for seat in (alice, gm, bob)]
    assert reads == [True, True, False]


async def test_six_quiet_hours_end_an_evening(game, alice):
    assert "no earlier evening" in (await alice("/log show", since="last evening")).private
    for name, hours_after in (("a", 7), ("b", 5), ("c", 7)):
        await add_notes(alice, [name])
        game.wait(hours_after * HOUR)
    assert "last six hours" in (await alice("/log export", since="this evening")).private
    assert await notes_since(alice, "last evening") == ["note b", "note c"]
    await add_notes(alice, "d")
    assert await notes_since(alice, "this evening") == ["note d"]
    assert await notes_since(alice, "last evening") == ["note b", "note c", "note d"]
    assert len(await notes_since(alice, "everything")) == 4


async def test_a_secret_joins_no_evenings_for_those_who_cannot_see_it(game, gm, alice):
    await add_notes(alice, "a")
    game.wait(4 * HOUR)
    await gm("/roll d6", visibility="private")
    game.wait(4 * HOUR)
    await add_notes(alice, "b")
    assert await notes_since(alice, "this evening") == ["note b"]
    assert await notes_since(gm, "this evening") == ["note a", "note b"]


async def test_an_entry_names_the_person_by_their_latest_name(game, alice, bob):
    await alice("/character add sheet:Wren, thief 3")
    await alice("/roll d6")
    game.env.backend.get_member(game.server.guild.id, alice.id).nick = "*Ali*"
    await alice("/saved add name:dagger expression:d4")
    assert re.search(r"· \*Ali\*\nWren", (await bob("/log show")).private)
    assert "public · \\*Ali\\*  \nWren" in await exported(bob, "markdown")
    assert (await csv_rows(bob))[-1]["person"] == "*Ali*"


async def test_undone_entries_are_marked_in_every_export(alice):
    await alice("/chain roll label:kept")
    await alice("/chain roll label:slip")
    await alice("/chain undo")
    rows = json.loads(await exported(alice, "json"))
    assert ["slip" in row["heading"] for row in rows if row["undone"]] == [True]
    assert [row["undone"] for row in await csv_rows(alice)].count("true") == 1
    assert (await exported(alice, "markdown")).count("**Undone · ") == 1


async def test_the_csv_holds_plain_numbers_and_no_markdown(alice):
    await alice("/roll 2d6kh1-9", dice=[1, 2])
    await alice("/check modifier:-1", dice=[1, 2])
    roll, check = await csv_rows(alice)
    assert (roll["outcome"], roll["effect"], check["effect"]) == ("-7", "", "-6")
    assert not re.search(r"[−*~`\\]", await exported(alice, "csv"))


@pytest.mark.parametrize(
    ("detail", "cell"),
    [
        ("-# **Total** *4* `2d6*3` \\[4 ~~1~~\\]", "Total 4 2d6*3 [4 (1)]"),
        ("\\*a\\_b\\* \\`c\\`", "*a_b* `c`"),
        ("−3", "-3"),
        ("−3+A1", "'-3+A1"),
        ("**=A1**", "'=A1"),
        ("\t=A1", "'\t=A1"),
    ],
)
def test_a_csv_cell(detail, cell):
    entry = Entry(1, 1, Kind.ROLL, Visibility.PUBLIC, 1, None, "", "", detail)
    writer = exports.LogWriter(exports.Format.CSV)
    writer.add_older([entry], {})
    text = writer.file().data.decode("utf-8-sig")
    assert next(csv.DictReader(io.StringIO(text)))["detail"] == cell


@pytest.mark.parametrize(("limit", "value"), [("MAX_EXPORTED", 2), ("LARGEST_FILE", 500)])
async def test_an_export_past_a_limit_keeps_the_latest(alice, monkeypatch, limit, value):
    monkeypatch.setattr(log_cog, limit, value)
    await add_notes(alice, range(2))
    assert (await alice("/log export format:json")).private.startswith("2 entries.")
    await add_notes(alice, [2])
    answer = (await alice("/log export format:json")).whisper
    assert answer.text.startswith("2 entries, the latest that fit.")
    assert [row["detail"] for row in json.loads(answer.files[0][1])] == ["note 1", "note 2"]
