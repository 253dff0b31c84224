"""One rule says who may read, know of, change and repeat a roll, whatever its kind."""

import itertools
import json
import shutil

import pytest
from sqlalchemy import select

from bot.models.entries import Entry, Kind
from bot.store import backup, log, tables
from rules.audience import Viewer
from rules.visibility import Visibility

ORLA = "/character add sheet:Orla 777777 Recon-1, Stealth-1"
THUG = "/character add npc:true sheet:Thug 777777 Stealth-1"


async def test_the_logs_sql_agrees_with_the_audience_in_every_case(database):
    cases = itertools.product(Visibility, (None, 1, 2), (None, 1, 2), (False, True), (False, True))
    entries = [
        Entry(number, 1, Kind.ROLL, *who, "", "", "", by_gm=by_gm, from_seat=from_seat)
        for number, (*who, by_gm, from_seat) in enumerate(cases)
    ]
    seats = [(None, ()), (1, ()), (2, ()), (1, (2,)), (2, (1, 3))]
    async with database.write() as db:
        await log.append(db, entries)
        for reader in (Viewer(user_id, *seat) for user_id in (1, 2, 3) for seat in seats):
            found = await db.scalars(select(tables.log.c.interaction_id).where(log.seen_by(reader)))
            allowed = [x for x in entries if x.audience.may_read(reader)]
            assert sorted(found) == [x.interaction_id for x in allowed]
            assert 0 < len(allowed) < len(entries)


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("party: recon blind # ambush", "Orla · Recon"),
        ("thug: stealth blind # ambush", "The GM"),
        ("thug x3: stealth blind # ambush", "The GM"),
        ("orla: recon blind # ambush", "Orla · Recon"),
        ("orla: recon vs thug: stealth blind # ambush", "Orla"),
        ("thug: stealth vs party: recon blind # ambush", "Orla"),
        ("thug: stealth chain blind # ambush", "The GM"),
        ("party: listen # ambush", "Orla listens"),
        ("thug: listen # ambush", "GM listens"),
        ("cutpurse: move silently blind # ambush", "The GM"),
    ],
)
async def test_a_blind_card_has_no_npc_and_no_label_of_the_gms(gm, alice, line, shown):
    await alice(ORLA)
    await gm(THUG)
    await gm("/character add npc:true sheet:Cutpurse, thief 3")
    seen = await gm(f"/roll {line}")
    assert "ambush" in seen.dm.text and seen.card.text.startswith(shown)
    found = [seen.card.text, (await alice("/log show")).private]
    found.append((await alice("/privacy export")).whisper.files[0][1].decode())
    if seen.card.button("Again"):
        found.append((await gm.press("Again", seen.card)).card.text)
    if "chain" in line:
        found.append((await gm("/chain undo")).card.text)
    text = str(found).replace("Stealth-1", "").replace('"Stealth"', "").lower()
    assert [x for x in ("ambush", "thug", "cutpurse", "· stealth") if x in text] == []


async def test_the_gms_label_on_a_blind_attempt_stays_off_the_clock(gm, alice):
    await alice("/character add sheet:Wren, thief 3")
    seen = await gm("/roll wren: open locks blind # trapped", dice=[70])
    assert "trapped" in seen.dm.text and "trapped" not in seen.card.text


async def test_a_scenes_id_does_not_count_unseen_rolls(gm, alice):
    await alice(ORLA)
    for _ in range(3):
        await gm("/roll party: recon private")
    again = (await alice("/check")).card.button("Again")
    chain = (await alice("/chain start")).card
    assert 0 < chain.id - int(chain.button("Next link").split(":")[1]) < 3
    assert int(chain.button("Next link").split(":")[1]) > int(again.split(":")[1])


async def test_a_button_from_after_a_backup_is_out_of_date_once_it_is_restored(
    game, gm, alice, tmp_path
):
    if not game.database.path:
        pytest.skip("restores a SQLite file")
    await alice(ORLA)
    copy = backup.backup(game.database, tmp_path / "copy.db")
    medic = (await gm("/ask skill:Medic")).card
    await game.database.close()
    shutil.copy(copy, game.database.path)
    await game.restart()
    await gm("/ask skill:Recon")
    assert "out of date" in (await alice.press("Roll", medic)).private


async def test_a_private_contest_begun_with_the_seat_empty_gains_its_gm(game, alice):
    await alice(ORLA)
    await alice("/roll stealth vs +1 private")
    await game.gm("/gm claim")
    dm = (await alice.press("Again")).dm
    await game.gm.press("Amend Orla", dm)
    seen = await game.gm.fill(modifier="+3")
    assert {x.only_for for x in seen if "amended" in x.text} == {game.gm.id, alice.id}


BLIND = ["recon blind", "recon vs +1 blind", "recon vs guard x2: +1 blind", "2d6 blind"]


@pytest.mark.parametrize("line", BLIND)
async def test_the_roller_and_the_keeper_may_repeat_any_blind_roll(game, gm, alice, bob, line):
    await alice(ORLA)
    card = (await alice(f"/roll {line}")).card
    label = "Again" if card.button("Again") else "Roll again"
    assert "Only whoever made a blind roll" in (await bob.press(label, card)).private
    card = (await alice.press(label, card)).card
    assert "Rolled blind" in (await gm.press(label, card)).card.text
    card = (await alice(f"/roll {line}")).card
    await gm("/gm release")
    await bob("/gm claim")
    for seat in (alice, bob):
        assert "earlier GM" in (await seat.press(label, card)).private


@pytest.mark.parametrize(
    "line", ["orla: recon blind", "party: recon blind", "thug x2: stealth blind"]
)
async def test_after_a_transfer_the_new_gm_may_repeat_any_blind_roll(gm, alice, bob, line):
    await alice(ORLA)
    await gm(THUG)
    card = (await gm(f"/roll {line}")).card
    await gm("/gm transfer player:Bob")
    seen = await bob.press("Again", card)
    assert "Effect" in seen.whisper.text and "Thug" not in seen.card.text


@pytest.mark.parametrize("line", ["orla: recon", "party: recon", "orla: listen", "wren: climb"])
@pytest.mark.parametrize("label", ["", " # the dock"])
async def test_a_roll_for_a_player_is_one_entry_and_a_recent_line(gm, alice, line, label):
    if "wren" in line:
        await alice("/character add sheet:Wren, thief 3")
    else:
        await alice(ORLA)
    await gm(f"/roll {line} private{label}")
    (row,) = json.loads((await gm("/log export format:json")).whisper.files[0][1])
    assert row["heading"].endswith("the dock") == bool(label)
    for page in ("/log show", "/gm secrets"):
        text = (await gm(page)).private
        assert (text.count("🔒"), text.count("the dock")) == (1, int(bool(label)))
    assert f"{line} private{label}" in (await gm.suggestions("roll", "expression")).values()


@pytest.mark.parametrize(
    "typed", ["/roll 2d6 blind # xyzzy", "/check label:xyzzy visibility:blind"]
)
async def test_an_export_has_what_was_typed_for_a_blind_roll_and_no_result(gm, alice, typed):
    await alice(typed)
    (row,) = json.loads((await alice("/privacy export")).whisper.files[0][1])["log"]
    assert "xyzzy" in str(row) and not {"outcome", "detail", "effect"} & row.keys()
