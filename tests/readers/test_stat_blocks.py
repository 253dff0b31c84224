"""The ways in which books write a creature's numbers, and what stands in for one left out."""

import pytest

from bot.readers.sheets import typed, writing
from bot.readers.sheets.stand_ins import stand_ins
from migrations.format_4 import sheets as migration
from migrations.rewriting import document, value_of
from rules.errors import Refusal
from rules.fight.classes import saves_of
from tests.readers.helpers import upload

F4 = "SV D10 W11 P12 B13 S14"
CLAWS = "2 × claws 1d4\nbite 1d8"


@pytest.mark.parametrize(
    ("given", "written"),
    [
        ("sword +1 (1d8)", "sword +1 1d8+1"),
        ("sword +1 (1d8+1)", "sword +1 1d8+1"),
        ("+2 axe 1d6", "axe +2 1d6+2"),
        ("sword -1 (1d8)", "sword -1 1d8-1"),
        ("Save F4", F4),
        ("Save As: Fighter: 4", F4),
        ("Save MU6", "SV D11 W12 P11 B14 S12"),
        ("Save NM", "SV D14 W15 P16 B17 S18"),
        ("Saves: Breath 13, Poison/Death 10, Wand 11, Staves or Spells 14, Turn to Stone 12", F4),
        (
            "Paralyzation/Poison/Death 10, Petrification/Polymorph 12, Rod/Staff/Wand 11, "
            "Breath Weapon 13, Spell 14",
            F4,
        ),
        ("#At 2 claws/1 bite, Dam 1d4/1d4/1d8", CLAWS),
        ("\nNo. of Attacks: 2 claws, 1 bite\nDamage: 1d4 claw, 1d8 bite", CLAWS),
        ("\nAttacks: 3 (2 claws, bite)\nMorale: 8\nDamage: 1-4/1-4/1-8", CLAWS),
        ("Att [2 × claws (1d4), 1 × bite (1d8)] or breath", CLAWS),
        ("\nAttacks\n2 claws (1d4), bite (1d8)", CLAWS),
        ("Attacks: 1 bite, 2 claws; Damage: 1d4 claw, 1d8 bite", CLAWS),
        ("Att 2 claws/1 bite or 1 breath, Dam 1d4/1d4/1d8 or breath", f"{CLAWS}\nChances"),
        ("Att 2 × claws\n(1d4), 1 ×\nbite (1d8), ML\n7", CLAWS),
        ("Att 1 × bite (1d4) or 1 × bite (2d6)", "bite 1d4\nsecond bite 2d6"),
        ("#AT 3, D 1-4/1-4/2-7", "2 × attack 1d4\nsecond attack 1d6+1"),
        ("Att 1 × maul (3-18)", "maul 3d6"),
        ("sting (1 + poison)", "sting (1 + poison)"),
        ("touch (paralysis)", "touch (0 + paralysis)"),
        ("bite (1d4 + 10% chance of fever)", "bite (1d4 + 10% chance of fever)"),
        ("touch (1d6 + 1 level)", "touch (1d6 + 1 level)"),
        ("fist (1d8+1d6 heat)", "fist (1d8 + 1d6 heat)"),
        ("No. Appearing 1d4, Lair 2d4", "NA 1d4\nWeapons:\nChances"),
        ("Rations (7), horn (hunting)", "Weapons:\nChances"),
        ("HP 1d8 (6)", "HP 6"),
        ("Loyalty 8", "Loyalty 8"),
        ("Armor Class: -2; Hoard Class: XII", "AC -2 [21]"),
    ],
)
def test_a_monsters_field(given, written):
    assert written in writing.as_text(typed.read(f"Bog Ape, HD 3, {given}").character)


@pytest.mark.parametrize(
    ("sheet", "written"),
    [
        ("Ogre, AC 5, Morale 7", "Class: monster\nAC 5 [14], ML 7"),
        ("Dray, normal human, HP 3, AC 9", "Class: normal human"),
        ("Bo 777777, Armour: Reflec (+10 vs lasers), Mesh (+2)", "Armour 2\nArmour +10 vs lasers"),
        ("Bo 777777, Ablat (+1, +6 vs. lasers)", "Armour 1\nArmour +5 vs lasers"),
        ("Bo 777777, Mesh (+2), Cloth (+8), Subdermal armour (+1)", "Armour 9"),
        ("Bo 777777 Pilot-1\nTraining: Medic 1 (4 of 8 weeks)", "Skills:\nPilot 1"),
        ("Name,UPP,Weapon,Damage\nBo,777777,Rifle,3D", "Rifle 3D"),
        ("Name,Damage,UPP,Weapon\nBo,3D,777777,Rifle", "Rifle 3D"),
        ("Name,HD,Attacks,Damage\nCat,2,2 claws/1 bite,1d4/1d4/1d8", CLAWS),
    ],
)
def test_a_sheet(sheet, written):
    assert written in writing.as_text(typed.read(sheet).character)


def test_two_paragraphs_are_two_characters():
    with pytest.raises(Refusal, match="two characters"):
        typed.read("Ana, Chaotic Thief 3\n\nBo, Lawful Fighter 2")


@pytest.mark.parametrize(("dice", "spells"), [(15, 8), (16, 6), (19, 4), (22, 2)])
def test_a_great_monsters_saves(dice, spells):
    assert saves_of(typed.read(f"Wyrm, HD {dice}").character).spells == spells


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ("Ape, HD 2, Att 1 × bite (1d6 × 10)", ["There is one attack, for 1d6."]),
        ("Ape, HD 2, Att 1 × bite (1d6), 1 × roar", ["The only attacks are bite."]),
        ("Ape, HD 2, Save Q4", ["Saves go by its Hit Dice."]),
        ("Ape, HD 2, hp lots", ["Each copy rolls 2d8 for its hit points."]),
        ("Ape, AC 5, HD 3-7", ["With no hit points, damage is only tallied."]),
        ("Ape, HD 2, MV 90'", []),
    ],
)
def test_what_stands_in(sheet, said):
    assert stand_ins(typed.read(sheet)) == said


def test_a_stored_or_exported_sword_gains_its_plus():
    dice = ({"dice": 1, "sides": 8, "bonus": n} for n in (0, 2))
    weapons = [{"name": "sword +1", "damage": x} for x in dice]
    stored = migration.sheet(document(3, {"kind": "thief", "fields": {"weapons": weapons}}))
    migrated = value_of(stored)["fields"]["weapons"]
    assert [(x["bonus"], x["damage"]["bonus"]) for x in migrated] == [(1, 1), (1, 2)]
    export = {"stardelve": 1, "name": "Wren", "thief_level": 3, "weapons": weapons}
    imported = upload(str(export).replace("'", '"').encode()).character.weapons
    assert [(x.bonus, x.damage.bonus) for x in imported] == [(1, 1), (1, 2)]
