from pathlib import Path

import pytest

from bot.store import user_data

ORLA = "/character add sheet:Orla Venn 7A8696 Age 34 Pilot (spacecraft)-1, Recon-2, JoT-1"
TWODSIX = (Path(__file__).parents[1] / "data/twodsix.json").read_text(encoding="utf-8")


async def test_with_a_character_a_check_needs_no_numbers(alice):
    added = (await alice(ORLA)).private
    assert "DEX 10 (+1)" in added and "Left out\nAge 34" in added
    line = "/check skill:pilot characteristic:DEX difficulty:Difficult boons:1"
    card = (await alice(f"{line} timeframe:10×1d6 minutes", dice=[6, 4, 1, 4])).card
    assert card.text.startswith("Orla Venn · Pilot (spacecraft)")
    assert "DEX +1 · Pilot +1" in card.text and "Effect +2" in card.text


async def test_the_sheet_counts_everywhere(alice):
    await alice(ORLA)
    for command in ("/check", "/chain roll", "/chain assist", "/opposed npc", "/odds check"):
        first = (await alice(f"{command} skill:recon characteristic:EDU"))[0]
        assert "EDU +1 · Recon +2" in first.text
    unskilled = (await alice("/check skill:medic")).card.text
    assert "EDU +1 · unskilled (Jack-of-All-Trades 1) −2" in unskilled
    assert "Pilot +0" in (await alice("/check skill:small craft")).card.text
    assert "Did you mean Recon" in (await alice("/check skill:recno")).private
    assert "Recno +3" in (await alice("/check skill:Recno skill_level:3")).card.text


async def test_suggestions_show_the_sheet(alice, bob):
    await alice(ORLA)
    await alice("/character add sheet:Ibo 777777 Medic-3")
    assert next(iter(await alice.suggestions("check", "skill"))) == "Medic ⟨level 3⟩"
    skills = await alice.suggestions("chain roll", "skill", "pi", character="orla")
    assert list(skills)[:2] == ["Pilot (spacecraft) ⟨level 1⟩", "Pilot ⟨level 1⟩"]
    assert await alice.suggestions("check", "characteristic", "dex") == {"DEX ⟨7 · +0⟩": "DEX"}
    assert (
        "Medic +3" in (await alice("/check skill:Medic · 3 characteristic:DEX · 7 (+0)")).card.text
    )
    assert await bob.suggestions("check", "character") == {}
    assert await bob.suggestions("check", "skill", "vacc") == {"Vacc Suit": "Vacc Suit"}
    assert await bob.suggestions("check", "characteristic", "dex 12") == {"DEX 12": "DEX 12"}


async def test_one_is_active_in_each_channel_and_the_newest_is_the_default(game, alice):
    other = alice.at(game.channel())
    await alice(ORLA)
    await alice("/character add sheet:Ibo 777777 Medic-3")
    await alice("/character use character:orla")
    assert (await alice("/check")).card.text.startswith("Orla")
    assert (await other("/check")).card.text.startswith("Ibo")
    assert "unskilled −3" in (await alice("/check skill:pilot character:ibo")).card.text
    assert (
        "Orla Venn · Traveller, 3 skills · active here" in (await alice("/character list")).private
    )
    await alice("/character remove character:Orla Venn")
    assert (await alice("/character show share:true")).card.text.startswith("Ibo")
    assert "None yet" in (await alice.in_dms()("/character list")).private


async def test_damage_new_skills_and_levels(alice):
    await alice(ORLA)
    assert "DEX 2/10 (−2)" in (await alice("/character set characteristic:DEX score:2")).private
    await alice("/character set skill:Telepathy level:1")
    assert (
        "DEX −2 · Telepathy +1"
        in (await alice("/check skill:telepathy characteristic:dex")).card.text
    )
    assert "Recon" not in (await alice("/character set skill:recon level:-3")).private
    assert "Give a skill" in (await alice("/character set")).private
    await alice("/character add sheet:Wren, thief 3")
    await alice("/character set level:4")
    assert "30% × level 4" in (await alice("/thief roll skill:Open Locks")).card.text


async def test_a_form_takes_several_lines_across_a_restart(game, alice):
    await alice("/character add")
    await game.restart()
    card = (await alice.fill(sheet="Tamsin\nAstrogation-1\nVacc Suit-0")).private
    assert "Astrogation 1, Vacc Suit 0" in card and "Missing\nSTR, DEX" in card


async def test_an_import_and_an_export_that_imports_back_unchanged(alice, bob):
    imported = await alice("/character import", file=("zoe.json", TWODSIX.encode("utf-16")))
    assert "STR 5/7 (−1)" in imported.private and "Cutlass" in imported.private
    (file,) = (await alice("/character export")).whisper.files
    await bob("/character import", file=file)
    assert (await bob("/character export")).whisper.files == (file,)


async def test_the_same_name_replaces_and_hands_back_the_old_sheet(alice):
    await alice(ORLA)
    replaced = (await alice("/character add sheet:orla venn 777777")).whisper
    assert "Replaced" in replaced.text and b"Recon" in replaced.files[0][1]
    assert (await alice("/character list")).private.count("\n") == 1


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"{", "JSON is broken"),
        (b"x" * (2**21 + 1), "over 2 MB"),
        (b"Bo 7777", "no characteristic"),
    ],
    ids=["json", "size", "text"],
)
async def test_a_bad_file_changes_nothing(game, alice, data, cause):
    before = await game.rows()
    assert cause in (await alice("/character import", file=("bad.json", data))).private
    assert await game.rows() == before


async def test_fifty_characters_at_most(alice):
    rows = "".join(f"Wren {number},thief,1\n" for number in range(50))
    added = await alice("/character import", file=("all.csv", f"Name,Class,Level\n{rows}".encode()))
    assert "Added 50" in added.private and "Wren 49" in added.private
    assert "50 characters" in (await alice(ORLA)).private


async def test_damage_is_public_and_logged_and_shows_on_the_sheet(alice, bob):
    await alice(ORLA)
    card = (await alice("/character hurt points:10")).card.text
    assert "Takes 10 damage" in card and "DEX −2 · END −8" in card and "DEX 8/10 (+0)" in card
    assert "unconscious" in (await alice("/character hurt points:7 characteristic:STR")).card.text
    assert "Unconscious" in (await alice("/character show")).private
    assert "dead" in (await alice("/character hurt points:8")).card.text
    assert "dead" in (await alice("/character list")).private
    assert "Heals 25 points · conscious" in (await alice("/character heal points:99")).card.text
    assert "Takes 10 damage" in (await bob("/log show")).private


async def test_hit_points_are_hurt_and_healed_and_survive_edit(game, alice):
    added = await alice("/character add sheet:Wren, thief 3, HP 9, AC 7, DEX 16, short bow 1d6")
    assert "HP 9 · AC 7 [12]" in added.private and "short bow 1d6 · missile" in added.private
    assert "HP 5/9" in (await alice("/character hurt points:4")).card.text
    await game.restart()
    await alice("/character set characteristic:WIS score:13")
    await alice.press("Edit")
    text = alice.form["sheet"]["value"].replace("Weapons:", "Weapons:\ndagger d4")
    saved = (await alice.fill(sheet=text)).private
    assert "WIS 13 · DEX 16\nHP 5/9" in saved and "dagger 1d4\nshort bow 1d6" in saved
    assert "Takes 7 damage · dead" in (await alice("/character hurt points:7")).card.text
    assert "Heals 9 points" in (await alice("/character heal points:20")).card.text


async def test_a_monster_and_an_animal_are_stored_and_shown(gm):
    await gm("/character add sheet:Imp: AC 6 [13], HD 1-1 (3hp), Att 2 × claw (1d3), ML 7")
    assert "Monster, HD 1-1\nAC 6 [13] · Morale 7" in (await gm("/character show")).private
    assert "no hit points" in (await gm("/character hurt points:1")).private
    added = (await gm("/character add sheet:Gnasher, Hits 24, Melee-1, Bite 2D, Goo 1D")).private
    assert "Bite 2D · Melee (natural)\nGoo 1D · no skill" in added and "Missing" not in added
    assert "Takes 30 damage · down\nHits 0/24" in (await gm("/character hurt points:30")).private


async def test_an_npcs_damage_leaves_no_sign(gm, alice, bob):
    await gm("/character add sheet:Guard 777777")
    await alice("/character add sheet:Porter 777777 npc:true")
    assert "END 4/7" in (await gm("/character hurt points:3")).private
    assert "END 5/7" in (await gm("/character heal points:1 character:guard")).private
    assert "END 4/7" in (await alice("/character hurt points:3 character:porter")).private
    assert "damage" not in (await bob("/log show")).private


async def test_the_gm_may_show_hurt_and_heal_the_party_and_nothing_else(game, gm, alice, bob):
    await alice(ORLA)
    shown = (await gm("/character show character:orla")).whisper
    assert "Recon 2" in shown.text and not shown.buttons
    assert "by the GM" in (await gm("/character hurt points:3 character:orla")).card.text
    assert "END 6/8" in (await gm("/character heal points:1 character:orla")).card.text
    before = await game.rows("characters")
    for command in ("set skill:Recon level:0", "export", "use", "remove", "show share:true"):
        assert "Orla Venn's player" in (await gm(f"/character {command} character:orla")).private
    assert await gm.suggestions("character set", "character") == {}
    assert "another player's" in (await bob("/character hurt points:3 character:orla")).private
    assert await game.rows("characters") == before


async def test_choosing_a_character_joins_the_party_and_an_npc_stays_out(game, gm, alice):
    await alice.at(game.channel())(ORLA)
    await alice("/character add npc:true")
    assert "Added as an NPC" in (await alice.fill(sheet="Porter 777777")).private
    assert (await alice("/character show")).private.startswith("Orla")
    assert await gm.suggestions("character show", "character") == {}
    await alice("/character use character:orla")
    (offered,) = await gm.suggestions("character show", "character")
    assert offered.startswith("Orla")


@pytest.mark.parametrize("option", ["none:true", "character:none"])
async def test_playing_as_yourself(alice, option):
    await alice(ORLA)
    assert "as yourself" in (await alice(f"/character use {option}")).private
    assert "Orla" not in (await alice("/check")).card.text
    assert "no active character" in (await alice("/character show")).private
    assert "Give either" in (await alice("/character use")).private


async def test_set_says_what_it_did(alice):
    await alice(ORLA)
    for options, said in (
        ("skill:Pilot level:2", "Pilot (spacecraft) from 1 to 2"),
        ("skill:Pilot level:-3", "removed 1 skill"),
        ("skill:Origami level:1", "added Origami 1, which is not a core skill"),
        ("skill:Recno level:1", "Did you mean Recon?"),
    ):
        assert said in (await alice(f"/character set {options}")).private


async def test_edit_opens_the_sheet_as_text_and_can_rename_it(game, alice):
    await alice(ORLA)
    await alice("/character hurt points:3")
    await alice("/character show")
    await alice.press("Edit")
    text = alice.form["sheet"]["value"]
    assert text == (
        "Name: Orla Venn\nSTR 7 DEX 10 END 5/8 INT 6 EDU 9 SOC 6\nWeapons:\nSkills:\n"
        "Jack-of-All-Trades 1\nPilot (spacecraft) 1\nRecon 2"
    )
    await game.restart()
    saved = await alice.fill(sheet=text.replace("Venn", "Marsh").replace("Recon 2", "Recon 3"))
    assert "END 5/8" in saved.private and "Recon 3" in saved.private
    roster = (await alice("/character list")).private
    assert "Orla Marsh" in roster and "Venn" not in roster


async def test_only_the_owner_can_edit(gm, alice):
    added = (await alice(ORLA)).whisper
    shared = (await alice("/character show share:true")).card
    assert "not yours" in (await gm.press_id(added.button("Edit"), shared)).private
    await alice("/character remove character:orla")
    assert "removed" in (await alice.press("Edit", added)).private


async def test_an_edit_takes_no_other_characters_name(game, alice):
    await alice("/character add sheet:Wren, thief 3")
    await alice(ORLA)
    before = await game.rows("characters")
    await alice.press("Edit")
    assert "another character called wren" in (await alice.fill(sheet="wren 777777")).private
    assert await game.rows("characters") == before
    await alice.press("Try again")
    assert alice.form["sheet"]["value"] == "wren 777777"
    assert "Saved" in (await alice.fill(sheet="Robin 777777")).private
    assert "Orla" not in (await alice("/character list")).private


async def test_an_edit_does_not_silently_undo_damage_taken_meanwhile(gm, alice):
    await alice(ORLA)
    await alice.press("Edit")
    text = alice.form["sheet"]["value"]
    await gm("/character hurt points:3 character:orla")
    assert "changed while you were editing" in (await alice.fill(sheet=text)).private
    await alice.press("Try again")
    assert "END 8 " in (await alice.fill(sheet=text)).private


async def test_a_refused_form_reopens_with_what_was_typed(game, alice):
    await alice("/character add npc:true")
    refusal = (await alice.fill(sheet="Guard\n77777\nRecon-1")).whisper
    assert "not a UPP" in refusal.text
    await game.restart()
    await alice.press("Try again")
    assert alice.form["sheet"]["value"] == "Guard\n77777\nRecon-1"
    assert "Added as an NPC" in (await alice.fill(sheet="Guard\n777777\nRecon-1")).private
    assert await game.rows("scenes") == {"scenes": []}
    assert "out of date" in (await alice.press("Try again", refusal)).private


async def test_a_refused_sheet_is_erased_with_its_typist(game, alice):
    await alice("/character add")
    await alice.fill(sheet="Zebedee 77777")
    assert "Zebedee" in str(await game.rows())
    await user_data.erase_user(game.database, alice.id)
    assert "Zebedee" not in str(await game.rows())


async def test_a_csv_adds_every_row_or_none(game, alice):
    await alice("/character add sheet:Ada 555555")
    crew = "Name,UPP,Skills\nIvo,789A65,Pilot-1\nAda,777777,Medic-2\n"
    before = await game.rows()
    refused = await alice("/character import", file=("crew.csv", f"{crew}Cy,7777A,".encode()))
    assert "Nothing was added, because of row 4 (Cy)" in refused.private
    assert await game.rows() == before
    added = (await alice("/character import", file=("crew.csv", crew.encode()))).whisper
    assert (
        "Added 2 characters" in added.text and "Ada · Traveller, 1 skill · replaced" in added.text
    )
    assert (await alice("/character show")).private.startswith("Ivo")
    assert "STR 5" in (await alice("/character import", file=added.files[0])).private


async def test_an_old_school_character_is_stored_and_shown(game, alice):
    await alice("/character add sheet:Durgan, dwarf 3, STR 16, Listen 3 in 6")
    await alice("/character set level:4 characteristic:STR score:17")
    await game.restart()
    assert "Level 4 dwarf\nSTR 17\nListen 3 in 6" in (await alice("/character show")).private


async def test_an_optional_characteristic_counts_in_a_check(alice):
    await alice("/character add sheet:Bo 777777 LCK 10 Gambler-1")
    assert "LCK +1" in (await alice("/check skill:gambler characteristic:luck")).card.text


async def test_a_skill_that_is_nearly_a_core_one_is_pointed_out(alice):
    added = (await alice("/character add Bo 777777 Pilot 1, Medik 2, Origami 1")).private
    assert "Check the spelling\nMedik: Medic?" in added and "Origami:" not in added
    assert "spelling" not in (await alice(ORLA)).private


async def test_a_skill_that_no_edition_has_is_shown_as_a_doubt_when_it_is_added(alice):
    added = (await alice("/character add sheet:Ana 777777 Pilot-1, Rifle-1, Fame-4")).private
    assert "Are these skills?\nFame\n" in added
    assert "Are these" not in (await alice("/character show")).private


async def test_a_lone_unknown_skill_is_said_to_be_perhaps_a_class(alice):
    added = (await alice("/character add sheet:Zed, tinker 3")).private
    assert "A skill, or a class?" in added and "as in Zed, tinker level 3." in added
    assert "Level 3 tinker" in (await alice("/character add sheet:Zed, tinker level 3")).private
    assert "a class?" not in (await alice("/character add sheet:Nav 777777 Origami 2")).private


async def test_a_sheet_with_the_most_weapons_fits_a_card_and_a_form(alice):
    names = [f"{letter.upper()}{'x' * 20} {'y' * 24} rifle" for letter in "abcdefghijklmnopqrstu"]
    await alice(f"/character add sheet:Ana 777777, {', '.join(f'{x} 3D AP 5' for x in names)}")
    assert names[0] in (await alice("/character show")).private
    await alice.press("Edit")
    assert [x for x in names if x in alice.form["sheet"]["value"]] == names[:20]
