"""Any text is read or refused, and any character survives being written as text or as a file."""

import json
from dataclasses import replace
from functools import reduce

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.readers.sheets import typed, uploads, writing
from bot.readers.sheets.typed_weapons import implied_skill
from rules.characters.combat import WORST_AC, Damage, HitDice, HitPoints, Protection, Saves, Weapon
from rules.characters.damage import can_be_hurt
from rules.characters.sheets import (
    ABILITIES,
    ALL_CHARACTERISTICS,
    Adventurer,
    ChanceKind,
    Monster,
    Score,
    SheetChance,
    Thief,
    Training,
    Traveller,
    in_sheet_order,
    ordered,
)
from rules.characters.skills import CORE, KNOWN_NAMES, SkillName, key
from rules.characters.supplies import MAX_COUNT, with_count
from rules.errors import Refusal
from rules.text import one_line
from tests.readers.helpers import upload

WORDS = """
Bo 7A8696 857-A96 UPP STR END WIS LCK 9 2 0 18/00 60% +5 -3 Pilot Athletics Rifle thief dwarf elf F2
level Level: 3rd terms Cr Age Listen in 6 Open Locks (any) Name Name: Class: Race: Skills Skills:
Notes: Equipment Career: --- |---|---| HP AC HD ML THAC0 SV D13 Hits Armour Armour: Weapons: Weapon:
sword bow 1d8 3D-3 2DD 0d0 AP × ½ (missile) (Melee) (+8) Cloth Jr. monster Att #At Dam touch
(poison) (1 3-18 +1 Save F4 NA MV Reflec vs lasers hp Loyalty
Supplies: Supply: torches oil Rations (7) x20 week Auto Stun Magazine 27/30 Traits:
"""
FRAGMENTS = st.sampled_from(
    [
        *WORDS.split(),
        *'-+:/(),;.*|"[]\\¶│─²٣\t\0',
        *["Gun Combat", "Name,UPP,Skills\n", 'Name: "', "\n", "\n", ", ", ", ", " 7 7 7"],
    ]
)
SHEET_LIKE = st.builds(
    lambda start, joint, parts: start + joint.join(parts),
    st.sampled_from(
        ["", "Bo 777777 ", "Bo, thief 3, ", "Imp: HD 1, ", "Name,STR,Class,Skills\nBo,7,"]
    ),
    st.sampled_from(["", " "]),
    st.lists(FRAGMENTS, max_size=16),
)
NAMES = (
    (st.text(max_size=20) | st.lists(FRAGMENTS, max_size=4).map(" ".join))
    .map(lambda text: one_line(text[:25]))
    .filter(key)
)
SCORES = st.builds(
    lambda name, full, damage: Score(name, full, max(full - damage, 0)),
    st.sampled_from(list(ALL_CHARACTERISTICS)),
    st.integers(0, 33),
    st.integers(0, 9),
)
SKILL_NAMES = (
    st.sampled_from(CORE)
    | st.sampled_from(KNOWN_NAMES).map(SkillName)
    | st.builds(SkillName, NAMES, st.just("") | NAMES)
)


DAMAGE = (
    st.builds(Damage, st.integers(1, 30), st.integers(2, 100), st.integers(-99, 99))
    | st.builds(Damage, st.integers(1, 9), bonus=st.integers(-3, 3), destructive=st.booleans())
    | st.builds(Damage, st.just(0), bonus=st.integers(0, 9))
)
POINTS = st.none() | st.builds(
    lambda full, damage: HitPoints(full, max(full - damage, 0)),
    st.integers(1, 999),
    st.integers(0, 9),
)
WEAPON_NAMES = st.sampled_from(["Autopistol", "short bow", "Sword +1", "Zapper"])
SUPPLY_NAMES = st.sampled_from(["torch", "oil", "rations", "air", "Iron Spikes", "credits"])


def packs(names):
    counts = st.lists(st.tuples(names, st.integers(0, MAX_COUNT)), max_size=4)
    return counts.map(lambda x: reduce(lambda pack, each: with_count(pack, *each), x, ()))


def weapons(names, **details):
    each = st.builds(
        Weapon, names, DAMAGE, attacks=st.integers(1, 3), bonus=st.integers(-2, 2), **details
    )
    return st.lists(each, max_size=3, unique_by=lambda x: key(x.name)).map(tuple)


def armed(traveller, weapons, armour, hits, protections, supplies, fired):
    """As the reader arms one: with the skills that names imply, and Hits only for an animal."""
    own = {key(str(x.name)): x.name for x in traveller.skills}
    weapons = tuple(
        replace(x, skill=x.skill or own.get(key(x.name)) or implied_skill(x.name)) for x in weapons
    )
    weapons = tuple(replace(x, fired=min(fired, x.magazine)) for x in weapons)
    hits = None if can_be_hurt(traveller) else hits
    return replace(
        traveller,
        weapons=weapons,
        armour=armour,
        hit_points=hits,
        protections=protections,
        supplies=supplies,
    )


def travellers(names, skill_names, weapon_names, supply_names):
    trainings = st.builds(Training, skill_names, st.integers(0, 9))
    skills = st.lists(trainings, max_size=12, unique_by=lambda x: key(str(x.name)))
    return st.builds(
        armed,
        st.builds(Traveller, names, st.lists(SCORES).map(in_sheet_order), skills.map(ordered)),
        weapons(
            weapon_names,
            ap=st.integers(0, 99),
            auto=st.integers(0, 20),
            stun=st.booleans(),
            magazine=st.integers(0, 9999),
            skill=st.none() | st.sampled_from([x for x in CORE if x.speciality]),
        ),
        st.none() | st.integers(0, 99),
        POINTS,
        st.sampled_from([(), (Protection(10, "lasers"),)]),
        packs(supply_names),
        st.integers(0, 40),
    )


CHANCE_NAMES = st.sampled_from(["Listen", "Open Locks", "Tightrope"]) | NAMES
CHANCES = st.lists(
    st.builds(SheetChance, CHANCE_NAMES, st.just(ChanceKind.PERCENT), st.integers(1, 200))
    | st.builds(SheetChance, CHANCE_NAMES, st.just(ChanceKind.ADJUSTMENT), st.integers(-99, 99))
    | st.builds(SheetChance, CHANCE_NAMES, st.just(ChanceKind.IN_SIX), st.integers(1, 6)),
    max_size=5,
    unique_by=lambda x: key(x.skill),
).map(lambda chances: tuple(sorted(chances, key=lambda x: key(x.skill))))
DETAILS = {
    "name": st.just("Pip") | NAMES,
    "race": st.sampled_from(["", "dwarf", "half-elf"]) | NAMES,
    **dict.fromkeys(ABILITIES.values(), st.none() | st.integers(1, 25)),
    "hit_points": POINTS,
    "armour_class": st.none() | st.integers(-20, WORST_AC),
    "weapons": weapons(
        WEAPON_NAMES | NAMES, missile=st.booleans(), note=st.sampled_from(["", "poison"]) | NAMES
    ),
    "thac0": st.none() | st.integers(-10, 25),
    "saves": st.none() | st.builds(Saves, *[st.integers(1, 20)] * 5),
    "morale": st.none() | st.integers(2, 12),
    "loyalty": st.none() | st.integers(2, 12),
    "chances": CHANCES,
    "supplies": packs(SUPPLY_NAMES | NAMES),
}
CLASSES = (st.sampled_from(["dwarf", "magic-user"]) | NAMES).filter(lambda name: name != "thief")
CHARACTERS = (
    travellers(NAMES, SKILL_NAMES, WEAPON_NAMES | NAMES, SUPPLY_NAMES | NAMES)
    | st.builds(Thief, level=st.integers(1, 36), **DETAILS)
    | st.builds(Adventurer, character_class=CLASSES, level=st.integers(1, 36), **DETAILS)
    | st.builds(
        Monster,
        hit_dice=st.none()
        | st.builds(HitDice, st.integers(0, 99), st.integers(-9, 99))
        | st.builds(HitDice, st.integers(2, 9), sides=st.integers(2, 20)),
        appearing=st.none() | st.builds(Damage, st.integers(1, 9), st.integers(2, 20)),
        **DETAILS,
    )
)


@settings(max_examples=200)
@given(CHARACTERS)
def test_every_character_survives_the_trip_to_text_and_back(character):
    reading = typed.read(writing.as_text(character))
    assert (reading.character, reading.left_out) == (character, ())


@given(CHARACTERS)
def test_every_character_survives_the_trip_to_a_file_and_back(character):
    if isinstance(character, Traveller):  # A file's skills are given their core spellings.
        character = replace(character, skills=tuple(x for x in character.skills if x.name in CORE))
    assert upload(json.dumps(uploads.export(character)).encode()).character == character


@given(travellers(st.just("Orla Venn"), st.sampled_from(CORE), WEAPON_NAMES, SUPPLY_NAMES))
def test_an_ordinary_sheet_is_written_without_quotes(traveller):
    assert '"' not in writing.as_text(traveller)


def test_the_whole_core_list_fits_a_form():
    scores = tuple(Score(name, 12, 10) for name in ALL_CHARACTERISTICS)
    veteran = Traveller("Orla", scores, ordered(Training(name, 1) for name in CORE))
    assert typed.read(writing.as_text(veteran)).character == veteran


@settings(max_examples=500)
@given(st.text() | SHEET_LIKE)
def test_any_text_is_refused_or_gives_characters_that_can_be_edited_and_exported(text):
    try:
        readings = typed.read_all(text)
    except Refusal as refusal:
        assert str(refusal)
        return
    for character in (reading.character for reading in readings):
        assert typed.read(writing.as_text(character)).character == character
        assert upload(json.dumps(uploads.export(character)).encode()).character == character
