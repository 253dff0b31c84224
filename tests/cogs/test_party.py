"""The party, the GM's reach into it, and rolls for a group."""

import json
import re

import pytest

from tests.cogs.helpers import view


@pytest.fixture
async def crew(gm, alice, bob):
    await alice("/character add sheet:Orla 7A8696 Recon-1, Stealth-2, Haggling-1")
    await bob("/character add sheet:Ibo 767C77 Recon-0")
    await gm("/character add sheet:Guard 777777 Recon-1 npc:true")


async def names(seat):
    return [
        x.split(" · ")[0] for x in (await seat("/party show")).private.splitlines() if "<@" in x
    ]


async def test_a_character_joins_by_being_added_chosen_or_rolled(game, crew, gm, alice):
    assert await names(alice) == ["Ibo", "Orla"]
    for line in ("/roll recon", "/check", "/roll 2d6", "/character use Orla", "/party add Orla"):
        elsewhere = alice.at(game.channel())
        await elsewhere("/odds check")
        assert await names(elsewhere) == []
        await elsewhere(line)
        assert await names(elsewhere) == ["Orla"], line
    await gm("/roll guard: recon")
    assert "NPCs" in (await gm("/party add Guard")).private
    assert await names(gm) == ["Ibo", "Orla"]


async def test_a_sheet_that_only_opposes_does_not_join(crew, alice):
    await alice("/character add sheet:Rival 777777 Recon-1 npc:true")
    await alice("/roll stealth vs rival: recon")
    await alice("/roll stealth vs rival x2: recon")
    await alice("/roll rival x2: recon")
    assert await names(alice) == ["Ibo", "Orla"]


async def test_an_npc_joins_by_being_chosen_and_not_by_being_rolled(crew, alice):
    before = await names(alice)
    await alice("/character add sheet:Rival 777777 Recon-1 npc:true")
    for line in ("rival: recon private", "rival: recon", "rival: 2d6", "rival: listen"):
        await alice(f"/roll {line}")
    assert await names(alice) == before
    await alice("/character use Rival")
    assert await names(alice) == [*before, "Rival"]


async def test_an_owner_or_the_gm_removes_one(crew, gm, alice):
    assert "Only the player of Ibo or the GM" in (await alice("/party remove Ibo")).private
    assert "Orla has left" in (await alice("/party remove Orla")).card.text
    await gm("/party remove Ibo")
    assert await names(gm) == []
    assert "nobody in the party" in (await gm("/roll party: recon")).private


async def test_a_thread_has_its_parents_party_with_changes_of_its_own(game, crew, gm, alice):
    thread = game.thread()
    await gm.at(thread)("/party remove Ibo")
    await alice.at(thread)("/character add sheet:Kit 777777")
    assert (await names(gm), await names(gm.at(thread))) == (["Ibo", "Orla"], ["Kit", "Orla"])
    assert "2 of 2" in (await gm.at(thread)("/roll party: recon +5")).card.text
    await game.bob.at(thread)("/roll recon")
    assert await names(gm.at(thread)) == ["Ibo", "Kit", "Orla"]


async def test_claiming_an_empty_seat_reaches_nobody_and_a_transfer_does(crew, gm, alice, bob):
    await gm("/gm release")
    assert "Only a GM" in (await bob("/roll party: recon")).private
    await bob("/gm claim")
    assert "not yet been played" in (await bob("/roll orla: recon")).private
    for line in ("/check character:Orla", "/character show character:Orla"):
        assert "not yet been played" in (await bob(line)).private
    assert "Orla" not in str(await bob.suggestions("check", "character"))
    await alice("/roll recon")
    assert "Orla" in (await bob("/roll orla: recon")).card.text
    await bob("/gm transfer player:GM")
    assert "Ibo" in (card := (await gm("/roll party: recon")).card.text) and "Orla" in card
    assert "Only the GM" in (await alice("/roll party: recon")).private
    assert "another player's" in (await alice("/roll ibo: recon")).private


async def test_the_party_rolls_on_one_card_best_first(crew, gm, alice):
    card = (await gm("/roll party: recon # the dock", dice=[1, 2, 6, 5])).card
    lines = card.text.splitlines()
    assert lines[:2] == ["The party · Recon · the dock", "1 of 2 succeed · Average 8+"]
    assert lines[2] == "Orla · Average Success · Effect +4" and "58.3%" in lines[3]
    assert lines[4] == "Ibo · Average Failure · Effect −3" and lines[-1] == "Rolled by the GM"
    assert "whoever rolled" in (await alice.press("Again")).private
    assert "2 of 2" in (await gm.press("Again", dice=[6, 6, 6, 6])).card.text


async def test_one_members_own_skill_leaves_the_others_unskilled(crew, gm):
    assert "unskilled −3" in (await gm("/roll party: haggling")).card.text


async def test_a_blind_roll_for_the_party_makes_one_dm_and_shows_nothing(game, crew, gm):
    views = set()
    for face in (1, 6):
        seen = await gm("/roll party: recon blind", dice=[face] * 4)
        assert seen.dm.text.count("Effect") == 2 and "Rolled blind" in seen.card.text
        views.add(re.sub(r"group\.gm:[0-9]+", "", str(view(game, seen))))
    assert len(views) == 1
    assert (await gm.press("GM view")).private.count("Effect") == 2


@pytest.mark.parametrize(
    "line",
    [
        "party: recon",
        "party: initiative",
        "orla: recon",
        "orla: recon chain",
        "orla: stealth vs +1",
        "guard: recon vs orla: stealth",
        "guard: recon vs party: stealth",
        "orla: stealth vs guard x4: recon",
    ],
)
async def test_a_private_roll_by_the_gm_leaves_no_sign_for_the_owner(crew, gm, alice, line):
    async def all_she_sees():
        texts = [(await alice(x)).private for x in ("/log show", "/roll 1d6+effect", "/chain show")]
        export = json.loads((await alice("/privacy export")).whisper.files[0][1])
        return texts, export, await alice.suggestions("roll", "expression")

    before = await all_she_sees()
    seen = await gm(f"/roll {line} private")
    assert {x.only_for for x in seen} == {gm.id} and "Orla" in seen.dm.text
    assert await all_she_sees() == before


async def test_one_rolls_once_against_each_of_a_group(crew, gm):
    dice = [4, 3, 6, 6, 1, 1, 5, 4, 2, 2]
    lines = (await gm("/roll orla: stealth vs guard x4: recon", dice)).card.text.splitlines()
    assert lines[:2] == [
        "Orla against Guard ×4 · Stealth",
        "Orla wins 2 of 4 · Guard wins 1 · Tie with 1",
    ]
    assert lines[4:12:2] == [
        "Guard 1 wins · Effect +5",
        "Guard 3 · Tie · Effect +2",
        "Guard 4 loses · Effect −3",
        "Guard 2 loses · Effect −5",
    ]


async def test_a_player_can_face_a_group_with_no_sheet_for_it(crew, alice):
    card = (await alice("/roll stealth vs guard x25: +1", dice=[6, 6])).card
    assert "Orla wins all 25\n" in card.text and "Guard 25 loses" in card.text


async def test_initiative_takes_the_better_of_dex_and_int_and_has_no_degree(crew, gm):
    text = (await gm("/roll party: initiative", dice=[3, 3, 5, 5])).card.text
    assert text.index("Orla · Initiative +3") < text.index("Ibo · Initiative +0")
    assert "DEX +1" in text and "INT +2" in text and "Success" not in text


async def test_each_person_can_erase_their_part_of_a_groups_roll(game, crew, gm, alice):
    await gm("/roll orla: stealth vs guard x2: recon # xyzzy")
    await gm("/roll party: recon # xyzzy")
    for seat, trace in ((gm, "xyzzy"), (alice, "Orla")):
        assert trace in str(await game.rows())
        await seat("/privacy delete")
        await seat.press("Delete")
        assert trace not in str(await game.rows())
