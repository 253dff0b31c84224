"""What release 2.0 stored, and the buttons that it posted, work in every later one."""

import json

import pytest

from bot.store.user_data import erase_user
from tests.formats import DATA, upgraded

BUTTONS = json.loads((DATA / "buttons-4.json").read_text(encoding="utf-8"))


@pytest.fixture
async def database(tmp_path):
    """simcord's ids are the same on every run, so the same people find the same channel."""
    database = await upgraded("format-4.sql", tmp_path)
    yield database
    await database.close()


@pytest.fixture(autouse=True)
async def _later_that_day(game):
    game.wait(8 * 3600)


async def test_supplies_and_a_magazine_are_as_they_were_left(alice, bob):
    assert (
        "torches 5 · arrows 19 · spikes 12" in (await bob("/character show character:Hale")).private
    )
    assert "Magazine 25/30" in (await alice("/character show character:Juno")).private


async def test_a_wound_is_taken_back(gm, bob):
    assert "HP 10/11" in (await bob("/character show character:Hale")).private
    await gm.press_id(BUTTONS["Take back (fight.back)"], (await gm("/turn show")).card)
    assert "HP 11 " in (await bob("/character show character:Hale")).private


async def test_each_person_is_exported_and_erased(game, alice, bob):
    for seat, own in ((alice, b"Laser Rifle"), (bob, b"spikes"), (game.gm, b"Pinned")):
        assert own in (await seat("/privacy export")).whisper.files[0][1]
        await erase_user(game.database, seat.id)
        assert str(seat.id) not in str(await game.rows())
