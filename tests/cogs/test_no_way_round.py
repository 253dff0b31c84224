"""Nobody slips round the referee's clock, and what it has told the table stays told."""

import pytest

WREN = "/character add sheet:Wren, thief 3"


@pytest.mark.parametrize("first", ["/roll search", "/roll search private"])
async def test_a_character_has_one_search_in_each_of_the_gms_turns(gm, alice, bob, first):
    await gm("/settings set clock:gm")
    await alice(WREN)
    assert (await alice(first)).dms
    for again in ("/roll search", "/roll search private"):
        assert "Wren has searched this turn already" in (await alice(again)).private
    assert (await bob("/roll search")).dms
    await gm("/turn next")
    assert "asks to search" in (await alice("/roll search")).card.text


@pytest.mark.parametrize("command", ["/thief secret", "/thief roll"])
async def test_an_attempt_in_minutes_is_held_while_play_waits(gm, alice, command):
    await alice(WREN)
    await gm("/turn encounter")
    held = await alice(f"{command} skill:Open Locks unit:minutes", dice=[4])
    assert "Waiting for the GM" in held.card.text
    assert "Waiting for the GM" in (await alice.press("Continue")).private
    await gm.press("Let them continue")
    assert "Success" in (await alice.press("Continue")).card.text


async def test_an_encounter_holds_an_attempt_in_minutes_that_is_under_way(gm, alice):
    await alice(WREN)
    card = (await alice("/thief secret skill:Open Locks unit:minutes", dice=[70])).card
    await gm("/turn encounter")
    assert "Waiting for the GM" in (await alice.press_again("Continue", card)).private


async def test_a_timer_is_removed_by_whoever_added_it_or_the_gm(gm, alice, bob):
    await gm("/timer add name:Poison turns:3")
    for name in ("Bless", "Shield"):
        await alice(f"/timer add name:{name} turns:3")
    assert "or the GM can end that timer" in (await alice("/timer remove timer:Poison")).private
    assert "Only Alice or the GM" in (await bob("/timer remove timer:Bless")).private
    assert "is ended" in (await alice("/timer remove timer:Bless")).card.text
    assert "is ended" in (await gm("/timer remove timer:Shield")).card.text


@pytest.mark.parametrize("label", ["Next turn", "Rest", "Narrate"])
async def test_an_earlier_dm_does_not_pass_an_unanswered_encounter(gm, alice, label):
    await gm("/settings set clock:gm")
    earlier = (await alice("/turn rest")).dm
    await gm("/turn encounter")
    assert "waiting on an encounter" in (await gm.press_again(label, earlier)).private
    assert "Turn 0" in (await alice("/turn show")).card.text


@pytest.mark.parametrize("label", ["Fight", "Back to sleep"])
async def test_an_answer_to_one_encounter_does_not_answer_a_later(gm, alice, label):
    earlier = (await gm("/turn camp", dice=[3, 1])).dm
    await gm("/turn encounter")
    assert "waiting on an encounter" in (await gm.press_again(label, earlier)).private
    assert "The camp is interrupted · 7 h 30 min left" in (await alice("/party show")).private


@pytest.mark.parametrize("label", ["Light a torch", "Stop"])
async def test_a_button_that_passes_no_time_leaves_the_news(game, gm, alice, label):
    await alice(WREN)
    await alice("/light add kind:torch turns:3")
    await alice("/timer add name:Bless turns:2")
    await alice("/roll open locks", dice=[90])
    assert "Bless ends" in (await alice.press("Continue")).card.text
    await alice.press(label)
    assert any("Bless ends" in x.text for x in game.server.screen.seen_by(alice.id))


async def test_a_co_gms_character_stays_in_the_party(gm, alice, bob):
    await alice("/character add sheet:Orla 7A8696 Recon-1")
    await bob("/character add sheet:Kesh 777977 Recon-1")
    await gm("/gm add player:Alice")
    await alice("/character add sheet:Guard 777777 Recon-1")
    for seat in (gm, alice):
        text = (await seat("/roll party: recon")).card.text
        assert ("Orla" in text, "Kesh" in text, "Guard" in text) == (True, True, False)
        assert "Orla" in (await seat.press("Again")).card.text
        assert "Orla" in (await seat("/roll orla: recon")).card.text
        assert "Orla" in (await seat("/check skill:Recon character:Orla")).card.text
