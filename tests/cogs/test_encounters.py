"""The GM's side of the clock: encounters, fights, hidden events and GM view."""

import pytest

from tests.cogs.helpers import AN_ENCOUNTER, TRAP

OGRE = "/timer add name:Ogre turns:3 hidden:true"


async def meet(alice):
    await alice("/turn next")
    return await alice.press("Next turn", dice=AN_ENCOUNTER)


@pytest.mark.parametrize("way", ["Let them continue", "Fight on paper", "/turn next", "a day"])
async def test_with_no_thief_at_work_the_clock_waits_for_the_gm(game, gm, alice, way):
    gm.close_dms()
    card = (await meet(alice)).card
    assert "Waiting for the GM" in card.text and card.pings == (gm.id,)
    later = (await alice.press("Next turn")).card
    assert later.text.startswith("Turn 3") and "Waiting" in later.text and not later.pings
    view = (await gm.press("GM view")).whisper
    assert (
        view.labels == ["Let them continue", "Fight", "Fight on paper", "Undo"]
        and "on turn 2" in view.text
    )
    if way == "a day":
        game.wait(24 * 3600 + 1)
    else:
        await (gm(way) if way.startswith("/") else gm.press(way))
    assert "Waiting" not in (await alice("/turn show")).card.text


async def test_the_gms_own_press_mentions_them_and_a_second_tap_passes_no_turn(gm):
    gm.close_dms()
    pressed = (await gm("/turn next")).card
    seen = await gm.press("Next turn", pressed, dice=AN_ENCOUNTER)
    assert seen.card.is_new and seen.card.pings == (gm.id,)
    assert "encounter on turn 2" in seen.whisper.text and "Fight" in seen.whisper.labels
    assert "out of date" in (await gm.press_again("Next turn", pressed)).private


async def test_a_players_press_does_not_edit_the_gms_mention_away(gm, alice):
    card = (await meet(alice)).card
    assert (await alice.press("Next turn", card)).card.id != card.id


async def test_a_held_thief_who_has_stopped_is_not_advised_to_stop(gm, alice):
    await alice(TRAP, dice=[57])
    await alice.press("Continue", dice=AN_ENCOUNTER)
    assert "You can still stop" in (await alice.press("Continue")).private
    await alice.press("Stop")
    await alice.press("Explore")
    refusal = (await alice.press("Resume")).private
    assert "Waiting for the GM" in refusal and "stop" not in refusal


async def test_a_reset_tells_the_gm_alone_of_the_hidden_events_that_it_clears(gm):
    (plain,) = await gm("/turn reset")
    await gm(OGRE)
    seen = await gm("/turn reset")
    assert seen.card.text == plain.text and "Ogre" in seen.whisper.text
    await gm("/turn undo")
    assert "Ogre · in 3 turns" in (await gm.press("GM view")).private


async def test_a_fight_stops_the_work_and_its_turn_counts_for_none(gm, alice):
    await alice(TRAP, dice=[57])
    dm = (await alice.press("Continue", dice=AN_ENCOUNTER)).dm
    assert dm.labels == ["Let them continue", "Fight", "Fight on paper"]
    seen = await gm.press("Fight on paper", dm)
    (card,) = seen.publics
    assert card.text.startswith("Turn 3") and "Stopped · 2 turns spent" in card.text
    assert "moved on" in (await gm.press_again("Fight on paper", dm)).private
    assert "Success · 3 turns" in (await alice.press("Resume")).card.text
    await gm("/turn undo")
    undone = (await gm("/turn undo")).card.text
    assert "Undone: the fight on turn 3" in undone and "Waiting for the GM" in undone


async def test_fight_outlives_the_players_turns_only_while_the_gm_is_awaited(gm, alice, bob):
    dm = (await meet(alice)).dm
    await alice("/turn next")
    assert (await gm.press("Fight on paper", dm)).publics[0].text.startswith("Turn 4")
    view = (await gm.press("GM view")).whisper
    await gm("/gm transfer player:Bob")
    assert "Only the GM" in (await gm.press("Fight on paper", view)).private


async def test_without_the_pause_players_see_nothing_and_the_gm_can_still_fight(gm, alice):
    await gm("/settings set pause_on_encounter:false")
    seen = await meet(alice)
    assert "Waiting" not in seen.card.text and not seen.card.is_new
    assert seen.dm.labels == ["Fight", "Fight on paper"]
    assert not (await gm("/turn encounter")).publics
    assert (await gm.press("Fight on paper")).publics[0].text.startswith("Turn 3")


async def test_an_unannounced_encounter_is_undone_in_private_and_in_its_place(gm, alice):
    await gm("/settings set pause_on_encounter:false")
    card = (await alice("/turn next")).card
    await gm("/turn encounter")
    await gm(OGRE)
    await gm("/turn encounter", dice=AN_ENCOUNTER[1:])
    assert "70 feet away" in (await gm.press("GM view", card)).private
    await gm("/timer add name:Flood turns:9 hidden:true")
    await alice("/turn rest")
    assert "Undone: the rest" in (await gm("/turn undo")).card.text
    for undone in ("Flood is not planned", "the encounter", "Ogre is not", "the encounter"):
        assert f"Undone: {undone}" in (await gm("/turn undo")).private
    assert "Undone · An encounter" in (await gm("/gm secrets")).private
    assert "Undone: turn 1" in (await gm("/turn undo")).card.text


async def test_undoing_an_unannounced_encounter_takes_one_press_and_no_turn(gm, alice):
    await gm("/settings set pause_on_encounter:false")
    await alice("/turn next")
    earlier = (await gm.press("GM view")).whisper
    await gm("/turn encounter")
    assert "undid nothing" in (await gm.press("Undo", earlier)).private
    view = (await gm.press("GM view")).whisper
    assert "Undo takes back the encounter" in view.text
    assert "Undone: the encounter" in (await gm.press("Undo", view)).private
    assert "undid nothing" in (await gm.press_again("Undo", view)).private


async def test_another_gm_learns_nothing_of_an_unannounced_encounter(gm, alice):
    await gm("/settings set pause_on_encounter:false")
    await alice("/turn next")
    await gm("/turn encounter")
    await gm("/gm release")
    await alice("/gm claim")
    assert "Undo takes back turn 1" in (await alice.press("GM view")).private
    assert "Undone: turn 1" in (await alice("/turn undo")).card.text


async def test_an_encounter_on_demand_passes_no_turn(gm, alice):
    await alice(TRAP, dice=[57])
    seen = await gm("/turn encounter", dice=AN_ENCOUNTER[1:])
    assert seen[0].only_for == gm.id and "70 feet away" in seen.dm.text
    assert seen.card.text.startswith("Turn 1") and "feet" not in seen.card.text
    assert "Waiting for the GM" in (await alice.press("Continue")).private
    assert "Waiting" not in (await gm("/turn undo")).card.text


WAYS = ["/turn next", "/turn rest", "/turn encounter", "/turn camp", f"{TRAP} rolled:5"]


@pytest.mark.parametrize("way", WAYS)
async def test_the_wandering_table_is_in_the_one_dm_however_the_turn_passed(gm, alice, way):
    await gm("/table add name:Crypt", file=("t.txt", b"1. Ghoul\n2. Wight\n"))
    await gm("/table wandering table:Crypt")
    await gm("/settings set wandering_every:1 wandering_chance:6")
    seen = await gm(way)
    assert "Wight" in seen.dm.text and "feet away" in seen.dm.text
    assert "Wight" not in seen.card.text + (await alice("/log show")).private


async def test_with_no_gm_the_table_is_told_what_has_come(alice):
    await alice("/table add name:Crypt", file=("t.txt", b"1. Ghoul\n2. Wight\n"))
    await alice("/table wandering table:Crypt")
    assert "Wight" in (await meet(alice)).card.text
    assert "Wight" in (await alice("/turn encounter")).card.text


async def test_monsters_are_not_surprised_by_a_party_with_a_light(gm, alice):
    both_surprised = [3, 4, 1, 1, 3, 3]
    assert "both sides" in (await gm("/turn encounter", dice=both_surprised)).dm.text
    await alice("/light add kind:torch")
    assert "the party is" in (await gm("/turn next turns:2", dice=[1, *both_surprised])).dm.text


async def test_an_undone_encounter_is_marked_so(gm, alice):
    await meet(alice)
    await gm("/turn undo")
    await alice("/turn next", dice=AN_ENCOUNTER)
    secrets = (await gm("/gm secrets")).private
    assert (secrets.count("encounter on turn 2"), secrets.count("Undone · An enc")) == (2, 1)


async def test_undo_in_the_gm_view_goes_back_step_by_step_and_once_a_press(gm, alice):
    await gm("/turn next")
    await gm("/turn next")
    view = (await gm.press("GM view")).whisper
    assert "Undo takes back turn 2." in view.text
    assert "Undone: turn 2" in (await gm.press("Undo")).card.text
    assert "undid nothing" in (await gm.press_again("Undo", view)).private
    assert "Undone: turn 1" in (await gm.press("Undo")).card.text


@pytest.mark.parametrize("secret", ["attempt", "ended attempt", "encounter"])
async def test_the_gm_view_says_when_an_earlier_gm_holds_the_secret(gm, alice, bob, secret):
    if secret == "encounter":
        card = (await meet(alice)).card
    else:
        card = (await alice(TRAP, dice=[57 if secret == "attempt" else 7])).card
    await gm("/gm release")
    await bob("/gm claim")
    text = (await bob.press("GM view", card)).private
    assert "An earlier GM holds" in text and "No encounter" not in text and "🎲" not in text


async def test_a_hidden_event_stops_the_clock_like_an_encounter(gm, alice):
    assert "in 3 turns, on turn 3" in (await gm(OGRE)).private
    await alice("/thief secret skill:Remove Traps level:4", dice=[99])
    assert "Ogre · in 2 turns, on turn 3" in (await gm.press("GM view")).private
    seen = await gm("/turn next turns:9")
    assert "stopped after 2 of 9" in seen.card.text and "Waiting for the GM" in seen.card.text
    assert "Ogre · A hidden event on turn 3" in seen.dm.text and "Fight" in seen.dm.labels
    await gm("/turn undo")
    assert "Ogre" in (await gm("/turn camp checks:0")).dm.text


async def test_hidden_events_are_undone_in_private_and_in_their_place(gm, alice):
    await gm(OGRE)
    await alice("/turn next")
    assert list(await gm.suggestions("timer remove", "timer")) == ["Ogre ⟨hidden, in 2 turns⟩"]
    assert "removed" in (await gm("/timer remove timer:ogre")).private
    assert "Ogre is back" in (await gm.press("Undo")).private
    assert "Undone: turn 1" in (await gm("/turn undo")).card.text
    assert "Ogre is not planned" in (await gm("/turn undo")).private
    assert "nothing to undo" in (await gm("/turn undo")).private
    assert not (await gm("/turn next turns:5")).dms


async def test_a_hidden_event_passes_to_another_gm_only_by_transfer(gm, alice, bob):
    await gm(OGRE)
    await gm("/gm release")
    await bob("/gm claim")
    seen = await bob("/turn next turns:5")
    assert "5 turns pass" in seen.card.text and not seen.dms
    await bob("/gm transfer player:GM")
    await gm("/gm transfer player:Alice")
    assert "Ogre" in (await bob("/turn next")).dm.text


async def test_another_gms_undo_keeps_a_hidden_event(gm, alice):
    await alice("/turn next")
    await gm(OGRE)
    await gm("/gm release")
    assert "Undone: turn 1" in (await alice("/turn undo")).card.text
    assert "Ogre · in 3 turns" in (await gm("/gm secrets")).private


@pytest.mark.parametrize("transferred", [False, True])
async def test_a_gms_deletion_removes_all_that_they_typed(game, gm, alice, transferred):
    await alice("/character add sheet:Wren, thief 3")
    await gm("/table add name:Crypt", file=("t.txt", b"1. xyzzy\n2. xyzzy\n"))
    await gm("/table wandering table:Crypt")
    for turns in (1, 9):
        await gm("/timer add name:xyzzy hidden:true", turns=str(turns))
    await gm("/thief secret skill:Open Locks character:Wren label:xyzzy", dice=[70])
    await gm("/turn encounter")
    assert "xyzzy" in (await gm("/privacy export")).whisper.files[0][1].decode()
    if transferred:
        await gm("/gm transfer player:Bob")
    await gm("/privacy delete")
    await gm.press("Delete")
    stored = str(await game.rows())
    assert "xyzzy" not in stored and str(gm.id) not in stored


async def test_gm_secrets_answers_an_encounter_and_opens_a_private_check(gm, alice):
    gm.close_dms()
    await alice("/roll pilot 1 private")
    await meet(alice)
    page = (await gm("/gm secrets")).whisper
    assert page.labels[:2] == ["Let them continue", "Fight"]
    assert "Pilot" in (await gm.press("Alice · Pilot", page)).private
