"""A sheet's weapons, armour and numbers for a fight: typed, or from Foundry."""

import json
from dataclasses import replace

import pytest

from bot.readers.sheets import typed
from rules.characters import damage
from rules.characters.combat import Damage, HitDice, HitPoints, Saves, Weapon
from rules.characters.damage import Condition
from rules.characters.sheets import Adventurer, Monster, Thief, Traveller
from rules.characters.skills import understood
from rules.errors import Refusal
from tests.readers.helpers import source, upload

ORLA = typed.read("Orla 7A8696 Gun Combat (slug)-1").character
WREN = Thief("Wren", 3)
SLUG, ENERGY = understood("Gun Combat (slug)"), understood("Gun Combat (energy)")
AUTOPISTOL = Weapon("Autopistol", Damage(3, bonus=-3), skill=SLUG)
SWORD, BOW = Weapon("sword", Damage(1, 8)), Weapon("short bow", Damage(1), missile=True)
SAVES = Saves(13, 14, 13, 16, 15)
GNASHER = replace(
    typed.read("Gnasher, Melee-1").character,
    weapons=(Weapon("Bite", Damage(2), skill=understood("Melee (natural)")),),
    armour=2,
    hit_points=HitPoints(24, 24),
)
IMP = Monster("Bog Imp", armour_class=6, morale=7, hit_dice=HitDice(1, -1))
SHEETS = [
    (
        "Orla 7A8696 Gun Combat (slug)-1, Autopistol 3D-3, Cloth armour (+8)",
        replace(ORLA, weapons=(AUTOPISTOL,), armour=8),
    ),
    (
        "Orla 7A8696\nGun Combat (slug)-1\nEquipment\nAutopistol (3D−3)\nVacc Suit (TL10) (+8)",
        replace(ORLA, weapons=(AUTOPISTOL,), armour=8),
    ),
    (
        "Orla 7A8696 Gun Combat (slug)-1\n"
        "Weapons: Zapper 4D AP 5 (Gun Combat (energy)), Stick 1D (Melee), Doom 2DD\nArmour: 5",
        replace(
            ORLA,
            armour=5,
            weapons=(
                Weapon("Zapper", Damage(4), 5, ENERGY),
                Weapon("Stick", Damage(1), skill=understood("Melee")),
                Weapon("Doom", Damage(2, destructive=True)),
            ),
        ),
    ),
    (
        "Orla 7A8696 Gun Combat (slug)-1, Laser rifle (5D, AP 2, Zero-G), Hits 25",
        replace(ORLA, weapons=(Weapon("Laser rifle", Damage(5), 2, ENERGY),)),
    ),
    (
        "Orla 7A8696 Gun Combat (slug)-1, Autopistol TL6 10m 3D-3, Protection: +8",
        replace(ORLA, weapons=(AUTOPISTOL,), armour=8),
    ),
    ("Orla 7A8696 Gun Combat (slug)-1\nNotes: fell 3D metres, and lost her armour (+8)", ORLA),
    (
        "Wren, thief 3, HP 7/9, AC 7, STR 9 DEX 16, sword 1d8, short bow 1d6",
        replace(
            WREN,
            strength=9,
            dexterity=16,
            hit_points=HitPoints(9, 7),
            armour_class=7,
            weapons=(SWORD, BOW),
        ),
    ),
    (
        "Wren, level 3 thief\nsword 1d8\nrock d3 (missile)\nAC 10 [9]",
        replace(WREN, armour_class=10, weapons=(SWORD, Weapon("rock", Damage(1, 3), missile=True))),
    ),
    (
        "Wren, thief 3\nCurrent HP: 3\nMax HP: 9\nArmor Class: 14\nHD 3d4",
        replace(WREN, hit_points=HitPoints(9, 3), armour_class=5),
    ),
    (
        "Wren, thief 3\nSaves: Death/Poison: 13, Wands: 14, Paralysis: 13, Breath: 16, Spells: 15",
        replace(WREN, saves=SAVES),
    ),
    (
        'Name,Class,Level,WIS,HP,Weapons\nWren,Thief,3,8,7,"sword 1d8, short bow 1d6"',
        replace(WREN, wisdom=8, hit_points=HitPoints(7, 7), weapons=(SWORD, BOW)),
    ),
    (
        "Vex, assassin 4, THAC0 19, SV D13 W14 P13 B16 S15",
        Adventurer("Vex", 4, "assassin", thac0=19, saves=SAVES),
    ),
    ("Vex, assassin 4, AB +2", Adventurer("Vex", 4, "assassin", thac0=17)),
    (
        "Bog Imp: AC 6 [13], HD 1-1 (3hp), Att 1 × spear (1d6), THAC0 19 [0], MV 60' (20'), "
        "SV D14 W15 P16 B17 S18 (NH), ML 7, NA 2d4 (6d10)",
        replace(
            IMP,
            weapons=(Weapon("spear", Damage(1)),),
            thac0=19,
            appearing=Damage(2, 4),
            saves=Saves(14, 15, 16, 17, 18),
        ),
    ),
    (
        "Bog Imp (AC 6, HD 1–1*, hp 4, 2 x claw 1d3, Save F1, Morale 7)",
        replace(
            IMP,
            hit_points=HitPoints(4, 4),
            weapons=(Weapon("claw", Damage(1, 3), attacks=2),),
            saves=Saves(12, 13, 14, 15, 16),
        ),
    ),
    (
        "Bog Imp\nAC 6, HD 1-1, Att 2 claws (1d3), ML 7\nA chief and 2d6 guards live in the lair.",
        replace(IMP, weapons=(Weapon("claws", Damage(1, 3), attacks=2),)),
    ),
    (
        "Orla 7A8696 Gun Combat (slug)-1\nArmor: Cloth Armor (TL 10, Protection 5)",
        replace(ORLA, armour=5),
    ),
    ("Guard, Armour 5, Autopistol 3D-3", Traveller("Guard", (), (), (AUTOPISTOL,), 5)),
    ("Gnasher, Hits 24, Armour 2, Melee-1, Bite 2D", GNASHER),
    ("Gnasher, Hits: 24, Armor: 2, Melee-1, Bite (2D)", GNASHER),
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " "])
@pytest.mark.parametrize(("text", "sheet"), SHEETS)
def test_a_typed_sheets_parts(text, sheet, line_end):
    assert typed.read(text.replace("\n", line_end)).character == sheet


def test_a_spreadsheets_blank_rows_and_decimal_points_change_nothing():
    plain = "Name,Class,Level,STR,HP,AC\nWren,Thief,3,9,7,-1\nBo,Dwarf,2,15,12,4"
    saved = "Name,Class,Level,STR,HP,AC\nWren,Thief,3.0,9.0,7.0,-1.0\n\nBo,Dwarf,2,15,12.00,4"
    assert typed.read_all(saved) == typed.read_all(plain)
    assert [x.character.armour_class for x in typed.read_all(saved)] == [-1, 4]


def test_a_monster_may_have_a_classs_name():
    text = "Acolyte\n1st level clerics on the road.\nArmour Class 6 [13]\nHit Dice 1-1\nMorale 7"
    assert typed.read(text).character == replace(IMP, name="Acolyte")


def test_a_weapon_uses_a_skill_of_the_sheets_own():
    bo = typed.read(
        "Bo 777777 Rifle-1, Pistol-2, Origami-1, Rifle 3D, Crane 1D (Origami)"
    ).character
    assert [bo.skill(str(weapon.skill))[1] for weapon in bo.weapons] == [1, 1]


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("Wren, thief 3, HP 12/9, ML 15, axe 0d6", {"HP 12/9", "ML 15", "axe 0d6"}),
        ("Wren, thief 3, AC 7, AC 9, HD 3", {"AC 9", "HD 3"}),
        ("Wren, thief 3, fangs (1d4, rusty), loot 3d6 x 10", {"rusty", "loot 3d6 x 10"}),
        ("Bo 777777, HP 9\nWeapons: Blade 2D (Bulky), a rope", {"HP 9", "Bulky", "a rope"}),
    ],
)
def test_a_part_that_cannot_be_used_is_named(text, left_out):
    assert set(typed.read(text).left_out) == left_out


@pytest.mark.parametrize(
    ("sheet", "fallen"),
    [(replace(WREN, hit_points=HitPoints(24, 24)), Condition.DEAD), (GNASHER, Condition.DOWN)],
)
def test_hit_points_run_out_and_come_back(sheet, fallen):
    grazed, felled = damage.hurt(sheet, 23), damage.hurt(sheet, 30)
    assert (grazed.hit_points.current, damage.condition(grazed)) == (1, None)
    assert (felled.hit_points.current, damage.condition(felled)) == (0, fallen)
    assert damage.heal(felled, 1) == grazed and damage.heal(felled, 99) == sheet
    assert damage.is_hurt(grazed) and not damage.is_hurt(sheet)
    with pytest.raises(Refusal, match="already"):
        damage.hurt(felled, 1)


def item(name, kind, **system):
    return {"name": name, "type": kind, "system": system}


def actor(file, items, **system):
    document = json.loads(source(f"{file}.json"))
    document["system"] |= system
    document["items"] += items
    return upload(json.dumps(document).encode())


def values(names, numbers):
    return {name: {"value": n} for name, n in zip(names.split(), numbers, strict=True)}


def test_a_twodsix_actors_equipped_gear():
    reading = actor(
        "twodsix",
        [
            item(
                "Zip", "weapon", damage="3d6-3", armorPiercing="2", skill="s2", equipped="equipped"
            ),
            item("Spare", "weapon", damage="2d6", equipped="ship"),
            item("Cloth", "armor", armor=8, equipped="equipped"),
            item("Mesh", "armor", armor=2, equipped="backpack"),
        ],
    )
    zip_gun = Weapon("Zip", Damage(3, bonus=-3), 2, understood("Gun Combat"))
    assert (reading.character.weapons, reading.character.armour) == ((zip_gun,), 8)
    assert reading.left_out == ("Cutlass", "Spare", "Mesh")


def test_an_mgt2e_actors_equipped_gear_and_a_creatures_hits():
    zapper = {"damage": "4D", "skill": "guncombat.energy", "traits": "Auto 2, AP 5"}
    items = [
        item("Zapper", "weapon", weapon=zapper, status="equipped"),
        item("Cloth", "armour", armour={"protection": "8"}, status="equipped"),
        item("Hide", "armour", armour={"protection": 1, "form": "natural"}),
        item("Mesh", "armour", armour={"protection": 2}, status="carried"),
    ]
    hits = {"value": 20, "max": 24, "damage": 4}
    zoe = actor("mgt2e", items, hits=hits).character
    assert zoe.weapons == (Weapon("Zapper", Damage(4), 5, ENERGY, auto=2),)
    assert (zoe.armour, zoe.hit_points) == (9, None)
    assert actor("mgt2e", [], hits=hits, characteristics={}).character.hit_points == HitPoints(
        24, 20
    )


def test_an_ose_characters_armour_class_is_worked_out_as_foundry_does():
    pip = actor(
        "ose",
        [
            item("short bow", "weapon", damage="1d6", missile=True, melee=False, equipped=True),
            item("Leather", "armor", ac={"value": 7}, type="light", equipped=True),
            item("Shield", "armor", ac={"value": 1}, type="shield", equipped=True),
            item("Plate", "armor", ac={"value": 3}, type="heavy", equipped=False),
        ],
        hp={"hd": "1d4", "value": 7, "max": 9},
        ac={"value": 0, "mod": 0},
        thac0={"value": 19, "bba": 0},
        saves=values("death wand paralysis breath spell", (13, 14, 13, 16, 15)),
    ).character
    assert (pip.armour_class, pip.thac0, pip.weapons) == (4, None, (BOW,))
    assert (pip.hit_points, pip.saves, pip.dexterity) == (HitPoints(9, 7), SAVES, 16)


def test_a_basic_fantasy_characters_numbers():
    pip = actor(
        "basicfantasyrpg",
        [item("sword", "weapon", damage={"value": "1d8"})],
        **values("armorClass attackBonus", (13, 2)),
        hitPoints={"value": -2, "max": 9},
        saves=values("death wands paralysis breath spells", (13, 14, 13, 16, 15)),
    ).character
    assert (pip.armour_class, pip.thac0, pip.weapons) == (6, 17, (SWORD,))
    assert (pip.hit_points, pip.saves) == (HitPoints(9, 0), SAVES)


@pytest.mark.parametrize(
    ("system_id", "system"),
    [
        ("ose", {"hp": {"hd": "1d8-1"}, "ac": {"value": 6}, "details": {"morale": 7}}),
        (
            "basicfantasyrpg",
            {"hitDice": {"number": 1, "size": "d8", "mod": -1}}
            | values("armorClass morale", (13, 7)),
        ),
    ],
)
def test_a_foundry_monster(system_id, system):
    document = {"name": "Bog Imp", "_stats": {"systemId": system_id}, "system": system}
    assert replace(upload(json.dumps(document).encode()).character, thac0=None) == IMP


def foundry(system_id, items=(), kind="monster", **system):
    document = {"name": "Imp", "type": kind, "_stats": {"systemId": system_id}}
    return upload(json.dumps(document | {"system": system, "items": items}).encode())


def test_a_basic_fantasy_monster_is_worked_out_from_its_hit_dice():
    claw = item("Claw", "weapon", damage={"value": "1d4"}, bonusAb={"value": 1})
    reading = foundry(
        "basicfantasyrpg",
        [claw, claw, item("Sting (+ poison)", "weapon", damage={"value": 1})],
        hitDice={"number": 11, "size": "d8", "mod": 0},
        **values("attackBonus armorClass", (1, 0)),
        hitPoints={"value": 40, "max": 40},
    )
    imp = reading.character
    assert (imp.thac0, imp.hit_points, reading.left_out) == (10, None, ("AAC 0", "HP 40/40"))
    assert imp.weapons == (
        Weapon("Claw", Damage(1, 4), attacks=2, bonus=1),
        Weapon("Sting", Damage(0, bonus=1), note="poison"),
    )


def test_an_ose_monster_from_a_world_with_ascending_armour():
    imp = foundry(
        "ose",
        [
            item("Fork +2", "weapon", damage="1d6", bonus=2),
            item("Pin", "weapon", damage="1d4", bonus=1),
        ],
        hp={"hd": "1d6"},
        **values("ac aac", (0, 13)),
        retainer={"enabled": True, "loyalty": 8},
    ).character
    assert (imp.hit_dice, imp.armour_class, imp.loyalty) == (HitDice(1, sides=6), 6, 8)
    assert [(x.bonus, x.damage.bonus) for x in imp.weapons] == [(2, 2), (1, 1)]


def test_an_mgt2e_actors_destructive_weapon_and_armour_modifiers():
    gun = {"damage": "2D6", "skill": "heavyweapons", "traits": "destructive", "attackBonus": 1}
    suit = {"protection": 1, "otherProtection": 5, "otherTypes": "laser"}
    items = [item("Gun", "weapon", weapon=gun), item("A", "armour", armour=suit, status="equipped")]
    zoe = actor("mgt2e", items, modifiers={"armour": {"custom": 2, "effect": 1}}).character
    assert (zoe.weapons[-1].damage, zoe.weapons[-1].bonus) == (Damage(2, destructive=True), 1)
    assert (zoe.armour, list(map(str, zoe.protections))) == (4, ["+5 vs laser"])


def test_a_twodsix_animal_has_its_hits():
    jaws = item("Jaws (2x)", "weapon", damage="2d6+@characteristics.strength.mod", skillModifier=1)
    scores = values("strength dexterity endurance", (40, 0, 9))
    beast = foundry(
        "twodsix", [jaws], "animal", characteristics=scores, hits={"value": 45, "max": 49}
    )
    assert (beast.character.hit_points, beast.character.scores) == (HitPoints(49, 45), ())
    assert beast.character.weapons == (Weapon("Jaws", Damage(2, bonus=11), attacks=2, bonus=1),)


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b'{"name":"Ana","upp":"777777","skills":{"Pilot":2}}', "Paste the sheet"),
        (b"%PDF-1.7\n\x00\xff", "PDF"),
    ],
)
def test_a_file_that_is_not_read_is_named_with_its_cure(data, advice):
    with pytest.raises(Refusal, match=advice):
        upload(data)
