"""Stat blocks at the table: the form, what is left out, magic weapons and attacks with no dice."""

from tests.readers.helpers import workbook

BLOCK = "Mire Hound\nAC 7\nHD 2 (9hp)\nAttacks: 1 × touch (paralysis)\nML 8\nNA 1d6 (2d6)\nwarden"


async def test_a_block_is_pasted_into_the_form_and_only_its_name_is_public(game, gm):
    await gm("/fight")
    before = await game.rows("log")
    refused = await gm.fill(foes=f"{BLOCK}\nrat x40")
    assert "holds 40" in refused.private and await game.rows("log") == before
    await gm.press("Try again")
    seen = await gm.fill(foes=BLOCK)
    assert "A fight begins: Mire Hound." in seen.card.text and "arden" not in seen.card.text
    assert "warden" in seen.whisper.text and "rolls 2d8" in seen.whisper.text
    more = await gm.press("Roll number 1d6", seen.whisper, dice=[3])
    assert "came to 3" in more.whisper.text and "Mire Hound ×2" in more.card.text
    assert "nothing was changed" in (await gm.press("Roll number 1d6", seen.whisper)).private
    assert "More foes: Warden" in (await gm.press("Add warden", seen.whisper)).card.text
    assert "is in the fight" in (await gm.press("Add warden", seen.whisper)).private
    touch = (await gm("/roll mire hound 1: touch", dice=[15])).whisper
    assert "no damage" in touch.text and "paralysis" in touch.text and "Apply" in touch.labels


async def test_foes_suggests_the_gms_sheets_to_the_gm(gm, alice):
    await gm("/character add sheet:Boss 9A8777 npc:True")
    await alice("/character add sheet:Bo 777777")
    assert list(await gm.suggestions("fight", "foes", "rat x3, bo")) == [
        "rat x3, bo",
        "rat x3, Boss",
    ]
    assert not await alice.suggestions("fight", "foes", "bo")


async def test_a_magic_sword_and_a_new_level(alice):
    await alice("/character add sheet:Hale, fighter 1, STR 13, sword +1 (1d8), THAC0 19, Save D1")
    assert "Hits AC 7 [12] · 6 damage" in (await alice("/roll sword", dice=[10, 4])).card.text
    changed = (await alice("/character set level:4")).private
    assert "THAC0 17" in changed and "D8 W9" in changed and "own saves stayed" in changed


async def test_an_ac_that_could_run_either_way_is_asked_about(alice):
    asked = (await alice("/character add sheet:Mott, magic-user 1, DEX 7, AC 10")).whisper
    assert asked.labels == ["Descending: AC 10 [9]", "Ascending: AC 9 [10]", "Edit"]
    assert "AC 9 [10]" in (await alice.press("Ascending: AC 9 [10]")).private


async def test_reflec_counts_only_against_a_laser(gm, alice):
    await alice("/character add sheet:Orla 777777 Gun Combat-2, Laser pistol 3D, Rifle 3D")
    await gm("/fight foes:guard, Hits 90, Armour: Reflec (+10 vs lasers), Mesh (+2)")
    for weapon, armour in (("laser pistol", 12), ("rifle", 2)):
        await gm.press("Apply", (await alice(f"/roll {weapon}")).card)
        assert any(f"takes {14 - armour}\n" in x.text for x in await gm.press("Guard"))


async def test_a_workbook_of_several_sheets_is_asked_about(gm):
    file = workbook(Notes=[["Buy milk"]], Foes=[["Name", "HD", "AC"], ["Imp", 1, 6]])
    asked = (await gm("/character import npc:True", file=("a.xlsx", file))).whisper
    assert "I found no" in (await gm.press("Notes", asked)).private
    assert "Monster, HD 1" in (await gm.press("Foes", asked)).private


async def test_one_of_a_rows_own_list_is_rolled(gm):
    await gm(
        "/table add name:room",
        file=("a.txt", b"1. Empty\n2. Monster\n    1. Rats\n    2. 2d4 bats\n3. Trap"),
    )
    assert (
        "Monster: 2d4 → 5 bats" in (await gm("/table roll table:room", dice=[2, 2, 1, 4])).card.text
    )
