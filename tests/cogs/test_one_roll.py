"""Every kind of roll is published, repeated and amended one way, and knows who made it."""

import pytest

ORLA = "/character add sheet:Orla 7A8696 Pilot-2, Stealth-1, Recon-1, Xenology-2, Blade 2D"
KESH = "/character add sheet:Kesh 777977 Recon-1"
HALE = "/character add sheet:Hale, fighter 1, STR 13, HP 6, AC 5, sword 1d8"
THUG = "/character add npc:true sheet:Thug 777777 Recon-1, Melee-1, Club 2D"


def with_buttons(game, label):
    """The public cards that still have a button."""
    every = game.server.screen.seen_by(game.alice.id)
    return [x for x in every if x.only_for is None and x.button(label)]


async def amend(seat, on=None, **boxes):
    await seat.press("Amend", on)
    return await seat.fill(**boxes)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("/check skill:Pilot", "DEX +1 · Pilot +2\nTotal 11"),
        ("/check skill:Pilot +1", "Pilot +2 · modifier +1\nTotal 12"),
        ("/check skill:Pilot 1", "DEX +1 · Pilot +1\nTotal 10"),
        ("/check skill:Pilot-1", "DEX +1 · Pilot +1\nTotal 10"),
        ("/check skill:pilot int 10+ # docking", "docking · Difficult 10+"),
        ("/roll xenology", "Science (xenology) · Average 8+"),
        ("/roll xenology", "EDU +1 · Science +2"),
    ],
)
async def test_a_skills_words(alice, typed, shown):
    await alice(ORLA)
    assert shown in (await alice(typed)).card.text


@pytest.mark.parametrize("command", ["/check", "/chain roll", "/opposed npc"])
async def test_secrecy_in_a_skill_is_kept(gm, alice, command):
    assert not (await alice(f"{command} skill:Pilot 1 private")).publics


async def test_secrecy_that_cannot_be_kept_is_refused(gm, alice):
    await alice("/chain start name:Jump")
    for typed in ("/opposed player player:Bob", "/chain roll chain:Jump", "/chain roll"):
        assert "can't be blind" in (await alice(f"{typed} skill:Pilot 1 blind")).private


async def test_an_amended_skill_brings_its_characteristic_unless_one_was_named(alice):
    await alice(ORLA)
    for typed, shown in (("stealth", "INT +0"), ("stealth dex", "DEX +1"), ("stealth none", "4")):
        await alice(f"/roll {typed}")
        text = (await amend(alice, skill="Recon")).card.text
        assert f"{shown} · Recon +1" in text.replace("4\nRecon", "4 · Recon")


async def test_a_challenge_keeps_the_other_sides_character_and_terms(alice, bob):
    for seat, line in ((alice, ORLA), (bob, KESH), (bob, "/character add sheet:Wren, thief 3")):
        await seat(line)
    text = (await alice("/roll stealth vs kesh: recon +2 boon")).card.text
    assert "A challenge to Kesh" in text and "Kesh · Recon +2 boon" in text
    await bob.press("Answer")
    text = (await bob.fill(dice=[3, 3, 1, 5, 4])).card.text
    assert "Kesh wins" in text and "INT +1 · Recon +1 · modifier +2\nTotal 13" in text


async def test_an_amendment_through_try_again_leaves_one_current_card(game, alice):
    old = (await alice("/check", [3, 3])).card
    await amend(alice, modifier="+2 cover")
    await alice.press("Try again")
    seen = await alice.fill(modifier="+2")
    assert "Success" in seen.card.text and not with_buttons(game, "Push")
    assert "newer card" in next(x.text for x in seen if x.id == old.id)


async def test_a_call_has_one_card_and_names_whoever_answered(game, gm, bob):
    await bob(KESH)
    await bob("/character add sheet:Wren, thief 3")
    await gm("/ask skill:Recon player:Bob")
    await bob.press("Roll")
    assert "The GM asks Kesh" in (await bob.press("Kesh")).card.text
    await gm("/ask skill:Recon")
    await bob.press("Roll")
    await bob.press("Kesh")
    await gm.press("GM view")
    await amend(gm, modifier="+1")
    assert len(with_buttons(game, "Roll")) == 1
    await gm.press("Close")
    assert not with_buttons(game, "Roll")


async def test_a_call_is_no_note(gm):
    await gm("/log note text:The guard wore blue")
    await gm("/ask skill:Recon")
    assert "The guard wore blue" in (await gm("/party show")).private


async def test_a_link_after_a_fight_asks_which_chain(gm, alice):
    await alice(ORLA)
    await alice("/roll pilot chain")
    await gm("/fight foes:thug")
    await gm.press("End fight")
    assert "a fight since" in (await alice("/roll astrogation chain")).private
    assert "Link 1" in (await alice.press("Start a new chain")).card.text
    assert "Link 2" in (await alice("/roll pilot chain")).card.text
    assert "Link 1" in (await alice("/roll stealth new chain")).card.text


@pytest.mark.parametrize(
    ("tenth", "asks"), [("d6", True), ("d6 blind", True), ("d6 private", False)]
)
async def test_so_does_one_after_ten_rolls_that_the_caller_may_know_of(gm, alice, tenth, asks):
    await alice("/roll +1 chain")
    for _ in range(8):
        await gm("/roll d6")
    await gm("/roll +1 blind")
    await amend(gm, modifier="+2")
    await gm(f"/roll {tenth}")
    assert ("10 other rolls" in (await alice("/roll +1 chain"))[0].text) is asks


async def test_the_fallen_cannot_attack_and_their_other_rolls_say_so(gm, alice, bob):
    await alice(ORLA)
    attack = (await alice("/roll blade melee")).card
    await alice("/character hurt points:18")
    for typed in ("/roll recon", "/check", "/roll recon chain", "/roll 2d6", "/roll listen"):
        assert "unconscious" in (await alice(typed))[0].text, typed
    assert "is unconscious, and cannot attack" in (await alice("/roll blade melee")).private
    assert "cannot attack" in (await alice.press("Again", attack)).private
    await bob(HALE)
    await bob("/character hurt points:6")
    assert "Hale is dead, and cannot attack" in (await bob("/roll sword")).private
    assert "Hale (dead)" in (await bob("/roll save poison")).card.text


async def test_whoever_falls_in_a_tied_round_still_attacks_in_it(gm, bob):
    await bob(HALE)
    await gm("/fight foes:rat x2, AC 9, HD 1, hp 1", [3, 3])
    await bob("/character hurt points:6")
    await gm("/character hurt points:1 character:rat 1")
    assert (await bob("/roll sword")).publics and (await gm("/roll rat 1: attack public")).publics
    group = (await gm("/roll rat x2: attack public")).card
    await gm.press("Next round", dice=[2, 2])
    assert "cannot attack" in (await bob("/roll sword")).private
    assert "cannot attack" in (await gm("/roll rat 1: attack")).private
    text = (await gm.press("Again", group)).card.text
    assert "Rat 2 · Hits" in text and "Rat 1 is down" in text


async def test_the_card_says_why_end_took_the_damage(alice):
    await alice(ORLA)
    assert "END first" in (await alice("/character hurt points:4 characteristic:DEX")).card.text
    assert "END first" not in (await alice("/character hurt points:1")).card.text


async def test_a_foe_is_known_by_its_id_and_named_wherever_a_character_is(gm, alice):
    await alice(ORLA)
    await gm(THUG)
    await gm("/fight foes:thug x2")
    await gm("/roll thug 1: recon # Thug 2", [6, 6])
    assert "no check here for Thug 2" in (await gm("/roll thug 2: 1d6+effect")).private
    await gm("/character hurt points:12 character:thug 2")
    for command in ("/check", "/chain roll", "/opposed npc", "/odds check"):
        seen = await gm(f"{command} character:thug 2 characteristic:STR")
        assert "Thug 2" in seen[0].text and "STR −2" in seen[0].text, command
    assert "With Effect +5" in (await gm("/roll thug 1: 1d6+effect")).card.text
    assert "STR 2/7" in (await gm("/character show character:Thug 2")).private
    assert "I found no" in (await alice("/character show character:Thug 2")).private
    await alice("/roll stealth")
    await gm.press("More")
    await gm.press("Oppose")
    await gm.press("Thug 2")
    assert "STR −2" in (await gm.fill(characteristic="STR")).card.text


@pytest.mark.parametrize(
    ("line", "dice", "before", "after"),
    [
        ("sword", [10, 4], "AC 8 [11] · 5 damage", "AC 6 [13] · 5 damage"),
        ("save poison", [10], "Fails the save", "Saves"),
        ("str", [14], "Fails", "Succeeds"),
        ("morale 7", [4, 4], "Breaks", "Holds"),
        ("loyalty 7", [4, 4], "Breaks", "Holds"),
        ("reaction", [6, 5], "Indifferent", "Friendly"),
    ],
)
async def test_each_old_school_roll_has_amend_and_again(gm, alice, bob, line, dice, before, after):
    await bob(HALE)
    card = (await bob(f"/roll {line} # mine", dice)).card
    assert before in card.text and card.labels == ["Again", "Amend"]
    assert "Only Hale or the GM" in (await alice.press("Amend")).private
    assert "boons and banes" in (await amend(bob, modifier="boon")).private
    text = (await amend(bob, card, modifier="+2")).card.text
    assert after in text and "amended: modifier +0 → +2" in text
    text = (await bob.press("Again", dice=dice)).card.text
    assert after in text and "mine" in text and "amended" not in text


async def test_a_partys_save_is_amended_by_member_and_repeated_with_the_party_as_it_is(
    gm, alice, bob
):
    await bob(HALE)
    assert "0 of 1 save" in (await gm("/roll party: save poison # gas", [10])).card.text
    assert "1 of 1 save" in (await amend(gm, modifier="+2")).card.text
    await alice("/character add sheet:Wren, thief 3")
    assert "2 of 2 save" in (await gm.press("Again", dice=[10, 13])).card.text


async def test_a_foe_that_has_left_the_fight_does_not_attack_again(gm, alice):
    await alice(ORLA)
    await gm(THUG)
    fight = (await gm("/fight foes:thug x2")).card
    attack = (await gm("/roll thug 1: club blind")).card
    await gm.press("GM view", fight)
    await gm.press("End fight")
    assert "no longer in the fight" in (await gm.press_again("Again", attack)).private
