"""Supplies and a gun's traits, as they are typed and as Foundry keeps them."""

import json

import pytest

from bot.readers.sheets import foes, typed, writing
from tests.readers.helpers import upload


def counts(sheet):
    return ", ".join(f"{x.name} {x.count}" for x in sheet.supplies)


def traits(sheet):
    return "; ".join(" ".join([x.name, *writing.traits(x)]) for x in sheet.weapons)


@pytest.mark.parametrize(
    ("text", "counted", "left_out"),
    [
        ("6 torches, Rations (7), arrows x20", "torches 6, rations 7, arrows 20", ""),
        ("0 bolts, Oil (3 flasks)", "bolts 0, flasks of oil 3", ""),
        ("HP 7 Torches: 6 Rations: 7 AC 5", "torches 6, rations 7", ""),
        ("six torches 2 weeks of rations", "torches 6, rations 14", ""),
        ("Rations (iron, 7 days), 3 days' standard rations", "rations 10", ""),
        ("3 flasks of oil, crossbow, 30 quarrels", "flasks of oil 3, bolts 30", "crossbow"),
        ("arrows, 1 lantern", "", "arrows|1 lantern"),
        (
            "Gear: pack (6 torches, rope), 5 silver arrows",
            "torches 6",
            "Gear: pack (rope), 5 silver arrows",
        ),
        ("Equipment:\n- 6x Torch\n- quiver of 20 arrows", "torches 6, arrows 20", "quiver"),
        ("bow 1d6 (20 arrows)\nEquipment: 20 arrows", "arrows 20", "20 arrows"),
        ("Supplies: 12 spikes, credits 1,200, rope, HP 7", "spikes 12, credits 1200", "rope"),
        ("Supplies:\nchalk 3\nNotes:\n4 arrows", "chalk 3", "Notes, 4 arrows"),
        ("Supplies: air 1000000000", "", "air 1000000000"),
        ("torches -2, 1.5 rations", "", "torches -2|1.5 rations"),
        ("Notes: owes Bo, 3 arrows", "", "Notes: owes Bo, 3 arrows"),
        ("oil 1d8, short bow 1d6, torch (1d4)", "", ""),
    ],
)
def test_what_a_sheet_counts(text, counted, left_out):
    reading = typed.read(f"Wren, thief 3, {text}")
    assert (counts(reading.character), "|".join(reading.left_out)) == (counted, left_out)


def test_arrows_are_not_added_to_a_bows_damage():
    sheet = typed.read("Wren, thief 3, short bow 1d6 + 20 arrows").character
    assert (sheet.weapons[0].damage.bonus, counts(sheet)) == (0, "arrows 20")


@pytest.mark.parametrize(
    ("text", "name", "skills", "counted"),
    [
        ("Bo 777777 Pilot 2, oil 2", "Bo", ["Pilot"], "flasks of oil 2"),
        ("Bo 777777 Skills: Pilot 2, Oil 1, rations 7", "Bo", ["Oil", "Pilot"], "rations 7"),
        ("Bo 777777 Oil-2, Profession (oil 1)", "Bo", ["Oil", "Profession"], ""),
        (
            "Bo 777777 Supplies: explosives 3, Pilot-2, Recon-1",
            "Bo",
            ["Pilot", "Recon"],
            "explosives 3",
        ),
        ("Bolt 777777", "Bolt", [], ""),
        ("Name: Arrow 7\nSTR 7", "Arrow 7", [], ""),
        ("Name,UPP,Rations,Supplies\nBo,777777,7,air 4", "Bo", [], "rations 7, air 4"),
    ],
)
def test_supplies_are_told_from_skills_and_names(text, name, skills, counted):
    sheet = typed.read(text).character
    assert (sheet.name, [x.name.skill for x in sheet.skills], counts(sheet)) == (
        name,
        skills,
        counted,
    )


def test_supplies_are_told_from_a_monsters_attacks():
    sheet = typed.read("Imp, HD 1, Att: 1 × bolt (6), 2 × arrows (1d6), Arrows (40)").character
    assert (traits(sheet), counts(sheet)) == ("bolt; arrows", "arrows 40")
    assert not typed.read("Imp, HD 1, Attacks: 2 arrows").character.supplies


def test_a_count_just_after_a_foes_name_is_the_supplys():
    (foe,) = foes.read_foes("Bog Ape: flasks of oil x30, quibbles, HD 2")
    assert (foe.name, foe.count, counts(foe.reading.character)) == (
        "Bog Ape",
        1,
        "flasks of oil 30",
    )


def test_quoted_lines_are_never_a_stat_blocks_description():
    sheet = typed.read('Imp, HD 1, ML 7\nWeapon: "hook (1" 1d4\nSupply: "it is air." 4').character
    assert (traits(sheet), counts(sheet)) == ("hook (1", "it is air. 4")


def test_a_foes_supplies_are_no_more_foes():
    listed = foes.read_foes("goblin x7, HD 1, 3 flasks of oil, torch x2, orc with arrows x20, HD 1")
    found = [(x.name, x.count, counts(x.reading.character)) for x in listed]
    assert found == [("Goblin", 7, "flasks of oil 3, torches 2"), ("Orc", 1, "arrows 20")]


@pytest.mark.parametrize(
    ("text", "read", "left_out"),
    [
        ("Stunner 3D Stun Pilot-2", "Stunner Stun", ""),
        ("Rifle 3D Auto 3, Magazine 30, Recon-1", "Rifle Auto 3 Magazine 30", ""),
        ("Stunner (2D+3, Zero-G, Stun)", "Stunner Stun", "Zero-G"),
        ("Rifle 3D Stun AP 3 Auto (2); Mag 0/40", "Rifle AP 3 Auto 2 Stun Magazine 0/40", ""),
        ("Rifle: Damage 3D, Range 250m, Traits: Auto 2", "Rifle Auto 2", "Range 250m"),
        ("Rifle 3D (AP 5 Lo-Pen, Stun on robots)", "Rifle AP 5", "Lo-Pen|Stun on robots"),
        ("Blade 2D, Stun Stick 2D, Stun grenade 3D", "Blade; Stun Stick; Stun grenade", ""),
        ("Rifle 3D, Magazine 40/30, Auto 99", "Rifle", "Magazine 40/30|Auto 99"),
        (
            "Weapon|TL|Damage|Magazine|Traits\n--|--|--|--|--\nACR|9|3D|40|Auto 3\nBlade|-|2D|-|-",
            "ACR Auto 3 Magazine 40; Blade",
            "TL 9",
        ),
    ],
)
def test_a_guns_traits(text, read, left_out):
    reading = typed.read(f"Bo 777777\n{text}")
    assert (traits(reading.character), "|".join(reading.left_out)) == (read, left_out)


def test_a_guns_traits_in_a_table_of_characters():
    text = 'Name,UPP,Weapon,Damage,Magazine,Traits\nBo,777777,Rifle,3D,30,"Auto 2, AP 1"'
    assert traits(typed.read(text).character) == "Rifle AP 1 Auto 2 Magazine 30"


def imported(system, *items):
    data = {
        "ose": {"details": {"class": "Thief", "level": 3}, "scores": {"str": {"value": 9}}},
        "basicfantasyrpg": {"class": {"value": "Thief"}, "level": {"value": 3}},
        "mgt2e": {"characteristics": {"STR": {"value": 7}}},
        "twodsix": {"characteristics": {"strength": {"value": 7}}},
    }[system]
    listed = [{"_id": name, "name": name, "type": kind, "system": own} for name, kind, own in items]
    actor = {"name": "Bo", "_stats": {"systemId": system}, "system": data, "items": listed}
    return upload(json.dumps(actor).encode())


@pytest.mark.parametrize(
    ("system", "name", "kind", "data", "counted"),
    [
        ("ose", "Torches (6)", "item", {"quantity": {"value": 1, "max": 6}}, "torches 1"),
        ("ose", "Torches (6)", "item", {"quantity": {"value": 1, "max": 0}}, "torches 6"),
        ("ose", "Torches (6)", "item", {"quantity": {"value": 4, "max": 0}}, "torches 4"),
        ("ose", "Arrows", "item", {"quantity": {"value": 0, "max": 20}}, "arrows 0"),
        ("ose", "Torch", "weapon", {"quantity": {"value": 0}, "damage": "1d4"}, ""),
        (
            "basicfantasyrpg",
            "Rations, Dry, one week",
            "item",
            {"quantity": {"value": 2}},
            "rations 14",
        ),
        ("basicfantasyrpg", "Oil (flask)", "item", {"quantity": {"value": "3"}}, "flasks of oil 3"),
        ("basicfantasyrpg", "Light Quarrel", "item", {"quantity": {"value": 9}}, "bolts 9"),
        ("basicfantasyrpg", "Silver Longbow Arrow", "item", {"quantity": {"value": 9}}, ""),
        ("mgt2e", "Rations", "item", {"quantity": 5}, "rations 5"),
        (
            "twodsix",
            "Arrows",
            "consumable",
            {"quantity": 2, "max": 20, "currentCount": 3},
            "arrows 23",
        ),
    ],
)
def test_foundrys_quantities(system, name, kind, data, counted):
    reading = imported(system, (name, kind, data))
    assert counts(reading.character) == counted
    assert (name in reading.left_out) == (not counted and kind != "weapon")


def test_foundrys_guns():
    gun = {"damage": "3D", "traits": "auto 3, stun, zeroG", "magazine": 30, "ammo": 27}
    reading = imported("mgt2e", ("Gun", "weapon", {"weapon": gun}))
    assert traits(reading.character) == "Gun Auto 3 Stun Magazine 27/30"
    reading = imported(
        "twodsix",
        ("ACR", "weapon", {"damage": "3d6", "rateOfFire": "2", "useConsumableForAttack": "Clip"}),
        ("Clip", "consumable", {"max": 40, "currentCount": 12}),
        ("Stunner", "weapon", {"damage": "3d6", "damageType": "stun", "ammo": "10"}),
        ("EMP", "weapon", {"damage": "3d6", "rateOfFire": "1/4", "features": "Stun (on machines)"}),
    )
    assert traits(reading.character) == "ACR Auto 2 Magazine 12/40; Stunner Stun Magazine 10; EMP"
