"""An attack is one line, and the GM presses nothing for it."""

import pytest

from bot.store.user_data import erase_user
from tests.cogs.helpers import said

WREN = "Wren, thief 3, HP 9, AC 7, DEX 16, short bow 1d6, dagger 1d4"
HALE = "Hale, fighter 1, HP 14, AC 4, STR 13, sword 1d8"
GOBLINS = "goblin x3, AC 6, HD 1-1, hp 4, ML 7, spear 1d6"


@pytest.fixture
async def party(gm, alice, bob):
    await alice(f"/character add sheet:{WREN}")
    await bob(f"/character add sheet:{HALE}")


@pytest.fixture
async def fight(party, gm):
    return (await gm(f"/fight foes:{GOBLINS}", [5, 2])).card


async def test_a_named_target_is_hit_or_missed_on_one_card(fight, bob):
    assert "Miss · Goblin 2" in (await bob("/roll sword at goblin 2", [11, 8])).card.text
    seen = await bob("/roll sword at Goblin 2", [12, 3])
    assert "Hits Goblin 2 · down" in seen.card.text and not seen.dms
    assert any(x.id == fight.id and "2 (down)" in x.text for x in seen)
    assert "down already" in (await bob("/roll sword at goblin 2")).private
    assert "at the rope" in (await bob("/roll sword at the rope")).card.text


async def test_a_target_without_its_at_is_offered_as_the_target(fight, bob):
    await bob("/roll attack goblin 2")
    assert "Hits Goblin 2 · down" in said(await bob.press("attack at goblin 2", dice=[12, 3]))


async def test_the_roller_picks_a_target_in_one_press(fight, alice, bob):
    card = (await bob("/roll sword at goblin", [12, 1])).card
    assert "Only Hale or the GM" in (await alice.press("Goblin 3")).private
    assert "Hits Goblin 3 · hurt" in said(await bob.press("Goblin 3"))
    assert "has its target" in (await bob.press_again("Goblin 1", card)).private
    assert "Hits Goblin 3 · down" in said(await bob("/roll sword at goblin 3", [12, 1]))
    offered = await bob.suggestions("roll", "expression", "sword at gob")
    assert [*offered.values()][1:3] == ["sword at goblin 1", "sword at goblin 2"]


async def test_amend_and_again_keep_the_target(fight, bob):
    await bob("/roll sword at goblin 1", [11, 1])
    await bob.press("Amend")
    assert "Hits Goblin 1 · hurt" in said(await bob.fill(modifier="+1"))
    assert "Hits Goblin 1 · down" in said(await bob.press("Again", dice=[11, 1]))


@pytest.mark.parametrize("line", ["sword at wren", "sword at goblin 1 private"])
async def test_an_attack_on_the_party_or_in_secret_waits_for_the_gm(fight, gm, bob, line):
    assert "hurt" not in str(await bob(f"/roll {line}", [18, 1]))
    assert "hurt" in said(await gm.press("Apply"))


async def test_the_foes_attack_once_and_show_no_number(fight, gm, alice):
    assert "Only the GM" in (await alice.press("Attack", fight)).private
    await gm.press("Attack", fight)
    seen = await gm.fill(targets="Hale, Wren", dice=[15, 2, 11, 6, 15, 3])
    assert seen.card.text.endswith(
        "2 of 3 attacks hit\nGoblin 1 hits Hale for 2\nGoblin 2 misses Wren\n"
        "Goblin 3 hits Hale for 3 · hurt"
    )
    assert "THAC0 19" in seen.whisper.text
    assert "THAC0" not in (await alice("/log show")).private
    assert "attack left" in (await gm.press_again("Attack", fight)).private
    await gm.press("Next round", dice=[5, 2])
    assert "already ended" in (await gm.press_again("Attack", fight)).private
    for answers in ({"targets": "Wren"}, {}):
        await gm.press("Attack")
        assert (await gm.fill(**answers)).card.text.count("misses Wren") == 3
        await gm.press("Next round", dice=[5, 2])


async def test_a_monster_makes_its_whole_routine(alice, gm):
    await alice(f"/character add sheet:{HALE}")
    await gm("/fight foes:bear, AC 6, HD 4, hp 20, Att 2 × claw (1d3), 1 × bite (1d6)")
    await gm.press("Attack")
    assert "of 3 attacks" in (await gm.fill()).card.text


async def test_a_foes_save_shows_its_outcome_alone_unless_it_is_public(fight, gm):
    assert (await gm("/roll goblin 1: save spells", [18])).card.text.endswith("spells\nSaves")
    assert "needs 18+" in (await gm("/roll goblin 1: save spells public")).card.text
    assert "THAC0" in (await gm("/roll goblin 1: spear at hale public")).card.text
    assert "Goblin · Morale" in (await gm("/roll morale")).private


async def test_the_dead_are_dead_and_take_what_the_gm_is_told(fight, gm):
    await gm("/character hurt points:8 character:Wren")
    seen = await gm("/roll goblin 1: spear at wren", [19, 6])
    assert all("Wren for 6 · dead" in x.text for x in (seen.card, seen.whisper))
    assert "Wren · dead" in (await gm("/fight")).card.text


async def test_plain_dice_are_applied_and_heal_once(fight, gm, alice, bob):
    missile = (await alice("/roll 1d6+1 at goblin 2", [2])).card
    assert "Only the GM" in (await bob.press("Apply", missile)).private
    assert "Takes 3 damage · hurt" in (await alice.press("Apply", missile)).card.text
    assert "has been applied" in (await gm.press_again("Apply", missile)).private
    await bob("/character hurt points:9")
    potion = (await alice("/roll potion 1d6+1 on hale", [4])).card
    assert "Only the player of Hale" in (await alice.press("Heal", potion)).private
    assert "HP 10/14" in (await bob.press("Heal", potion)).card.text
    assert (await alice("/roll 1d6 on the house")).card.labels == ["Roll again"]


async def test_dice_lose_each_offer_that_is_taken(fight, alice):
    card = (await alice("/roll fireball 1d6 at goblin 1, goblin 2", [4])).card
    for label, left in (("Apply · Goblin 1", ["Apply · Goblin 2"]), ("Apply · Goblin 2", [])):
        (edited,) = (x for x in await alice.press(label, card) if x.id == card.id)
        assert edited.labels == [*left, "Roll again"] and edited.text == card.text


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("1d6 at goblin 1 # magic missile", ["Apply"]),
        ("1d6 on hale # potion", ["Heal"]),
        ("fireball 3d6 on goblin 1", ["Apply", "Heal"]),
        ("1d6 at healer", ["Apply"]),
        ("2d6 falling damage on hale", ["Apply"]),
        ("cure light wounds 1d6+1 at hale", ["Heal"]),
    ],
)
async def test_dice_offer_what_their_words_mean(fight, gm, alice, line, offered):
    await gm("/fight foes:Healer: AC 9, HD 1")
    assert (await alice(f"/roll {line}")).card.labels == [*offered, "Roll again"]


@pytest.mark.parametrize("secrecy", ["private", "blind"])
async def test_the_gm_takes_up_a_players_secret_dice_from_the_dm(fight, gm, alice, bob, secrecy):
    await bob("/character hurt points:9")
    seen = await gm.press("Heal", (await alice(f"/roll 1d6 on hale {secrecy}", [5])).dm)
    assert "Heals 5 points" in seen.card.text
    await gm.press("Apply", (await alice(f"/roll 1d6 at goblin 1 {secrecy}", [1])).dm)
    assert "1 (hurt)" in (await gm("/fight")).card.text


@pytest.mark.parametrize("secrecy", ["private", "blind"])
async def test_the_gms_copy_of_a_secret_attack_says_whom_it_is_at(fight, alice, secrecy):
    assert "at goblin 2" in (await alice(f"/roll dagger at goblin 2 {secrecy}", [18, 2])).dm.text


async def test_a_foes_plural_is_all_of_them(fight, gm):
    saves = (await gm("/roll goblins: save spells public")).card.text
    assert "Goblin 1" in saves and "Goblin 3" in saves


async def test_a_backstab_and_a_thrown_weapon(fight, alice, bob):
    assert "AC 6 [13] · 4 damage" in (await alice("/roll backstab at goblin 1", [9, 2])).card.text
    assert "Only a thief" in (await bob("/roll sword backstab")).private
    assert "DEX +2" in (await alice("/roll dagger thrown")).card.text
    assert "AC 9 [10] · 4 damage" in (await bob("/roll sword thrown", [10, 4])).card.text


async def test_a_bow_spends_arrows_unless_its_player_cannot_know(party, gm, alice):
    await alice("/supplies change:arrows 2")
    await gm("/roll wren: bow private")
    assert "Wren has 1 arrow left" in (await alice("/roll bow")).whisper.text
    await alice.press("Amend")
    await alice.fill(modifier="+1")
    assert "no arrows left" in (await alice.press("Again")).whisper.text
    assert "/supplies" in (await alice("/roll bow")).private


async def test_one_who_shoots_themselves_loses_both_arrow_and_blood(fight, gm, alice):
    await alice("/supplies change:arrows 9")
    await gm("/roll wren: bow at wren", [19, 3])
    sheet = (await alice("/character show")).private
    assert "6/9" in sheet and "arrows 8" in sheet


async def test_conditions_last_their_rounds_their_turns_or_until_removed(fight, gm, alice, bob):
    assert "Hale · Held for 2 rounds" in said(await gm("/timer add name:Held on:hale rounds:2"))
    assert "1 (Asleep), 2 (Asleep), 3" in said(
        await alice("/timer add name:Asleep on:goblin 1, goblin 2")
    )
    assert "Wren · Blessed" in said(await bob("/timer add name:Blessed on:wren turns:1"))
    assert "Only the GM" in (await bob("/timer remove timer:Held")).private
    await gm.press("Next round")
    assert "“Held” ends for Hale" in said(await gm.press("Next round"))
    assert "“Asleep” ends for Goblin 2" in said(await alice("/timer remove timer:goblin 2"))
    assert "Blessed ends" in (await gm("/turn next")).card.text
    assert "Blessed" not in (await gm("/fight")).card.text
    assert "Nobody in the fight" in (await gm("/timer add name:Held on:ogre")).private


async def test_a_player_does_not_replace_a_condition_of_the_gms(fight, gm, bob):
    await gm("/timer add name:Held on:hale rounds:9")
    assert "Held for 9 rounds" in (await bob("/timer add name:Held on:hale rounds:1")).card.text
    renewed = (await gm("/timer add name:Held on:hale rounds:5")).card
    assert "Hale · Held for 5 rounds\n" in renewed.text


async def test_the_character_who_is_in_the_fight_attacks(fight, alice):
    await alice("/character add sheet:Orla 7A8696 Pilot-1")
    assert "Wren · Dagger" in (await alice("/roll dagger at goblin 1")).card.text
    assert "Orla · Pilot" in (await alice("/roll pilot")).card.text


async def wandering(gm, row):
    await gm("/table add name:Keep")
    await gm.fill(rows=f"1-6 {row}")
    await gm("/table wandering table:Keep")


async def test_an_encounter_starts_its_fight_with_surprise(party, gm, bob):
    await wandering(gm, "1d4 Orcs, AC 6, HD 1, hp 4")
    await bob("/light add kind:torch turns:1")
    dm = (await gm("/turn encounter", [3, 3, 1, 5, 3, 3, 2, 3])).dm
    begun = (await gm.press("Fight", dm)).card
    assert "Surprise: only the foes act\nA fight begins: Orc ×3" in begun.text
    assert "A fight is on" in (await gm.press_again("Fight", dm)).private
    assert "Hale is surprised" in (await bob("/roll sword")).private
    await gm.press("Next round")
    await bob("/roll sword at orc 1", [18, 8])
    await gm.press("GM view", (await gm("/fight")).card)
    ended = await gm.press("End fight")
    assert "torch goes out" in said(ended)
    answer = next(x for x in ended if "Resume" in x.labels)
    assert "Round 2" in (await gm.press("Resume", answer)).card.text
    assert "A fight is on" in (await gm.press_again("Resume", answer)).private
    assert "1 (down)" in (await gm("/fight")).card.text
    assert "Turn 0" in (await gm("/turn show")).card.text


async def test_a_plural_row_that_rolls_1_brings_one_foe_in_the_singular(party, gm):
    await wandering(gm, "1d6 goblins, AC 6, HD 1-1")
    dm = (await gm("/turn encounter", [3, 3, 1, 5, 3, 3, 2, 1])).dm
    assert "A fight begins: Goblin." in (await gm.press("Fight", dm)).card.text


@pytest.mark.parametrize("number", ["1d6 (2d6)", "1-6"])
async def test_a_rows_number_appearing_is_its_count(party, gm, number):
    await wandering(gm, f"Mire Hound: AC 7, HD 2, NA {number}, ML 8")
    dm = (await gm("/turn encounter")).dm
    assert "A fight begins: Mire Hound ×4." in (await gm.press("Fight", dm)).card.text


async def test_with_the_seat_empty_the_row_fights_and_stays_its_owners(game, alice, bob):
    await wandering(alice, "Xyzzy x2, AC 6, HD 1, hp 4")
    await bob.at(game.thread())("/turn encounter")
    await bob.press("GM view", (await bob("/turn encounter")).card)
    assert "A fight begins: Xyzzy ×2" in (await bob.press("Fight")).card.text
    await erase_user(game.database, alice.id)
    assert [x for x in (await game.rows("log"))["log"] if "hp 4" in str(x)] == []


@pytest.mark.parametrize(
    "row",
    [
        "2 goblins hiding the stolen crown",
        "2 Bandits secretly working for the Baron, AC 6, HD 1",
        "Doppelganger as merchant, AC 5, HD 4",
        None,
    ],
)
async def test_a_row_with_other_words_opens_the_form(party, gm, row):
    if row:
        await wandering(gm, row)
    assert not await gm.press("Fight", (await gm("/turn encounter")).dm)
    assert gm.form["foes"].get("value") == row
    seen = await gm.fill(foes="goblin x2")
    assert "Goblin ×2" in seen.card.text and "No numbers" in str(seen.dms)


async def test_erasure_leaves_the_foes_that_another_gm_brought_in(fight, game, gm, bob):
    await gm("/gm transfer player:Bob")
    await bob("/fight foes:goblin x2")
    await erase_user(game.database, gm.id)
    assert "Goblin 4, 5" in (await bob("/fight")).card.text
    assert str(gm.id) not in str(await game.rows("scenes"))


async def test_a_party_too_large_for_the_fight_brings_those_who_play(party, gm):
    await gm.game.alice("/character add sheet:Pip, thief 1")
    begun = (await gm("/fight foes:rat x38, AC 9, hp 1")).card.text
    assert "Not in it: Wren." in begun and "\nPip" in begun


async def test_a_saved_roll_says_that_it_hides_a_weapon(party, alice):
    assert "hides the weapon" in (await alice("/saved add name:dagger expression:1d4")).private


async def test_a_lone_foe_attacks_the_first_who_is_chosen(party, gm):
    await gm("/fight foes:ogre, AC 5, HD 4, hp 19")
    await gm.press("Attack")
    assert "Miss · Hale" in (await gm.fill()).card.text
    assert "Hale · Is missed" in (await gm.game.alice("/log show")).private


async def test_attack_passes_over_foes_who_have_attacked_or_do_not_fit(party, gm):
    await gm("/fight foes:ghoul x19, AC 6, HD 2, hp 9, Att 2 × claw (1d3), 1 × bite (1d3)")
    await gm("/roll ghoul 1: bite at hale")
    for attacks in (48, 6):
        await gm.press("Attack")
        text = (await gm.fill()).card.text
        assert f"of {attacks} attacks" in text and "Ghoul 1 " not in text
    assert "Attack" not in (await gm("/fight")).card.labels


async def test_a_fight_whose_turn_was_undone_still_takes_one(fight, gm):
    for _ in range(2):
        await gm.press("GM view", (await gm("/fight")).card)
        assert "Turn 1" in said(await gm.press("End fight"))
        await gm("/turn undo")
        await gm.press("Resume")


async def test_long_names_keep_their_numbers_on_buttons(party, gm, bob):
    await gm("/fight foes:giant killer centipede x2, AC 9, hp 3")
    assert [x[-2:] for x in (await bob("/roll sword")).card.labels[:2]] == [" 1", " 2"]
    assert "Apply" in (await gm("/roll giant killer centipede 2: 2d6 at hale")).card.labels


async def test_a_potion_raises_nobody_from_the_dead(party, alice):
    await alice("/character hurt points:9")
    assert "is dead" in (await alice.press("Heal", (await alice("/roll 1d6 on me")).card)).private
