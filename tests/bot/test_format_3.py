"""What release 1.2 stored, and the buttons that it posted, work in every later one."""

import json
import os
import subprocess
import sys

import pytest

from tests.formats import DATA, upgraded
from tests.process import address

BUTTONS = json.loads((DATA / "buttons-3.json").read_text(encoding="utf-8"))


@pytest.fixture
async def database(tmp_path):
    """simcord's ids are the same on every run, so the same people find the same channel."""
    database = await upgraded("format-3.sql", tmp_path)
    yield database
    await database.close()


@pytest.fixture(autouse=True)
async def _later_that_day(game):
    game.wait(8 * 3600)


async def test_a_monster_a_wound_and_a_co_gm(game, bob):
    gm = game.gm
    assert "Morale 7" in (await gm("/character show character:Bog Imp")).private
    card = (await gm("/turn show")).card
    assert "Taken back" in (await gm.press_id(BUTTONS["Take back (fight.back)"], card))[0].text
    before = await game.rows("channels")
    await bob.press_id(BUTTONS["Back to sleep (referee.sleep)"], card)
    assert await game.rows("channels") != before


async def test_a_light_that_was_burning_is_renewed_from_its_holders_pack(game, alice):
    await game.gm("/settings set wandering_chance:0 pause_on_encounter:false")
    await alice("/supplies character:Wren change:torches 5")
    while "Light a torch" not in (card := (await game.gm("/turn next")).card).labels:
        assert "Turn 9" not in card.text
    await alice.press("Light a torch", card)
    assert "torches 4" in (await alice("/character show character:Wren")).private


async def test_every_stored_value_opens_for_an_export_and_an_erasure(game, alice, bob):
    assert b"The ogre is awake" in (await bob("/privacy export")).whisper.files[0][1]
    for seat in (alice, bob, game.gm):
        await seat("/privacy delete")
        await seat.press("Delete")
        assert str(seat.id) not in str(await game.rows())


async def test_the_hosts_erasure_loads_no_cog_and_still_knows_every_kind_of_scene(game, alice):
    assert str(alice.id) in str(await game.rows("scenes"))
    erase = ["-c", "from bot.cli import main; main()", "erase-user", "--yes", str(alice.id)]
    environment = os.environ | {"STARDELVE_DATABASE_URL": address(game.database)}
    subprocess.run([sys.executable, *erase], env=environment, check=True)
    assert str(alice.id) not in str(await game.rows())
