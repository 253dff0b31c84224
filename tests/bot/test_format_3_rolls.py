"""The rolls that release 1.2 stored keep their buttons' meaning.

In its channel, Orla rolled /check skill:Pilot and the GM `thug 1: recon # Thug 2`. In a thread, two
wolves attacked in public and then blind, and Hale attacked.
"""

import pytest
from sqlalchemy import update

from bot.store.tables import log
from tests.formats import upgraded

FIRST_ID = 1456074443980800000
THREAD, PILOT, RECON, WOLVES, BLIND_WOLVES, SWORD = (FIRST_ID + n for n in (46, 39, 44, 53, 55, 59))


@pytest.fixture
async def database(tmp_path):
    database = await upgraded("format-3-rolls.sql", tmp_path)
    yield database
    await database.close()


@pytest.fixture
async def card(game, alice):
    """Any message, to press old buttons on."""
    game.wait(3600)
    return (await alice("/turn show")).card


async def test_a_long_commands_check_keeps_its_terms(card, alice):
    assert "Total 10" in (await alice.press_id(f"check.again:{PILOT}", card)).card.text
    assert "older Stardelve" in (await alice.press_id(f"amend.usual:0:{PILOT}:0:0", card)).private


async def test_a_foes_check_is_still_that_foes(card, game):
    gm = game.gm
    assert "no check here for Thug 2" in (await gm("/roll thug 2: 1d6+effect")).private
    assert "With Effect +3" in (await gm("/roll thug 1: 1d6+effect")).card.text
    await gm("/character hurt points:14 character:thug 1")
    assert "Thug 1 (down)" in (await gm.press_id(f"check.again:{RECON}", card)).card.text


async def test_a_call_is_no_longer_the_latest_note(card, alice):
    assert "The guard wore blue" in (await alice("/party show")).private


@pytest.mark.parametrize(
    ("attack", "hit", "target", "done"),
    [
        (SWORD, "Hits AC 7 [12] · 7 damage", "Wolf 2", "Wolf 2 takes 7"),
        (WOLVES, "Hits AC −2 [21] · 3 damage", "Hale", "Hale takes 3"),
        (BLIND_WOLVES, "Hits AC −1 [20] · 2 damage", "Hale", "Hale takes 2"),
    ],
)
async def test_an_old_school_attack_can_be_applied(card, game, attack, hit, target, done):
    asked = (await game.gm.press_id(f"fight.apply:{THREAD}:{attack}", card)).whisper
    assert hit in asked.text
    assert done in (await game.gm.press(target, asked))[0].text


async def test_a_blind_attack_stays_the_gms(card, alice):
    assert (
        "Only the GM"
        in (await alice.press_id(f"fight.apply:{THREAD}:{BLIND_WOLVES}", card)).private
    )
    assert "damage" not in (await alice.press_id(f"check.gm:{BLIND_WOLVES}", card)).private


async def test_an_attack_whose_weapon_was_not_stored_keeps_its_dice(card, game, bob):
    await bob("/character add sheet:Hale, fighter 1, HP 6, dagger 1d4, sword 1d8")
    # The offline server has no such thread to press the button in.
    async with game.database.write() as db:
        await db.execute(update(log).values(channel_id=game.server.channel.id))
    assert "1d8" in (await bob.press_id(f"check.again:{SWORD}", card)).card.text
