"""What release 1.1 stored, and the buttons that it posted, work in every later one."""

import json

import pytest

from bot.interactions.context import OUT_OF_DATE
from tests.formats import DATA, upgraded

BUTTONS = json.loads((DATA / "buttons-2.json").read_text(encoding="utf-8"))


@pytest.fixture
async def database(tmp_path):
    """simcord's ids are the same on every run, so the same people find the same channel."""
    database = await upgraded("format-2.sql", tmp_path)
    yield database
    await database.close()


@pytest.fixture(autouse=True)
async def _later_that_day(game):
    game.wait(8 * 3600)


async def test_the_party_sheets_tables_and_hidden_events(game, bob):
    gm = game.gm
    party = (await bob("/party show")).private
    assert all(name in party for name in ("Orla", "Pip", "Durgan"))
    assert "Tightrope" in (await bob("/character show")).private
    assert "Ghouls" in (await gm("/turn encounter")).dm.text
    assert "Ogre" in (await gm("/gm secrets")).private
    clock = (await bob("/turn show")).card.text
    assert "Day 3" in clock and "Sword" in clock and "Ogre" not in clock


async def test_every_stored_value_opens_for_an_export_and_an_erasure(game, alice, bob):
    assert b"The guard wore blue" in (await alice("/privacy export")).whisper.files[0][1]
    for seat in (alice, bob, game.gm):
        await seat("/privacy delete")
        await seat.press("Delete")
        assert str(seat.id) not in str(await game.rows())


async def test_the_buttons(game, alice):
    card = (await alice("/turn show")).card
    for seat, label, shown in (
        (alice, "Again (check.again)", "Effect"),
        (game.gm, "GM view (group.gm)", "Guard 2"),
        (game.gm, "Roll again (table.again)", "Vermin"),
        (game.gm, "Add all (table.all)", "Crypt Level 2"),
        (game.gm, "Fight (turn.fight)", "Turn"),
    ):
        text = str([x.text for x in await seat.press_id(BUTTONS[label], card)])
        assert shown in text and OUT_OF_DATE not in text, label


@pytest.mark.parametrize("name", ["gm", "alice", "bob"])
async def test_every_button_is_still_answered(game, name):
    seat = getattr(game, name)
    card = (await seat("/turn show")).card
    for label, custom_id in BUTTONS.items():
        game.server.forms.clear()
        assert await seat.press_id(custom_id, card) or game.server.forms, label


async def test_a_group_and_a_checks_effect_carry_over(game, alice):
    card = (await alice("/turn show")).card
    seen = await game.gm.press_id(BUTTONS["Again (roll.again)"], card)
    assert "Orla against Guard ×2" in seen.whisper.text
    assert "With Effect +0" in (await alice("/roll 1d6+effect")).card.text
