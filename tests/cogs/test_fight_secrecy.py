"""Two fights differ only in the foes' numbers, and a player receives the same from both."""

import shutil

import pytest

from bot.demo.server import offline_bot, offline_server
from bot.play.fight.cards import fight_gm
from bot.store.engine import Database
from tests.dice import Loaded
from tests.game import Game
from tests.twins import World, first_difference

# Every hit wounds and none fells, since players are meant to see "hurt" and "down".
TRAVELLER = (
    "Orla 7A8696 Gun Combat (slug)-4, Rifle 3D+9, Armour 1",
    "brute x2, Hits {n}00, Armour {n}, Melee-4, Club 1D",
    (
        "/roll brute x2: club at orla",
        "/roll brute 2: melee",
        "/character heal points:{n} character:brute 1",
    ),
)
OLD_SCHOOL = (
    "Orla, fighter 3, HP 30, AC 9, AB +15, sword 1d8",
    "brute x2, AC {n}, HD {target}+50, THAC0 {n}, ML {target}, club 1d4",
    (
        "/roll brute x2: club at orla",
        "/roll brute 1: save wands +20",
        "/roll brute: morale",
        "/roll morale {target} +9 public",
    ),
)


async def play(world, sheet, foes, by_the_gm):
    gm, alice = world.game.gm, world.game.alice

    async def press(seat, *labels):
        for label in labels:
            card = next(x for x in reversed(world.screen(seat)) if x.button(label))
            await world.press(seat, card, card.button(label))

    await world.type(gm, "/gm claim")
    await world.type(alice, f"/character add sheet:{sheet}")
    await world.type(gm, f"/fight foes:{foes}")
    for _ in range(2):
        await world.type(alice, "/roll attack +9")
        await press(alice, "Apply", "GM view")
        await press(gm, "Apply", "Brute 1", "Next")
    await press(gm, "Take back")
    await world.type(gm, "/character hurt points:{n} character:brute 2")
    for line in by_the_gm:
        await world.type(gm, line)
    await press(gm, "GM view")
    for line in ("/fight", "/party show", "/roll brute 1: club", "/character show character:brute"):
        await world.type(alice, line)
    await world.look_around()
    world.received.append(await alice.suggestions("character hurt", "character"))
    await world.type(gm, "/fight")
    await press(gm, "GM view", "End fight")


async def twins(empty_database, folder, script):
    worlds = []
    for number in range(2):
        database = Database(str(shutil.copy(empty_database, folder / f"{number}.db")))
        dice = Loaded(then=4)
        async with offline_server(offline_bot(database, dice)) as made:
            worlds.append(World(Game(made, database, dice), 1, number, True, set()))
            await play(worlds[-1], *script)
        await database.close()
    return worlds


@pytest.mark.parametrize("script", [TRAVELLER, OLD_SCHOOL], ids=["Traveller", "B/X"])
async def test_a_player_learns_no_number_of_a_foes(_empty_sqlite, tmp_path, script):
    worlds = await twins(_empty_sqlite, tmp_path, script)
    assert first_difference(worlds) is None
    assert "Hits Brute 1 · hurt" in str(worlds[0].received) and worlds[0].gm_saw != worlds[1].gm_saw


async def test_a_planted_leak_is_found(_empty_sqlite, tmp_path, monkeypatch):
    with_numbers = property(lambda x: fight_gm.health(x.sheet, x.combatant.lost))
    monkeypatch.setattr("bot.play.fight.roster.Fighter.condition", with_numbers)
    assert first_difference(await twins(_empty_sqlite, tmp_path, TRAVELLER))
