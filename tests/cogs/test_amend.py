import pytest

ORLA = "/character add sheet:Orla 7A8696 Recon-1, Pilot-2, Athletics (strength)-2"


async def amend(seat, label="Amend", dice=(), **boxes):
    await seat.press(label)
    return await seat.fill(dice=dice, **boxes)


async def test_the_dice_and_the_time_stay_and_the_log_keeps_both(game, alice):
    await alice(ORLA)
    first = (await alice("/check skill:Recon timeframe:1d6 hours", dice=[5, 4, 3])).card
    await game.restart()
    seen = await amend(alice, skill="pilot", characteristic="DEX", modifier="-1", difficulty="Diff")
    assert seen.card.text == (
        "Orla · Pilot · Difficult 10+\nAverage Success · Effect +1\n🎲 5 + 4\n"
        "DEX +1 · Pilot +2 · modifier −1\nTotal 11 against 10+ · chance was 41.7%\nTakes 3 hours\n"
        "✏️ amended: skill +1 → +2, characteristic +0 → +1, modifier +0 → −1, target 8+ → 10+"
    )
    assert game.dice.rolled == 3
    log = (await alice("/log show")).private
    assert "Effect +2" in log and "Effect +1" in log
    assert "Effect +1" in (await alice("/roll 1d6+effect")).card.text
    assert "out of date" in (await alice.press_again("Amend", first)).private


async def test_the_latest_card_is_amended_in_place_and_an_older_one_afresh(alice, bob):
    first = (await alice("/check")).card
    assert (await amend(alice, modifier="+1")).card.id == first.id
    await bob("/roll 1d6")
    assert (await amend(alice, modifier="+2")).card.is_new


async def test_a_boon_rolls_a_third_die_which_is_set_aside_and_returns(game, alice):
    await alice("/check modifier:3", dice=[3, 2])
    assert "3 + 6 (boon: dropped 2)" in (await amend(alice, boons="Boon", dice=[6])).card.text
    card = (await amend(alice, boons="No boon")).card
    assert "🎲 3 + 2\n" in card.text and "amended: boon added, boon removed" in card.text
    assert "3 + 2 (bane: dropped 6)" in (await amend(alice, boons="Bane")).card.text
    assert game.dice.rolled == 3


async def test_a_players_new_die_obeys_retries(gm, alice):
    await gm("/settings set retries:off")
    await alice("/check")
    assert "retries setting" in (await amend(alice, boons="Boon", modifier="+1")).private
    assert "modifier +1" in (await amend(alice, "Try again", boons="No boon")).card.text
    assert "boon added" in (await amend(gm, boons="Boon", dice=[6])).card.text


async def test_a_target_with_no_name_is_kept(alice):
    await alice("/roll pilot 2 9+")
    card = (await amend(alice, modifier="+1")).card
    assert "Total 11 against 9+" in card.text and "target" not in card.text


async def test_a_retry_keeps_its_penalty_and_a_push_takes_the_amended_terms(alice):
    await alice("/check", dice=[1, 1])
    await alice.press("More")
    await alice.press("Retry", dice=[1, 1])
    await alice.press("More")
    assert "modifier +1 · retry −3" in (await amend(alice, modifier="+1")).card.text
    card = (await alice.press("Push")).card
    assert "modifier +1\nTotal 9" in card.text and "amended" not in card.text


async def test_an_automatic_success_that_becomes_doubtful_is_rolled(gm, alice):
    await gm("/settings set auto_success:true")
    await alice("/check difficulty:Routine")
    assert "Automatic success" in (await amend(alice, boons="Boon")).card.text
    card = (await amend(alice, difficulty="Average 8", dice=[1, 2, 3])).card
    assert "2 + 3 (boon: dropped 1)" in card.text


async def test_another_characteristic_picks_another_athletics(alice):
    await alice(ORLA)
    await alice("/check skill:Athletics characteristic:STR")
    card = (await amend(alice, characteristic="DEX")).card
    assert "Athletics (dexterity)" in card.text and "DEX +1 · Athletics +0" in card.text


async def test_with_no_sheet_the_form_holds_the_typed_numbers(alice):
    await alice("/check skill:Pilot 2 characteristic:DEX 9")
    assert "as it was" in (await amend(alice)).private
    assert "Give its level" in (await amend(alice, "Try again", skill="Recon")).private
    await alice.press("Try again")
    assert [alice.form[x]["value"] for x in ("skill", "characteristic")] == ["Recon", "DEX +1"]
    assert "DEX +1 · Pilot +3" in (await alice.fill(skill="3")).card.text


async def test_who_may_amend(gm, alice, bob):
    await alice(ORLA)
    await alice("/check")
    assert "Only Orla or the GM" in (await bob.press("Amend")).private
    assert "Pilot +2" in (await amend(gm, skill="Pilot")).card.text
    await gm("/check character:Orla")
    assert "Only the GM can amend" in (await alice.press("Amend")).private


async def test_the_gm_amends_a_private_check_from_their_dm(gm, alice):
    await alice(ORLA)
    seen = await alice("/check visibility:private")
    await gm.press("Amend", seen.dm)
    seen = await gm.fill(skill="Pilot")
    assert {x.only_for for x in seen if "Pilot +2" in x.text} == {gm.id, alice.id}


async def test_outside_a_server(alice):
    await alice.in_dms()("/check")
    assert "can't read" in (await amend(alice, modifier="x"))[0].text
    assert "modifier +1" in (await amend(alice, "Try again", modifier="1"))[-1].text


async def test_later_links_are_worked_out_again_with_their_own_dice(game, gm, alice, bob):
    await alice("/chain roll", dice=[3, 4])
    await bob("/chain assist", dice=[5, 4])
    await bob("/chain roll hinder:true", dice=[4, 4])
    card = (await alice("/chain roll", dice=[4, 4])).card
    assert "2 · Bob · Effect +2\n3 · Alice · Effect +1" in card.text
    more = (await alice.press("More")).whisper
    assert more.labels == ["Amend 1 · Alice", "Amend 3 · Alice", "End chain"]
    card = (await amend(alice, "Amend 1", modifier="+7")).card
    assert card.text.endswith(
        "1 · Alice · Effect +6 · amended\nHelp · Bob · Effect +1\n2 · Bob · Effect −1\n"
        "3 · Alice · Effect −1\nNext link takes −1"
    )
    assert game.dice.rolled == 8
    assert "Effect −1" in (await bob("/roll 1d6+effect")).card.text
    await alice("/chain undo")
    await alice("/chain roll")
    assert "undone" in (await alice.press_again("Amend 3", more)).private


@pytest.mark.parametrize("chain", ["", "chain:Jump"])
async def test_a_called_check_is_the_gms_to_amend(gm, alice, chain):
    await alice(ORLA)
    await gm("/chain start name:Jump")
    call = (await gm(f"/ask skill:Recon modifier:-1 {chain}")).card
    await alice.press("Roll")
    assert (await alice.press("More")).whisper.labels == ["End chain"]
    view = (await gm.press("GM view")).whisper
    assert "Only the GM" in (await alice.press_id(view.button("Amend"), call)).private
    card = (await amend(gm, characteristic="DEX")).card
    assert "DEX +1 · Recon +1 · situation −1" in card.text
    assert "amended" in (await gm.press("Close")).card.text


async def test_each_amends_their_own_side_and_the_target_is_the_challengers(gm, alice, bob):
    await alice("/opposed player player:Bob modifier:1")
    await bob.press("Answer")
    await bob.fill()
    await bob.press("Amend")
    assert "difficulty" not in bob.form
    assert "Bob wins · margin 1" in (await bob.fill(modifier="+2")).card.text
    assert (await amend(alice, difficulty="Difficult")).card.text.count("against 10+") == 2
    assert (await gm.press("Amend")).whisper.labels == ["Amend Alice", "Amend Bob"]
    card = (await alice.press("Again")).card
    assert "Bob wins · margin 1" in card.text and "amended" not in card.text
    assert "out of date" in (await gm.press("Amend Bob")).private


async def test_amending_the_opponent_of_a_negative_chain_changes_what_it_passes_on(alice):
    assert "Alice wins" in (await alice("/opposed npc method:negative-chain")).card.text
    await alice.press("Amend")
    card = (await amend(alice, "Amend NPC", modifier="+6")).card
    assert "negative chain −2" in card.text and "NPC wins · margin 2" in card.text


@pytest.mark.parametrize("visibility", ["public", "blind"])
@pytest.mark.parametrize("line", ["orla: recon", "orla: recon vs +1", "party: recon"])
async def test_a_second_amendment_does_not_displace_a_later_effect(gm, alice, line, visibility):
    await alice("/character add sheet:Orla 777777 Recon-1")
    await gm(f"/roll {line} {visibility}")
    await alice("/chain roll", dice=[6, 5])
    for modifier in ("+4", "+5"):
        if visibility == "blind":
            await gm.press("GM view")
        await gm.press("Amend")
        if "vs" in line and visibility == "public":
            await gm.press("Amend Orla")
        await gm.fill(modifier=modifier)
        assert "With Effect +3" in (await alice("/roll 1d6+effect")).card.text


async def test_an_amended_answer_does_not_displace_a_later_effect(gm, alice, bob):
    await alice("/character add sheet:Orla 777777 Recon-1")
    await bob("/character add sheet:Ibo 777777 Recon-1")
    await gm("/ask skill:Recon")
    await alice.press("Roll")
    await alice("/check", dice=[6, 5])
    await bob.press("Roll")
    for name in ("Orla", "Ibo"):
        await gm.press("GM view")
        await gm.press(f"Amend {name}")
        await gm.fill(modifier="+4")
    assert "With Effect +3" in (await alice("/roll 1d6+effect")).card.text
    assert "With Effect +5" in (await bob("/roll 1d6+effect")).card.text


@pytest.mark.parametrize("has_rolled_since", [False, True])
@pytest.mark.parametrize("button", ["Chain", "Oppose"])
async def test_a_chained_or_opposed_check_keeps_its_place_among_the_effects(
    gm, alice, bob, button, has_rolled_since
):
    card = (await alice("/check")).card
    if has_rolled_since:
        await alice("/check", dice=[6, 5])
    card = (await alice.press("More", card)).card
    if button == "Chain":
        card = (await alice.press("More", (await alice.press("Chain", card)).card)).whisper
    else:
        await bob.press("Oppose", card)
        card = (await bob.fill()).card
    await alice.press("Amend", card)
    await alice.fill(modifier="+1")
    effect = "+3" if has_rolled_since else "+1"
    assert f"With Effect {effect}" in (await alice("/roll 1d6+effect")).card.text
