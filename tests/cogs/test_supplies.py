"""Time spends torches, oil and rations, and undo gives them back."""

import random
import re
from collections import Counter

import pytest

WREN, DURGAN = "/character add sheet:Wren, thief 3", "/character add sheet:Durgan, dwarf 1"


async def counts(seat, **options):
    text = (await seat("/supplies", **options)).private
    return {name: int(n) for name, n in re.findall(r"^([a-z ]+) (\d+)$", text, re.MULTILINE)}


@pytest.fixture
async def party(gm, alice, bob):
    for seat, sheet, pack in (
        (alice, WREN, "torches 2, rations 1"),
        (bob, DURGAN, "oil 1, 5 torch"),
    ):
        await seat(sheet)
        await seat("/supplies", change=pack)


async def test_counts_are_added_and_set(party, gm, alice):
    shown = (await alice("/supplies change:Torch +6, rations 7, credits 1,500")).private
    assert "torches 2 → 8\nrations 1 → 7\ncredits 1,500" in shown
    await gm("/supplies change:torches -1 character:wren")
    assert "Wren · torches 7 · rations 7" in (await gm("/supplies")).private
    assert "Say whose" in (await gm("/supplies change:torches +1")).private


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("torches +1, rations -2", "cannot go down by 2"),
        ("torches +1, some rope", "can't read “some rope”"),
        ("torches +1, rations 1.5", "can't read"),
        ("torches +1, credits 1000000000", "0 to 999,999,999"),
        (", ".join(f"{a}{b}x 1" for a in "abcdef" for b in "ghijk"), "30 supplies at most"),
    ],
)
async def test_a_change_is_refused_whole(party, alice, change, cause):
    assert cause in (await alice("/supplies", change=change)).private
    assert await counts(alice) == {"torches": 2, "rations": 1}


async def test_a_light_spends_its_holders_and_a_doused_one_is_free(party, gm, alice, bob):
    assert "6 turns · 1 torch left" in (await alice("/light add kind:torch")).card.text
    await alice("/light douse light:Wren")
    await alice("/light relight light:Wren")
    assert "left" not in (await gm("/light add kind:torch holder:durgan")).card.text
    assert "no flasks of oil left" in (await bob("/light add kind:lantern")).card.text
    assert await counts(bob) == {"flasks of oil": 0, "torches": 4}
    assert "Light for 54 turns in all · 5 torches and no" in (await bob("/party show")).private


@pytest.mark.parametrize("holder", ["me", "Alice", "wren"])
async def test_a_holder_may_be_oneself_by_any_name(party, alice, holder):
    assert "Wren's torch" in (await alice(f"/light add kind:torch holder:{holder}")).card.text
    assert (await counts(alice))["torches"] == 1


async def test_a_potion_of_healing_is_one_of_the_potions_of_healing(party, alice):
    await alice("/supplies change:potions of healing 2")
    await alice("/supplies change:potion of healing -1")
    assert (await counts(alice))["potions of healing"] == 1


async def test_one_who_has_run_out_is_told_who_has_some(party, alice):
    await alice("/supplies change:torches 0")
    refusal = (await alice("/light add kind:torch")).private
    assert "Wren has no torches left. Durgan has 5." in refusal and "/supplies" in refusal
    assert "is lit" in (await alice("/light add kind:lantern")).card.text


async def test_a_player_does_not_spend_anothers_torch(party, gm, alice, bob):
    await alice("/light add kind:torch turns:2")
    card = (await bob("/turn next")).card
    assert "Only the player of Wren" in (await bob.press("Light a torch")).private
    assert "Durgan's torch is lit" in (await bob.press("Light my own torch")).card.text
    assert "another player's" in (await bob("/supplies change:torches 9 character:Wren")).private
    for _ in range(2):
        await alice.press_again("Light a torch", card)
    assert ((await counts(alice))["torches"], (await counts(bob))["torches"]) == (0, 4)


async def test_a_light_is_renewed_from_its_holders_pack_after_a_rename(party, gm, alice, bob):
    await alice("/light add kind:torch turns:2")
    card = (await alice("/turn next")).card
    for seat, old, new in ((alice, "Wren", "Robin"), (bob, "Durgan", "Wren")):
        await seat.press("Edit", (await seat("/character show")).whisper)
        await seat.fill(sheet=seat.form["sheet"]["value"].replace(old, new))
    await gm.press("Light a torch", card)
    assert ((await counts(alice))["torches"], (await counts(bob))["torches"]) == (0, 5)
    await gm("/turn undo")
    assert ((await counts(alice))["torches"], (await counts(bob))["torches"]) == (1, 5)


async def test_namesakes_each_have_their_own_light(party, gm, alice, bob):
    await bob("/character add sheet:Wren, dwarf 1")
    await bob("/supplies change:torches 5")
    assert "could be" in (await gm("/light add kind:torch holder:Wren")).private
    assert "is lit" in (await gm("/light add kind:lantern holder:Wren turns:9")).card.text
    await alice("/light add kind:torch")
    await bob("/light add kind:torch holder:Wren turns:2")
    await gm("/turn next")
    await gm.press("Light a torch")
    assert ((await counts(alice))["torches"], (await counts(bob))["torches"]) == (1, 3)


async def test_a_persons_own_name_reaches_nobodys_pack(gm, alice):
    await alice("/character add sheet:GM, thief 1")
    await alice("/supplies change:torches 2")
    await gm("/light add kind:torch")
    assert await counts(alice) == {"torches": 2}


async def test_a_camp_is_eaten_for_once(party, gm, alice, bob):
    await bob("/supplies change:rations 0")
    camp = await gm("/turn camp", dice=[3, 1])
    assert "Durgan has no rations.\n🍞 Wren has no rations left" in camp.card.text
    await alice("/supplies change:rations +5")
    assert "ration" not in (await gm.press("Back to sleep")).card.text
    for _ in range(2):
        await gm("/turn undo")
    assert (await counts(alice))["rations"] == 6


async def test_an_npcs_supplies_are_secret(gm, alice):
    await gm("/character add sheet:Porter, fighter 1")
    await gm("/supplies change:torches 1")
    assert "left" not in (await gm("/light add kind:torch holder:Porter turns:1")).card.text
    assert "Porter has no torches" in (await gm("/light add kind:torch holder:Porter")).private
    await alice("/turn next")
    assert "Porter's torch is lit." in (await alice.press("Light a torch")).card.text


async def test_a_co_gm_lights_and_counts_their_characters_torches(party, gm, bob):
    await gm("/gm add player:Bob")
    assert "Durgan's torch" in (await bob("/light add kind:torch")).card.text
    assert "torches 4 → 3" in (await bob("/supplies change:torches -1")).private


async def test_a_sheet_that_is_pasted_again_with_no_supplies_keeps_its_own(party, alice):
    assert "torches" in (await alice("/character add sheet:Wren, thief 4")).private
    assert await counts(alice) == {"torches": 2, "rations": 1}


async def test_the_odds_count_the_last_torch(party, alice, bob):
    await bob("/supplies change:oil 0, torches 0")
    await alice("/supplies change:torches 1")
    await alice("/light add kind:torch turns:2")
    odds = (await alice("/odds thief skill:Open Locks"))[0].text
    assert "light for 2 turns: 49.0% that it fails before a secret attempt ends" in odds


@pytest.mark.parametrize("seed", range(2))
async def test_what_was_spent_and_what_is_left_add_up_to_what_was_given(game, gm, alice, bob, seed):
    """The spending is read off the public cards, and the counts off the sheets."""
    rng, seats = random.Random(seed), {"Wren": alice, "Durgan": bob}
    given, changes, cards = Counter(), [], []
    for name, sheet in (("Wren", WREN), ("Durgan", DURGAN)):
        await seats[name](sheet)
        await seats[name]("/supplies change:torches 2, oil 2, rations 2")
        given.update({(name, x): 2 for x in ("torches", "flasks of oil", "rations")})
    fuel = {"torch": "torches", "lantern": "flasks of oil"}
    for _ in range(70):
        name, seat = rng.choice([*seats]), rng.choice([gm, gm, alice, bob])
        lights = [x for x in cards[-3:] if x.button("Light a torch")]
        step = rng.choice(
            ["give", "give", "light", "light", "next", "press", "press", "camp", "undo", "reset"]
        )
        if step == "give":
            thing, more = (
                rng.choice(["torches", "flasks of oil", "rations"]),
                rng.choice([-1, 1, 2]),
            )
            answer = await seat("/supplies", change=f"{thing} {more:+}", character=name)
            given[name, thing] += more * ("→" in answer.private)
        elif step == "undo":
            if (await gm("/turn undo")).publics:
                changes.pop()
        else:
            if step == "press" and lights:
                seen = await seat.press_again("Light a torch", rng.choice(lights))
            elif step == "light":
                seen = await seat("/light add turns:1", kind=rng.choice([*fuel]), holder=name)
            else:
                seen = await gm(
                    {"camp": "/turn camp hours:1 checks:0", "reset": "/turn reset"}.get(
                        step, "/turn next"
                    )
                )
            if seen.publics:
                cards.append(seen.card)
                text = seen.card.text
                spent = [
                    (x, fuel[kind]) for x, kind in re.findall(r"(Wren|Durgan)'s (\w+) is lit", text)
                ]
                fed = [x for x in seats if step == "camp" and f"{x} has no rations." not in text]
                changes.append(Counter([*spent, *((x, "rations") for x in fed)]))
    left = Counter({(x, thing): n for x in seats for thing, n in (await counts(seats[x])).items()})
    spent = sum(changes, Counter())
    assert spent and all(spent[x] + left[x] == given[x] for x in left), (spent, left, given)
