"""A Traveller fight, and what both games' fights share."""

import pytest

from bot.store.user_data import erase_user
from tests.cogs.helpers import export

ORLA = "Orla 7A8696 Gun Combat (slug)-1, Autopistol 3D-3, Cloth armour (+8)"
THUG = "Thug 777777 Melee-0, Recon-0, Club 2D, Armour 2"


@pytest.fixture
async def fight(gm, alice, bob):
    """Orla is up, then three thugs, and then Kesh, whose sheet has no weapon or armour."""
    await alice(f"/character add sheet:{ORLA}")
    await bob("/character add sheet:Kesh 777777 Medic-1")
    await gm(f"/character add npc:true sheet:{THUG}")
    return await gm("/fight foes:thug x3", [1, 1, 6, 6, 4, 4])


async def shoot(alice, gm, target, dice=(4, 4, 4, 4, 4)):
    """Orla hits for 11, and the GM applies it."""
    attack = (await alice("/roll autopistol", dice)).card
    await gm.press("Apply", attack)
    return attack, await gm.press(target)


async def test_one_card_has_both_sides_in_order(fight, alice):
    assert fight[0].only_for and "armour 2" in fight[0].text
    assert "Round 1 · Orla is up" in fight.card.text
    assert "▶️ `+5` Orla\n▫️ `+0` Thug 1, 2, 3\n▫️ `−6` Kesh" in fight.card.text
    assert fight.card.labels == ["Next", "GM view", "Join"] and fight.card.pings == (alice.id,)


async def test_the_gm_can_apply_an_attack_that_has_no_target(fight, gm, alice):
    attack, applied = await shoot(alice, gm, "Thug 2")
    assert "Autopistol" in attack.text and "Effect +2 · 11 damage" in attack.text
    assert attack.labels == ["Thug 1", "Thug 2", "Thug 3", "Apply", "Next", "Amend"]
    assert any("Thug 2 takes 9\nSTR 5/7 DEX 7 END 0/7" in x.text for x in applied if x.only_for)
    assert any("Hits Thug 2 · hurt" in x.text for x in applied.publics)
    assert "END 7 " in (await gm("/character show character:Thug")).private
    assert (await gm.press_again("Apply", attack)).whisper.labels == ["Take back"]


async def test_next_is_for_whoever_is_up_and_ends_one_turn(fight, gm, alice, bob):
    assert "Only Orla or the GM" in (await bob.press("Next")).private
    edited = (await alice.press("Next")).card
    assert not edited.is_new and "Thug is up" in edited.text
    assert "already ended" in (await alice.press_again("Next", fight.card)).private
    assert "Only the GM" in (await alice.press("Next")).private
    attack = (await gm("/roll thug x3: club at orla")).card
    fresh = (await gm.press("Next", attack)).card
    assert fresh.is_new and fresh.pings == (bob.id,)
    assert "Round 2 · Orla is up" in (await bob.press("Next", fresh)).card.text


async def test_the_fallen_are_skipped_and_do_not_attack(fight, gm, alice):
    await gm("/character hurt points:14 character:thug 1")
    await gm("/character hurt points:3 character:Thug 2")
    attack = (await gm("/roll thug x2: attack")).whisper.text
    assert "Thug 2" in attack and "Thug 3" in attack and "Thug 1" not in attack
    await gm("/character hurt points:14 character:Kesh")
    await gm("/fight")
    await alice.press("Next")
    assert "Round 2" in (await gm.press("Next")).card.text


async def test_a_foe_rolls_with_its_own_wounds_and_heals_by_name(fight, gm):
    assert "Say which" in (await gm("/character hurt points:3 character:thug")).private
    await gm("/character hurt points:12 character:thug 2 characteristic:DEX")
    assert "DEX −2" in (await gm("/roll thug 2: dex")).card.text
    assert "DEX +0" in (await gm("/roll thug 3: dex")).card.text
    assert "Thug 2 is unhurt" in (await gm("/character heal points:99 character:thug 2")).card.text


async def test_the_gm_is_asked_once_for_missing_armour(fight, gm, alice):
    await alice.press("Next")
    attack = await gm("/roll thug x3: club at kesh", [4, 4, 2, 2, 1, 1, 6, 6, 5, 4, 1, 2])
    assert "0 of 3 attacks hit · 2 waiting for the GM\nThug 2 misses Kesh" in attack.card.text
    await gm.press("Apply", attack.whisper)
    assert "can't read" in (await gm.fill(number="lots")).private
    await gm.press("Apply", attack.whisper)
    first = await gm.fill(number="1")
    assert any("Thug 1 hits Kesh for 3" in x.text for x in first.publics)
    assert "Whom did Thug 3 attack" in [x for x in first if x.only_for][-1].text
    assert any("Kesh · hurt · END 1/7" in x.text for x in await gm.press("Kesh"))


async def test_a_dodge_lowers_the_effect_and_may_turn_a_hit_to_a_miss(fight, gm, alice):
    for dodge, outcome in (("-1", "Thug 1 takes 8"), ("3", "Misses Thug 1")):
        await gm.press("Apply", (await alice("/roll autopistol")).card)
        await gm.press("Dodge or cover")
        await gm.fill(number=dodge)
        assert any(outcome in x.text for x in await gm.press("Thug 1"))


async def test_a_miss_has_no_damage_and_no_second_try(fight, gm, alice):
    missed = (await alice("/roll attack", [1, 1, 6, 6, 6])).card
    assert "damage" not in missed.text and missed.labels == ["Next", "Amend"]
    await alice.press("Amend")
    assert "15 damage" in (await alice.fill(modifier="+4")).card.text
    await gm.press("GM view", (await gm("/fight")).card)
    await gm.press("End fight")
    assert (await alice("/roll attack", [1, 1, 6, 6, 6])).card.labels == ["Again", "Amend"]


async def test_a_wound_is_taken_back_after_the_fight(fight, gm, alice):
    attack = (await gm("/roll thug 1: club at orla", [6, 6, 4, 4])).card
    await alice("/character hurt points:6")
    await gm.press("GM view", (await gm("/fight")).card)
    assert "DEX 8/10 END 0/8" in (await gm.press("End fight")).card.text
    assert "Orla is taken back" in (await gm.press("Take back", attack)).card.text
    shown = (await alice("/character show")).private
    assert "DEX 10 " in shown and "END 2/8" in shown
    assert "Taken back · Takes 4" in (await alice("/log show")).private
    assert "Turn 0" in (await gm("/turn show")).card.text


async def test_a_private_attack_is_applied_from_the_gms_dm(fight, gm, alice):
    rolled = await alice("/roll autopistol private")
    assert "Next" not in rolled.whisper.labels
    await gm.press("Apply", rolled.dm)
    assert "Thug 1 is hurt" in (await gm.press("Thug 1")).card.text


async def test_a_latecomer_rolls_once_and_amend_moves_them(fight, gm, alice, bob):
    await bob("/character add sheet:Ibo 777777")
    assert (await bob("/roll initiative private")).publics == []
    joined = await bob("/roll initiative", [5, 4])
    assert any("`+1` Ibo\n▫️ `+0` Thug" in x.text for x in joined)
    assert len(await bob("/roll initiative", [6, 6])) == 1
    assert "is in the fight" in (await bob.press("Join")).private
    await bob.press("Amend", next(x for x in joined if "Amend" in x.labels))
    assert any("Ibo is up" in x.text for x in await bob.fill(modifier="+9"))


async def test_more_of_a_foe_share_its_turn_and_the_gm_can_amend_it(fight, gm):
    assert "`+0` Thug 1, 2, 3, 4, 5" in (await gm("/fight foes:2 thugs")).card.text
    await gm.press("Amend initiative")
    await gm.press("Thug")
    assert any("Thug is up" in x.text for x in await gm.fill(modifier="+9"))


async def test_removing_whoever_is_up_ends_their_turn(fight, gm):
    await gm.press("Remove")
    assert "Thug is up" in (await gm.press("Orla")).card.text
    await gm.press("Remove")
    assert "Kesh is up" in (await gm.press("Every Thug")).card.text


async def test_a_near_name_is_asked_about_and_a_bare_one_has_a_tally(fight, gm):
    assert (await gm("/fight foes:thugg")).whisper.labels == ["Use Thug", "No sheet"]
    assert "Thugg" in (await gm.press("No sheet")).card.text
    hurt = await gm("/character hurt points:90 character:thugg")
    assert "90 damage taken" in hurt.whisper.text and "Thugg · hurt" in hurt.card.text


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("/fight foes:rat x36", "holds 40 at most, and this would make 41"),
        ("/fight foes:1d6 rats", "can't read"),
        ("/fight foes:orc, HD 1", "This is a Traveller fight"),
        ("/fight foes:thug, Hits 9", "Someone else in the fight is called Thug"),
        ("/roll thug 1: attack laser", "no weapon called “laser”, only Club"),
    ],
)
async def test_a_refusal_leaves_the_fight_untouched(fight, game, gm, line, problem):
    before = await game.rows("scenes", "log")
    assert problem in (await gm(line)).private
    assert await game.rows("scenes", "log") == before


async def test_players_can_see_a_fight_but_not_run_it(fight, alice):
    assert "Only the GM" in (await alice("/fight foes:rat")).private
    assert "Orla is up" in (await alice("/fight")).card.text
    assert "for the GM" in (await alice.press("GM view")).private
    assert "no character called" in (await alice("/roll thug 1: club")).private
    await alice("/roll autopistol")
    assert "Only the GM" in (await alice.press("Apply")).private


async def test_forty_long_names_fit(gm):
    for start in range(0, 40, 10):
        foes = ", ".join(f"{n:02}{'w_' * 25}, Hits 99" for n in range(start, start + 10))
        seen = await gm(f"/fight foes:{foes}")
    for card in (seen.card, seen.whisper):
        assert "39w" in card.text and "cut short" not in card.text and not card.files


async def test_foes_pass_to_another_gm_only_by_transfer(fight, game, gm, alice, bob):
    await gm("/gm release")
    await bob("/gm claim")
    assert "earlier GM" in (await bob.press("GM view", fight.card)).private
    await bob.press("Apply", (await alice("/roll autopistol")).card)
    assert "/gm transfer" in (await bob.press("Thug 1")).private
    await bob("/gm release")
    await gm("/gm claim")
    await gm("/gm transfer player:Bob")
    assert "armour 2" in (await bob.press("GM view", fight.card)).private
    assert "Club" not in str((await export(gm))["channels"])


async def test_a_co_gm_runs_the_foes_until_removed(fight, gm, alice, bob):
    await gm("/gm add player:Bob")
    assert "Hits Orla for 4" in (await bob("/roll thug 2: club at orla", [6, 6, 4, 4])).card.text
    await bob("/fight foes:Gnasher, Hits 24")
    await gm("/gm remove player:Bob")
    assert "for the GM" in (await bob.press("GM view", (await bob("/fight")).card)).private
    assert "Only the GM" in (await bob.press("Take back")).private
    assert "Gnasher · Hits 24" in (await gm.press("GM view")).private


async def test_erasure_takes_a_users_part_out(fight, game, gm, alice, bob):
    await erase_user(game.database, alice.id)
    assert "Orla" not in str(await game.rows("scenes"))
    assert "Thug is up" in (await gm.press("Next", fight.card)).card.text


async def test_with_the_seat_empty_only_its_player_wounds_a_character(alice, bob):
    await alice(f"/character add sheet:{ORLA}")
    await bob("/character add sheet:Kesh 777777")
    begun = await bob("/fight foes:Gnasher, Hits 24, Armour 2, Melee-1, Bite 2D")
    assert "Not in it: Orla" in begun.card.text
    await alice.press("Join")
    attack = (await bob("/roll gnasher: bite", [6, 6, 6, 6])).card
    await bob.press("Apply", attack)
    assert "Only the player of Orla" in (await bob.press("Orla")).private
    await alice.press("Apply", attack)
    assert "Hits Orla for 9" in str(await alice.press("Orla"))


async def test_weapons_are_suggested_first_with_their_chance(fight, gm, alice):
    await alice("/roll 2d6")
    first = next(iter(await alice.suggestions("roll", "expression")))
    assert first.startswith("autopistol ⟨Autopistol 3D-3") and "72.2%" in first
    assert next(iter((await gm.suggestions("roll", "expression")).values())) == "thug x3: attack"
    assert "Thug 2 ⟨" in str(await gm.suggestions("character hurt", "character"))


async def test_the_party_card_tells_of_the_fight(fight, alice):
    assert "Round 1 · Orla is up · 3 foes standing" in (await alice("/party show")).private


@pytest.mark.parametrize("line", ["autopistol", "autopistol blind", "party: attack"])
async def test_again_attacks_in_the_fight_that_is_on_now(gm, alice, line):
    await alice(f"/character add sheet:{ORLA}")
    await alice("/character add sheet:Jo 777777 Melee-1")
    await alice("/character use character:Orla")
    roller = gm if "party" in line else alice
    before = (await roller(f"/roll {line}")).card
    await gm("/fight foes:wolf, Hits 9, Armour 2")
    again = (await roller.press("Again", before)).card
    if "blind" in line:
        again = (await gm.press("GM view", again)).whisper
    assert "Wolf" in (await gm.press("Apply", again)).whisper.labels


async def test_again_and_amend_read_a_foes_sheet_as_it_is_now(fight, gm):
    first = (await gm("/roll thug 2: end")).card
    await gm("/character hurt points:7 character:thug 2")
    again = (await gm.press("Again", first)).card
    assert "END +0" in first.text and "END −3" in again.text
    await gm.press("Amend", again)
    assert "STR +0" in (await gm.fill(characteristic="STR")).card.text


async def test_a_foe_adds_no_other_foes_effect(fight, gm):
    await gm("/roll thug 3: club +3 public")
    assert "no check here for Thug 2" in (await gm("/roll thug 2: 1d6+effect")).private
    assert "With Effect +3" in (await gm("/roll thug 3: 1d6+effect")).card.text


async def test_one_gm_applies_a_private_attack_that_another_amended(fight, gm, alice, bob):
    await gm("/gm add player:Bob")
    sent = {x.only_for: x for x in (await alice("/roll autopistol private")).dms}
    await bob.press("Amend", sent[bob.id])
    sent = {x.only_for: x for x in (await bob.fill(modifier="+1")).dms}
    assert "12 damage" in (await gm.press("Apply", sent[gm.id])).private
