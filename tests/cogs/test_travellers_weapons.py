"""Stunners, automatic fire, magazines, dodges and first aid."""

import pytest

from tests.cogs.helpers import said

ORLA = "Orla 777777 Gun Combat-1, Medic-1, Armour 0, Stunner 3D Stun, Rifle 3D Auto 3, Magazine 30"
KESH = "Kesh 7A7777 Athletics (dexterity)-1, Recon-0, Armour 1"


@pytest.fixture
async def fight(gm, alice, bob):
    """Orla is up, then the thugs, the boss and Kesh."""
    await alice(f"/character add sheet:{ORLA}")
    await bob(f"/character add sheet:{KESH}")
    await gm("/character add npc:true sheet:Thug 777777 Melee-1, Club 2D, Armour 2")
    await gm("/character add npc:true sheet:Boss 777777 Melee-1, Blade 2D, Armour 2")
    return (await gm("/fight foes:thug x3, boss", [1, 1, 6, 6, 5, 5, 4, 4])).card


async def test_a_stunned_foe_misses_two_rounds(fight, gm, alice):
    hit = (await alice("/roll stunner at boss", [4, 4, 4, 3, 3])).card
    assert "Hits Boss · hurt · stunned" in hit.text
    assert "STR 7 DEX 7 END 0/7" in (await gm.press("GM view", fight)).private
    assert "Boss is stunned" in (await gm("/roll boss: blade")).private
    turns = [(await gm.press("Next", (await gm("/fight")).card)).card.text for _ in range(8)]
    assert ["Boss is up" in x for x in turns] == [False] * 7 + [True]
    assert "Boss is no longer stunned" in turns[5]


async def test_a_foe_who_is_stunned_twice_is_shown_so_once(fight, gm, alice):
    for _ in range(2):
        await alice("/roll stunner at boss", [4, 4, 4, 3, 3])
    assert (await gm("/fight")).card.text.count("stunned") == 1


async def test_taking_back_an_earlier_wound_takes_back_the_stun_that_it_allowed(fight, gm, alice):
    first = (await gm("/character hurt points:6 character:boss")).whisper
    assert "stunned" in (await alice("/roll stunner at boss", [4, 4, 2, 2, 2])).card.text
    assert "stunned" not in (await gm.press("Take back", first)).card.text


async def test_a_burst_and_full_auto_spend_the_magazine(fight, alice):
    assert "13 damage" in (await alice("/roll rifle burst at thug 1", [4, 4, 3, 3, 3])).card.text
    assert "Magazine 27/30" in (await alice("/character show")).private
    for _ in range(2):
        await alice("/roll rifle full auto")
    sprayed = await alice("/roll rifle full auto at thug 2, thug 3")
    assert [sprayed.card.text.count(f"hits Thug {n}") for n in (2, 3)] == [2, 1]
    assert "Orla has 0 shots left" in sprayed.whisper.text
    assert "has 0 shots left" in (await alice("/roll rifle")).private
    assert "30 shots" in (await alice.press("Reload")).private
    assert "no Auto score" in (await alice("/roll stunner burst")).private


async def test_a_dodge_lowers_the_hit_and_the_next_check(fight, gm, alice, bob):
    card = (await gm("/roll thug 1: club at kesh", [5, 5, 3, 3])).card
    assert "Hits Kesh for 8" in card.text
    assert "Only the player of Kesh" in (await alice.press("Dodge", card)).private
    assert "Hits Kesh for 6 · dodging" in said(await bob.press("Dodge", card))
    assert "no hit there" in (await bob.press_again("Dodge", card)).private
    card = (await gm("/roll thug 2: club at kesh", [4, 4, 3, 3])).card
    assert "Miss · Kesh · dodging" in said(await gm.press("Dodge", card))
    await gm("/roll kesh: recon private")
    assert "dodging −2" in (await bob("/roll recon")).card.text
    assert "dodging" not in (await bob("/roll recon")).card.text


async def test_first_aid_heals_its_effect_and_follows_an_amendment(fight, gm, alice, bob):
    await bob("/character hurt points:6")
    card = (await alice("/roll medic on kesh", [4, 3])).card
    seen = await bob.press("Heal", card)
    assert "Heals 1 point" in seen.card.text
    assert [x.labels for x in seen if x.id == card.id] == [card.labels[1:]]
    await gm.press("Amend", card)
    await gm.fill(modifier="+3")
    assert "END 4/7" in (await bob("/character show")).private
    assert "Heal" not in (await alice("/roll medic on kesh", [1, 1])).card.labels


@pytest.mark.parametrize(
    ("skill", "heals"), [("persuade 1", False), ("gun combat", False), ("medic", True)]
)
async def test_only_a_skill_that_may_be_for_healing_offers_to(fight, alice, skill, heals):
    assert ("Heal" in (await alice(f"/roll {skill} on kesh", [6, 6])).card.labels) is heals


@pytest.mark.parametrize("secrecy", ["private", "blind"])
async def test_the_gm_takes_up_secret_first_aid_from_the_dm(fight, gm, alice, bob, secrecy):
    await bob("/character hurt points:6")
    dm = (await alice(f"/roll medic on kesh {secrecy}", [4, 3])).dm
    assert "Heals 1 point" in (await gm.press("Heal", dm)).card.text


async def test_an_attack_that_waits_for_the_gm_names_its_target(fight, gm, alice):
    await gm("/fight foes:stranger")
    card = (await alice("/roll rifle at stranger", [6, 6])).card
    assert "At Stranger · waiting for the GM" in card.text and "Apply" in card.labels


async def test_a_round_costs_the_gm_four_presses(fight, gm, alice, bob):
    await alice.press("Next", (await alice("/roll rifle at thug 1")).card)
    for foe in ("Thug", "Boss"):
        await gm.press("Attack")
        assert foe in (await gm.fill(dice=[1, 1, 1, 1])).whisper.text
    assert "Round 2" in (await bob.press("Next")).card.text


async def test_an_edited_sheet_starts_a_new_list(fight, gm, bob):
    first = (await bob("/character hurt points:3")).card
    await bob("/character set characteristic:END score:2")
    second = (await bob("/character hurt points:1")).card
    assert "has been edited since" in (await gm.press("Take back", first)).private
    await gm.press("Take back", second)
    assert "END 2/7" in (await bob("/character show")).private


@pytest.mark.parametrize(
    ("sheet", "hits", "left"),
    [
        ("Ibo 968777", (8, 6), "STR 9 DEX 6 END 2/8"),
        ("Ibo 987777", (4, 13), "STR 3/9 DEX 8 END 0/7"),
        ("Ibo, fighter 1, HP 8", (6, 6), "hp 2/8"),
    ],
)
async def test_taking_back_the_first_of_two_wounds(game, gm, alice, sheet, hits, left):
    await alice(f"/character add sheet:{sheet}")
    first = (await alice("/character hurt", points=hits[0])).card
    await alice.at(game.thread())("/character hurt", points=hits[1])
    assert left in (await gm.press("Take back", first)).card.text
