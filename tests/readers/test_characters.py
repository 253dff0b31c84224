import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.readers.sheets import typed, uploads
from rules.characters import editing, modifiers
from rules.characters.sheets import Thief
from rules.errors import Refusal
from rules.traveller.checks import Modifier
from tests.readers.helpers import upload

DATA = Path(__file__).parents[1] / "data"


def summary(sheet):
    scores = " ".join(
        f"{x.current}/{x.full}" if x.current < x.full else str(x.full) for x in sheet.scores
    )
    return f"{sheet.name} | {scores} | {', '.join(f'{x.name} {x.level}' for x in sheet.skills)}"


SHEETS = [
    (
        "Orla Venn 7A8696 Age 34\nScout (4 terms) Cr12,000\nComms-0, Pilot-2, Survival-1",
        "Orla Venn | 7 10 8 6 9 6 | Comms 0, Pilot 2, Survival 1",
    ),
    (
        "Ibo Karsh STR 9 (+1) DEX 5 (−1) END 7 INT 8 EDU 6 SOC 4\n"
        "Gun Combat (slug) 2, Recon 1, Drive 0",
        "Ibo Karsh | 9 5 7 8 6 4 | Drive 0, Gun Combat (slug) 2, Recon 1",
    ),
    (
        "Pia Lund 7 10 8 12 9 6\nElectronics (comms 1, sensors 2), Medic/1",
        "Pia Lund | 7 10 8 12 9 6 | Electronics (comms) 1, Electronics (sensors) 2, Medic 1",
    ),
    (
        "Capt. Yusuf Brandt 777C98-6; Jack-of-all-Trades–1; Air/Raft-1; Zero-G-2",
        "Capt. Yusuf Brandt | 7 7 7 12 9 8 6 | Air/Raft 1, Jack-of-All-Trades 1, Zero-G 2",
    ),
    (
        "**Hale Dunmore** UPP 5689ba\n- Broker: 2\n- Streetwise +1",
        "Hale Dunmore | 5 6 8 9 11 10 | Broker 2, Streetwise 1",
    ),
    (
        "Name: Bo\nUPP: 777HJP\nSkills: JoT-2, Gun Cbt-1, Vac Suit-0, Mechanical-3.",
        "Bo | 7 7 7 17 18 23 | Gun Combat 1, Jack-of-All-Trades 2, Mechanic 3, Vacc Suit 0",
    ),
    (
        "Bo\nSTR DEX END INT EDU SOC\n9 8 7 6 5 4\nPilot 2 (spacecraft) Recon (1)",
        "Bo | 9 8 7 6 5 4 | Pilot (spacecraft) 2, Recon 1",
    ),
    (
        "Bo\nStrength: 9, Dexterity: 4/8\nAthletics (dexterity 1, strength 2)",
        "Bo | 9 4/8 | Athletics (dexterity) 1, Athletics (strength) 2",
    ),
    (
        "Unit 7 777777\nHeavy Weapons: 1, Gun Combat: Slug 2",
        "Unit 7 | 7 7 7 7 7 7 | Gun Combat (slug) 2, Heavy Weapons 1",
    ),
    ("Tamsin Roake. Astrogation-1, Vacc Suit-0", "Tamsin Roake |  | Astrogation 1, Vacc Suit 0"),
    (
        "Bo 777777 Thief (3 terms)\nStealth-2\nEquipment: Dagger 1, Cloth 2",
        "Bo | 7 7 7 7 7 7 | Stealth 2",
    ),
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " ", " / "])
@pytest.mark.parametrize(("text", "understood"), SHEETS)
def test_typed_travellers(text, understood, line_end):
    assert summary(typed.read(text.replace("\n", line_end)).character) == understood


def test_what_is_left_out_is_named():
    assert set(typed.read(SHEETS[0][0]).left_out) == {"Age 34", "Scout (4 terms)", "Cr12,000"}


@pytest.mark.parametrize(
    "text",
    [
        "Wren, thief 3",
        "Wren level 3 Thief",
        "Wren level 3 human thief",
        "Wren the thief, level 3",
        "Wren\nLevel: 3\nClass: Thief",
        "Name: Wren Class: Thief Level: 3",
        "Wren (Thief 3)",
        "Wren, 3rd-level thief",
        "**Wren** THIEF lvl 3",
        "Wren\nThief, level 3\nAge 17",
    ],
)
def test_typed_thieves(text):
    assert typed.read(text).character == Thief("Wren", 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Tamsin Roake. Astrogation, Vacc Suit", "no characteristic scores and no skill levels"),
        ("Bo 777777 Pilot-1, Astrogation", "no level for Astrogation"),
        ("Bo 777777 Pilot (spacecraft)", "no level for Pilot"),
        ("Bo 7A869 Pilot-1", "not a UPP"),
        ("Bo 777O77 Pilot-1", "not a UPP"),
        ("777777 Pilot-1", "name"),
        ("Bo 777777 Pilot-1, Pilot-2", "both 1 and 2"),
        ("Bo 777777 STR 9", "two different scores"),
        ("Bo 777777 Pilot: -3", "negative"),
        ("Bo 777777 Pilot-12", "0 to 9"),
        ("Bo 777777 Pilot +2, Medic −1", "negative"),
        ("Bo, 22, 7 10 8 6 9 6", "7 numbers"),
        ("Bo 777777 Loan 120000", "could be the UPP"),
        ("Bo STR 99", "0 to 33"),
        ("Wren, thief 0", "1 to 36"),
        ("Wren, thief", "thief with a level"),
        ("x" * 4001, "4,000"),
    ],
)
def test_bad_sheets_are_refused_by_their_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        typed.read(text)


VETERAN = typed.read(
    "Bo 7A8696 Pilot-2, Gun Combat (slug) 2, Drive 0, Profession (belter) 1, Comms-1, "
    "Engineer (power) 1, Engineer (j-drive) 2"
).character


@pytest.mark.parametrize(
    ("asked", "name", "level"),
    [
        ("pilot", "Pilot", 2),
        ("PILOT", "Pilot", 2),
        ("Pilot (small craft)", "Pilot (small craft)", 2),
        ("guncombat slug", "Gun Combat (slug)", 2),
        ("slug", "Gun Combat (slug)", 2),
        ("gun combat", "Gun Combat (slug)", 2),
        ("energy", "Gun Combat (energy)", 0),
        ("jump drive", "Engineer (J-drive)", 2),
        ("drive", "Drive", 0),
        ("wheel", "Drive (wheel)", 0),
        ("belter", "Profession (belter)", 1),
        ("polymers", "Profession (polymers)", None),
        ("electronics comms", "Electronics (comms)", 1),
        ("medic", "Medic", None),
    ],
)
def test_finding_a_skill(asked, name, level):
    found, found_level = VETERAN.skill(asked)
    assert (str(found), found_level) == (name, level)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ("pilto", "Did you mean Pilot"),
        ("engineer", "could be"),
        ("zzz", "no skill"),
        ("JoT", "not rolled"),
    ],
)
def test_a_typo_never_costs_three(asked, cause):
    with pytest.raises(Refusal, match=cause):
        VETERAN.skill(asked)


def test_level_0_takes_no_penalty_and_jack_of_all_trades_eases_the_rest():
    jack = editing.with_level(VETERAN, "jack of all trades", 2)
    values = [
        modifiers.for_skill("x", level, sheet).value
        for level, sheet in ((0, VETERAN), (None, VETERAN), (None, jack), (None, None))
    ]
    assert values == [0, -3, -1, -3]


@pytest.mark.parametrize(
    ("text", "name", "value"),
    [
        ("DEX", "DEX", 1),
        ("dexterity", "DEX", 1),
        ("DEX 2", "DEX", -2),
        ("dex:12", "DEX", 2),
        ("DEX · 9 (+1)", "DEX", 1),
        ("+1", "characteristic", 1),
        ("−2", "characteristic", -2),
        ("STR +2", "STR", 2),
    ],
)
def test_characteristics(text, name, value):
    assert modifiers.for_characteristic(text, VETERAN) == Modifier(name, value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2", "score or a modifier"),
        ("+9", "−3 to"),
        ("WIS", "not a characteristic"),
        ("LCK", "has no LCK"),
        ("PSI", "has no PSI"),
        (":", "not a"),
    ],
)
def test_unclear_characteristics_are_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        modifiers.for_characteristic(text, VETERAN)


def test_damage_lowers_the_modifier_and_outlasts_a_new_full_score():
    hurt = editing.with_score(VETERAN, "DEX", 2, None)
    assert modifiers.for_characteristic("DEX", hurt).value == -2
    assert editing.with_score(hurt, "DEX", None, 11).score("DEX").current == 3
    with pytest.raises(Refusal, match="full_score"):
        editing.with_score(hurt, "DEX", 11, None)


WORDS = [
    "Bo",
    "7A8696",
    "UPP",
    "STR",
    "9",
    "Pilot",
    "Gun Combat",
    "thief",
    "level",
    "terms",
    "Cr",
    "Age",
    "²",
    "٣",
    *"-+:/(),;.*\n",
    " ",
    " ",
    " 7 ",
]


def read_or_refuse(reader, text):
    try:
        character = reader(text).character
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert upload(json.dumps(uploads.export(character)).encode()).character == character


@settings(max_examples=300)
@given(
    st.text()
    | st.tuples(
        st.sampled_from(["", "Bo 777777 "]),
        st.lists(st.sampled_from(WORDS), max_size=20).map("".join),
    ).map("".join)
)
def test_any_text_yields_a_character_or_our_own_error(text):
    read_or_refuse(typed.read, text)


def holders(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from holders(item)


U = "Orla Venn 7A8696"
ORLA = "Orla Venn | 7 10 8 6 9 6 | Pilot 2, Recon 1"


@pytest.mark.parametrize(
    "text",
    [
        f"{U}\nSKILLS Pilot 2, and Recon 1.",
        f"{U} Scout Pilot-2/Recon-1",
        f"{U} Career: Scout Pilot-2, Recon-1 Terms served: 4",
        f"{U} 34 years old Recon-1 Pilot-2 Credits: 12,000",
        f"{U} Pilot-2, Recon-1 Cr: 5000, Ship Shares: 2, Allies: 1, Armour 8",
        f"{U}\nSkills:\nPilot-2\nRecon-1\nEquipment:\nVacc Suit\nBlade",
        "Orla Venn Savings: 125000 UPP 7A8696 Pilot-2 Recon-1",
        "Orla Venn (7A8696) Pilot-2, Recon-1",
        "7A8696 Orla Venn Pilot-2, Recon-1",
        "Orla Venn Pilot-2, Recon-1 7A8696",
        "Name: Orla Venn, Career: Scout, UPP: 7A8696, Skills: Pilot-2, Recon-1",
        "Orla Venn 7 10 8 6 9 6 4 terms Pilot 2 Recon 1",
        "Orla Venn 7-10-8-6-9-6 Pilot 2 Recon 1",
        "Orla Venn 7 A 8 6 9 6 Pilot 2 Recon 1",
        "Orla Venn\nSTR DEX END INT EDU SOC\n7 10 8 6 9 6\n0 +1 0 0 +1 0\nPilot 2, Recon 1",
        "Orla Venn 7 STR, 10 DEX, 8 END, 6 INT, 9 EDU, 6 SOC, Pilot 2, Recon 1",
        "Orla Venn (STR 7, DEX 10, END 8, INT 6, EDU 9, SOC 6) Pilot 2, Recon 1",
        "Orla Venn Species: Human Str. 7 Dex. 10 End. 8 Int. 6 Edu. 9 Soc. 6 Pilot-2 Recon-1",
        "Orla Venn\nSTR\n7\nDEX\n10\nEND\n8\nINT\n6\nEDU\n9\nSOC\n6\nPilot\n2\nRecon\n1",
        "Orla Venn STR 7/0 DEX 10/+1 END: 8 DM: 0 INT 6 EDU 9 SOC 6 Loan 120000 Pilot 2 Recon 1",
    ],
)
def test_other_layouts_of_one_character(text):
    assert summary(typed.read(text).character) == ORLA


@pytest.mark.parametrize(
    ("skills", "asked", "level"),
    [
        ("Admin 1, Gun\nCombat (slug) 2", "slug", 2),
        ("Gun Combat\n(slug)\n2", "slug", 2),
        ("Street-\nwise 2, Jack-of-all-\nTrades 2", "streetwise", 2),
        ("Gun Combat 0\n Slug 2\n Energy 1", "gun combat energy", 1),
        ("Pilot 0\n Spacecraft 2", "pilot", 2),
        ("Gun Combat: Slug Rifle 2", "slug", 2),
        ("Engineer (Jump) 2", "j-drive", 2),
        ("Electronics (comms/sensors) 1", "sensors", 1),
        ("Gunner (turret) 2", "capital", 0),
        ("Athletics: Dexterity 1", "athletics", 1),
        ("Hvy Weapons: 2, Recon: 1", "heavy weapons", 2),
        ("Zero-G-2, Air/Raft-1", "recon", None),
    ],
)
def test_a_skill_is_found_however_the_sheet_writes_it(skills, asked, level):
    assert typed.read(f"{U} {skills}").character.skill(asked)[1] == level


@pytest.mark.parametrize(
    ("own", "asked"),
    [
        ("Piolt", "pilot"),
        ("Ace Pilot", "pilot"),
        ("Boating (Ocean Ships)", "seafarer ocean ships"),
    ],
)
def test_a_typo_on_the_sheet_never_costs_three_either(own, asked):
    with pytest.raises(Refusal, match="but does have"):
        typed.read(f"{U} {own} 2").character.skill(asked)


def test_a_terminals_colours_are_no_part_of_a_name_in_json():
    coloured = {"stardelve": 1, "name": "\x1b[1;32mWren\x1b[0m", "thief_level": 3}
    assert upload(json.dumps(coloured).encode()).character == Thief("Wren", 3)


def test_the_hint_for_a_short_name_is_the_sheets_own_skill():
    with pytest.raises(Refusal, match=r"Did you mean Gun Combat \(slug\)\?"):
        VETERAN.skill("gun")
