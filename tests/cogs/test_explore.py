"""The Explore button, and listening, searching and forcing doors."""

import pytest

from tests.cogs.helpers import AN_ENCOUNTER


async def form_party(gm, alice, bob):
    await alice("/character add sheet:Wren, thief 3, Open Locks +5, Tightrope 60%")
    await bob("/character add sheet:Lirael, elf 2")
    await bob("/character add sheet:Durgan, dwarf 3, STR 16")
    await gm("/turn show")


@pytest.fixture
async def party(gm, alice, bob):
    await form_party(gm, alice, bob)


async def tap(seat, *labels, dice=()):
    for label in ("Explore", *labels[:-1]):
        await seat.press(label)
    return await seat.press(labels[-1], dice=dice)


async def test_a_thiefs_attempt_takes_two_taps_and_uses_the_sheet(party, alice):
    seen = await tap(alice, "Open Locks", dice=[61])
    assert seen.card.text.startswith("Wren · Open Locks\nStill working")
    assert "Success · 3 turns\n🎲 61 against 30% × level 3" in seen.dm.text
    assert "Wren · Tightrope\nSuccess" in (await tap(alice, "Tightrope", dice=[60])).card.text


async def test_each_presser_is_offered_their_own_rolls(party, gm, alice, bob):
    common = ["Listen", "Search", "Force a door", "Rest"]
    assert (await bob.press("Explore")).whisper.labels == [*common, "As Lirael"]
    assert (await gm.press("Explore")).whisper.labels[4:] == ["As Durgan", "As Lirael", "As Wren"]
    assert {"Open Locks 30%", "Tightrope 60%"} < {*(await alice.press("Explore")).whisper.labels}
    assert "Rolled by the GM" in (await tap(gm, "As Wren", "Climb Walls")).card.text


async def test_a_menu_rolls_once_and_only_while_its_characters_are_in_reach(party, gm, alice):
    menu = (await alice.press("Explore")).whisper
    await alice.press("Listen")
    assert "out of date" in (await alice.press_again("Listen", menu)).private
    menu = (await gm.press("Explore")).whisper
    await gm("/gm release")
    for label in ("Listen", "As Wren"):
        assert "out of date" in (await gm.press(label, menu)).private


async def test_the_whole_party_listens_in_one_dm_and_no_time(party, gm, alice):
    seen = await tap(gm, "Listen", dice=[3, 2, 3])
    assert seen.card.text.startswith("Durgan, Lirael and Wren listen · the GM knows")
    assert (
        "Lirael · Listen · Success\n🎲 2 against 2 in 6\n\n"
        "Wren · Listen · Success\n🎲 3 against 3 in 6\n\n"
        "Durgan · Listen · Failure\n🎲 3 against 2 in 6"
    ) in seen.dm.text
    assert "Durgan · Listen · Failure" in (await gm.press("GM view", seen.card)).private
    assert (await alice("/turn show")).card.text.startswith("Turn 0")


async def test_the_next_press_leaves_a_search_for_a_gm_with_closed_dms(party, gm, alice, bob):
    gm.close_dms()
    card = (await tap(alice, "Search", dice=[1, 4])).card
    assert (await bob.press("Next turn", card)).card.id != card.id
    assert "Success: secret doors" in (await gm.press("GM view", card)).private


async def test_a_search_takes_one_turn_and_its_encounter_shares_the_dm(party, gm):
    await gm("/turn next")
    seen = await tap(gm, "Search", dice=[2, 2, 2, 2, 2, 2, *AN_ENCOUNTER])
    assert "Turn 2" in seen.card.text and "Waiting for the GM" in seen.card.text
    assert all(
        x in seen.dm.text
        for x in ("Durgan · Search · Success: room", "Lirael · Search · Success: secret doors")
    )
    assert "Wren · Search · Failure" in seen.dm.text and "encounter on turn 2" in seen.dm.text
    await gm("/turn undo")
    assert "Wren · Search · Undone" in (await gm("/gm secrets")).private


async def test_each_other_characters_first_search_shares_the_turn(party, alice, bob):
    searches = [(alice, []), (bob, []), (bob, ["As Lirael"]), (bob, []), (alice, [])]
    turns = [(await tap(seat, *path, "Search")).card.text[:6] for seat, path in searches]
    assert turns == ["Turn 1"] * 3 + ["Turn 2"] * 2
    await alice("/turn next")
    assert (await tap(bob, "As Lirael", "Search")).card.text.startswith("Turn 4")


async def test_a_door_is_forced_in_the_open_by_the_strongest(party, gm):
    seen = await tap(gm, "Force a door", dice=[4])
    assert "Durgan · Force a door\nSuccess\n🎲 4 against 4 in 6" in seen.card.text and not seen.dms


async def test_with_no_gm_and_no_sheet_anyone_explores_in_the_open(alice):
    await alice("/turn show")
    assert "Success\n🎲 1 against 1 in 6" in (await tap(alice, "Listen", dice=[1])).card.text
    assert "Success: room traps" in (await tap(alice, "Search", dice=[2, 1])).card.text


async def test_a_sheet_with_too_many_skills_for_a_menu_still_gets_one(alice):
    skills = ", ".join(f"Knack {letter * 3} 50%" for letter in "bcdfghjklmnpqrstvw")
    await alice(f"/character add sheet:Pip, thief 4, {skills}")
    await alice("/turn show")
    menu = (await alice.press("Explore")).whisper
    assert len(menu.labels) == 25 and "/roll" in menu.text and "Rest" in menu.labels


async def test_a_players_deletion_removes_what_the_gm_rolled_for_them(game, party, gm, alice):
    await alice("/light add kind:torch turns:1")
    await tap(gm, "Search")
    await tap(gm, "As Wren", "Tightrope", dice=[99])
    await alice("/privacy delete")
    await alice.press("Delete")
    stored = str(await game.rows())
    assert not any(x in stored for x in ("Wren", "Tightrope", str(alice.id)))


async def test_a_twenty_turn_delve_makes_nineteen_public_messages(party, gm, alice, bob):
    on = "Next turn"
    evening = [
        *[(gm, "/timer add name:Ogre turns:13 hidden:true"), (bob, "/light add kind:torch")],
        *[(gm, "/turn set time:Day 3 9pm"), (alice, on), (bob, on)],
        *[(gm, "Explore"), (gm, "Listen"), (alice, "Explore"), (alice, "Open Locks", 55)],
        *[(alice, "Continue"), (bob, on), (bob, "Light a torch"), (bob, "Rest")],
        *[(gm, "Explore"), (gm, "Search"), (alice, on, *AN_ENCOUNTER), (gm, "Fight on paper")],
        *[(bob, "/timer add name:Shield turns:2"), (alice, on), (bob, "/roll force door")],
        *[(alice, on), (bob, "Light a torch"), (bob, "Rest"), (alice, on)],
        *[(gm, "Let them continue"), (alice, "/roll remove traps", 57), (alice, "Continue")],
        *[(alice, "Continue"), (gm, "/roll expression:party: listen"), (bob, on)],
        *[(bob, "Light a torch"), (bob, "Rest"), (alice, on), (alice, on)],
    ]
    posted = []
    for seat, step, *dice in evening:
        seen = await (seat(step, dice) if step[0] == "/" else seat.press(step, dice=dice))
        posted += [x for x in seen.publics if x.is_new]
    assert seen.card.text.startswith("Turn 20 · Day 4 00:20") and len(posted) == 19
