"""What the first release stored, and the buttons that it posted, work in every later one."""

import json
from datetime import timedelta

import pytest

from bot.store import upkeep
from tests.formats import press_old, upgraded


@pytest.fixture
async def database(tmp_path):
    """simcord's ids are the same on every run, so the same people find the same channel."""
    database = await upgraded("format-1.sql", tmp_path)
    yield database
    await database.close()


@pytest.fixture(autouse=True)
async def _later_that_day(game):
    game.wait(8 * 3600)


async def test_the_seat_settings_characters_and_saved_rolls(game, bob):
    assert str(game.gm.id) in (await bob("/gm show")).private
    settings = (await bob("/settings show")).private
    assert all(
        x in settings for x in ("chain_rule: 2022", "exploding: true", "failure_cost: margin")
    )
    assert (
        "STR 5/9 (−1) · DEX 9 (+1)\n\nGun Combat (slug) 2, Zero-G 1"
        in (await bob("/character show")).private
    )
    assert "Level 3 thief" in (await game.alice("/character show")).private
    assert "laser · 3D+3" in (await bob("/saved list")).private


async def test_the_clock_its_secrets_and_every_undo(game, alice):
    assert (await alice("/turn show")).card.text == (
        "Turn 4 · 40 min\nThe party\nWren's torch · 2 turns 🔥 ▰▰▱▱▱▱\n"
        "Pip's lantern · doused, 24 left 💨 ▰▰▰▰▰▰\n⏳ Potion · the GM knows\n"
        "🗝️ Ibo · Open Locks · gate · Stopped · 2 turns spent\n"
        "🗝️ Wren · Remove Traps · Still working · 2 turns so far · Waiting for the GM\n"
        "🥾 Rest in 1 turn"
    )
    secrets = (await game.gm("/gm secrets")).private
    assert all(
        x in secrets for x in ("rolled 57", "5 turns left", "encounter on turn 4", "laser · 20")
    )
    for _ in range(8):
        card = (await game.gm("/turn undo")).card
    assert card.text.startswith("Turn 0") and "🔥" not in card.text
    assert "nothing to undo" in (await game.gm("/turn undo")).private


async def test_the_log(game):
    rows = json.loads((await game.gm("/log export format:json")).whisper.files[0][1])
    assert len(rows) == 21 and rows[0]["outcome"] == "Exceptional Success · Effect +6"


async def test_the_buttons(game, alice, bob):
    gm = game.gm
    assert "🎲 4 + 4\nretry −1" in (await press_old(alice, "Retry as chain")).card.text
    assert "waiting" in (await press_old(alice, "Add to it")).card.text
    assert "Guard" in (await press_old(bob, "Again")).card.text
    await press_old(bob, "Next link")
    assert "chain +3 · help +2" in (await bob.fill()).card.text
    await press_old(alice, "Answer")
    assert "Ibo wins · margin 3" in (await alice.fill()).card.text
    assert "already rolled" in (await press_old(bob, "Roll")).private
    assert "Ibo · rolled" in (await press_old(gm, "Close")).card.text
    assert "laser · 15" in (await press_old(bob, "Roll again")).dm.text
    await press_old(gm, "Let them continue")
    assert "Success · 3 turns" in (await press_old(alice, "Continue")).card.text
    await bob("/thief roll skill:Open Locks level:3")
    assert "Success · 1 turn" in (await bob.press("Roll afresh")).card.text


async def test_its_undo_snapshots_last_as_long_as_the_log(game):
    for days, left in ((89, True), (91, False)):
        await upkeep.expire(game.database, game.env.now() + timedelta(days=days), log_days=90)
        assert bool((await game.rows("snapshots"))["snapshots"]) is left
