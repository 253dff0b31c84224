"""Sheets as people paste them. Each must also read the same with its line ends made spaces."""

import pytest

from bot.readers.sheets import typed
from rules.errors import Refusal
from tests.readers.helpers import summary

ODA = "Oda Pell | 8 6 9 10 7 5 | Pilot 2"
IVO = "Ivo | 7 8 9 10 6 5 | Pilot 1"
BO = "Bo | 7 7 7 7 7 7"
TRAVELLERS = [
    ("Character Name: Kira Tan 777777 Medic-1", "Kira Tan | 7 7 7 7 7 7 | Medic 1"),
    ("# Crew Record\n**Name**: Oda Pell\n**UPP**: 869A75\n**Skills**: Pilot-2", ODA),
    ("==========\nName: Oda Pell\n==========\nUPP: 869A75\nSkills: Pilot-2", ODA),
    ("Player: Tom\nName: Oda Pell\nUPP: 869A75\nSkills: Pilot-2", ODA),
    ("Player Name: Tom\nCharacter: Oda Pell\nShip Name: Kite\n869A75\nPilot-2", ODA),
    ("Name: Oda Pell\nHomeworld: Tarn C560643-9\nUPP: 869A75\nHeight: 6 ft\nPilot-2", ODA),
    ("[b]Name:[/b] Oda Pell\n[b]UPP:[/b] 869A75\n[b]Skills:[/b] Pilot-2", ODA),
    ("| Name | Oda Pell |\n|---|---|\n| UPP | 869A75 |\n| Skills | Pilot-2 |", ODA),
    ("Oda Pell 869A75\nSkills: Pilot-2\nNotes: taught by a man with Recon-3", ODA),
    ("Okoro, Lise\nUPP: 758A96\nSkills: Recon 1", "Okoro, Lise | 7 5 8 10 9 6 | Recon 1"),
    ("Name: Okoro, Lise\nUPP: 758A96\nRecon 1", "Okoro, Lise | 7 5 8 10 9 6 | Recon 1"),
    ("Bo 777777 Duchess Admin 1", f"{BO} | Admin 1"),
    ("Bo 777777\nFame: 4\nSkills: Pilot 2", f"{BO} | Pilot 2"),
    ("Bo 777777\nCareers\n- Army-2\n- Major-1\nSkills\n- Pilot-1", f"{BO} | Pilot 1"),
    ("Bo 777777 Admin-1Pilot-2Medic-1", f"{BO} | Admin 1, Medic 1, Pilot 2"),
    ("Bo Admin 1Melee (blade)-2Medic-1", "Bo |  | Admin 1, Medic 1, Melee (blade) 2"),
    ("Bo, Scout, 777777 Pilot-1", f"{BO} | Pilot 1"),
    (
        "Tova Reyl 868A97 tall with grey eyes Pilot-2 Recon-1",
        "Tova Reyl | 8 6 8 10 9 7 | Pilot 2, Recon 1",
    ),
    (
        "Dara Quill 879A86 Age 30\nPilot-1, Recon-2\nLow passage (x3)",
        "Dara Quill | 8 7 9 10 8 6 | Pilot 1, Recon 2",
    ),
    ("Bo 777777\nPilot 1, Recon 2\nMedkit 2\nDagger 1", f"{BO} | Pilot 1, Recon 2"),
    ("Bo 777777\nMerchant 3\nPilot 1\nVacc Suit (+8)\nRifle (3D)", f"{BO} | Pilot 1"),
    (
        "Bo 777777 Pilot 1, Origami 2, Robot Mechanic 1",
        f"{BO} | Origami 2, Pilot 1, Robot Mechanic 1",
    ),
    ("Ren Tolliver\nUPP: 857-A96\nPilot-1", "Ren Tolliver | 8 5 7 10 9 6 | Pilot 1"),
    ("Ren Tolliver 857-A96\nPilot-1", "Ren Tolliver | 8 5 7 10 9 6 | Pilot 1"),
    ("Name,Career,STR,DEX,END,INT,EDU,SOC,Skills\nIvo,Scout,7,8,9,10,6,5,Pilot-1", IVO),
    ("Ivo,Scout,7,8,9,10,6,5,Pilot-1", IVO),
    ("Name;UPP;Skills\nIvo;789A65;Pilot-1", IVO),
    ("| Name | UPP | Pilot | Medic |\n|---|---|---|---|\n| Ivo | 789A65 | 1 | - |", IVO),
    (
        "Ilse Morrow\nSTR 7 INT 9 SKILLS\nDEX 10 EDU 8 Admin 1, Gun Combat\n"
        "END 8 SOC 6 (slug) 2, Recon 1",
        "Ilse Morrow | 7 10 8 9 8 6 | Admin 1, Gun Combat (slug) 2, Recon 1",
    ),
    (
        "Kit 798765\nAthletics\n- Endurance 2\n- Strength 1",
        "Kit | 7 9 8 7 6 5 | Athletics (endurance) 2, Athletics (strength) 1",
    ),
    ("Bo 777777\nPilot\n- Spacecraft 2", f"{BO} | Pilot (spacecraft) 2"),
    ("Bo 777777 Pilot 0 (Spacecraft 2)", f"{BO} | Pilot (spacecraft) 2"),
    ("Bo 777777 Pilot 2 (+3), Recon 1 (DM +1)", f"{BO} | Pilot 2, Recon 1"),
    ("Bo 777777 Language (Any) 2, Language (Any) 1", f"{BO} | Language 2"),
    (
        "Bo 777777 Driving 2, Rifle-1, Jack o' Trades-2",
        f"{BO} | Drive 2, Jack-of-All-Trades 2, Rifle 1",
    ),
    ("Bo 777777 LCK 10 Wealth: 5 Pilot-1", f"{BO} LCK 10 WLT 5 | Pilot 1"),
    ("Bo (M), 42 years old, scouts, 777777\nPilot-1", f"{BO} | Pilot 1"),
    ("Sir Knight 7 7 7 7 7 7", "Sir Knight | 7 7 7 7 7 7 | "),
    ("Name,Bo\nUPP,777777\nPilot,1", f"{BO} | Pilot 1"),
    ("Bo 777777\nTraits: shy\nLeader-1 Rifle-2", f"{BO} | Leadership 1, Rifle 2"),
    (
        "Name: Bo\nUPP 777777\nSKILLS\nPilot-2\nCAREER HISTORY\nTerm 1\nRank: 0\nResult: Pilot-1",
        f"{BO} | Pilot 2",
    ),
    (
        "# Bo\nAge: 30\n| STR | DEX | END | INT | EDU | SOC |\n|:-:|:-:|:-:|:-:|:-:|:-:|\n"
        "| 9 | 8 | 7 | 6 | 5 | 4 |\n## Skills\nPilot 1",
        "Bo | 9 8 7 6 5 4 | Pilot 1",
    ),
    (
        "┌──────┬────────┐\n│ Name │ UPP    │\n├──────┼────────┤\n│ Bo   │ 777777 │\n"
        "└──────┴────────┘\nPilot-1",
        f"{BO} | Pilot 1",
    ),
    (
        "Bo 777777\nSkills\nRecon: 1\n[Athletics]\n- Dexterity: 1\n[Melee]\n- Blade: 2",
        f"{BO} | Athletics (dexterity) 1, Melee (blade) 2, Recon 1",
    ),
    (
        "Bo 777777 Athletics (DEX 1), Athletics STR 2",
        f"{BO} | Athletics (dexterity) 1, Athletics (strength) 2",
    ),
    ("Bo 777777\nPilot 2\nTerm 1: college", f"{BO} | Pilot 2"),
    ("Bo 777777 Rogue 2, Pilot (fighter) 1", f"{BO} | Pilot (fighter) 1"),
    ("Ship's Name: Kite\nName: Oda Pell\nSocial Class: Noble\n869A75\nPilot-2", ODA),
    ("Discord Name: tom9\nCharacter Name: Oda Pell\nUPP: 869A75\nPilot-2", ODA),
    ("Ivo\nSTR +0 7\nDEX +0 8\nEND +1 9\nINT (+1) 10\nEDU +0 6\nSOC -1 5\nPilot 1", IVO),
    ("Bo 777777\nSkills\n2 Pilot\n1 Melee (blade)", f"{BO} | Melee (blade) 1, Pilot 2"),
    ("Bo 777777\nSkills: 2 Pilot, 0 Medic", f"{BO} | Medic 0, Pilot 2"),
    (
        "Bo 777777\nLevel 0: Admin, Medic\nLevel 2: Pilot (spacecraft), Recon",
        f"{BO} | Admin 0, Medic 0, Pilot (spacecraft) 2, Recon 2",
    ),
    (
        "# Oda Pell\n869A75\nPilot-2\n## Weapons\n| Name | Skill | Damage |\n|---|---|---|\n"
        "| Rifle | slug | 3D |\n| Club | bludgeon | 2D |",
        ODA,
    ),
    (
        "# Oda Pell\n869A75\nPilot-2\n## Contacts\n| Name | Role | Notes |\n|---|---|---|\n"
        "| Ann | fence | owes us |",
        ODA,
    ),
]
PIM = "Pim | thief 3 | STR 9"
ADVENTURERS = [
    ("Durgan, dwarf 3", "Durgan | dwarf 3"),
    ("Wren, thief 3, Rope 50", "Wren | thief 3"),
    ("Wren, thief 3, HP 4, Rope 50, Oil 12", "Wren | thief 3"),
    ("Wren, thief 3, Open Locks 30", "Wren | thief 3 | Open Locks 30%"),
    ("Vex, assassin 4", "Vex | assassin 4"),
    ("Bram, F2, STR 16", "Bram | fighter 2 | STR 16"),
    ("Zed, beast master 4", "Zed | beast master 4"),
    ("Zed, 4th level elven bladesinger", "Zed | elf bladesinger 4"),
    ("Ana the Magic User, level 2", "Ana | magic-user 2"),
    (
        "Name: Pim\nClass: Thief\nAlignment: Neutral\nLevel: 3\n"
        "STR 9 INT 12 WIS 8 DEX 16 CON 10 CHA 11",
        PIM,
    ),
    ("Pim\nThief 3\nSTR INT WIS DEX CON CHA\n9 12 8 16 10 11\nXP 125000", PIM),
    ("Name,Class,Level,STR\nPim,Thief,3,9", PIM),
    ("Pim, thief 3, STR 9, HP 11, AC 7, Sword +1, Arrows 20", PIM),
    ("Pim\nLevel 1 Thief\nAC 9 8 7 6 5 4 3 2 1 0", "Pim | thief 1"),
    ("Mo, magic-user/thief 3/4", "Mo | thief 4"),
    ("Mo, elf fighter 5/thief 4", "Mo | elf thief 4"),
    ("Mo, Lawful Fighter 3\nStrength (STR): 17, Wis 10", "Mo | fighter 3 | STR 17"),
    ("Mo\nLevel 1 Chaotic Good Magic-User", "Mo | magic-user 1"),
    ("Mo, thief 3, 125000 gold", "Mo | thief 3"),
    ("Mo, F3/MU2", "Mo | fighter 3"),
    (
        "Pip, halfling thief 3, Open Locks +5, Tightrope 60%, Listen 3 in 6",
        "Pip | halfling thief 3 | Listen 3 in 6 | Open Locks +5 | Tightrope 60%",
    ),
    (
        "Pip, acrobat 3, Tightrope 60, climb -10",
        "Pip | acrobat 3 | Climb Walls −10 | Tightrope 60%",
    ),
    (
        "Name: Pip\nRace: Dwarf\nClass: Thief 3\nFind/Remove Traps: 20%\nHear Noise: 1-3",
        "Pip | dwarf thief 3 | Find Traps 20% | Hear Noise 3 in 6 | Remove Traps 20%",
    ),
    ("Pim, Thief, 3, STR 9", PIM),
    ("Pim Chaotic Good Thief 3\nSTR 9", PIM),
    ("Name: Pim\nClass: Thief 3\nStrength: [9]\nWisdom: [8]", PIM),
    ("Pim, thief 3\nNeeds STR 13+\nSTR 9", PIM),
    ("Name: Pim\nLevel: 3\nXP:= 2,600\nClass: Thief\nSTR 9", PIM),
    ("Name: Pim\nClass: Thief\nXP: 2,600 (4,800 for level 4)\nLevel: 3\nSTR 9", PIM),
    ("Max Knight\nlevel 3 thief", "Max Knight | thief 3"),
    ("Dee Ranger - Thief 3", "Dee Ranger | thief 3"),
    ("Name: Pim\nArmor Class: 5\nClass: Thief\nLevel: 3\nSTR 9", PIM),
    ("Pim\nThief 3\nSTR 9\nArmour Class: 5\nOpen Locks 25%", f"{PIM} | Open Locks 25%"),
    ("Name: Pim\nClass: Thief\nNext level: 4\nLevel: 3\nSTR 9", PIM),
    ('name: Pim\nclass: thief\nlevel: "3"\nstr: 9', PIM),
    ("Pim: T3; AC 7; hp 6; S 9, I 12, W 8, D 16, C 10, Ch 11", PIM),
    ("Pim, S9 I12 W8 D16 C10 Ch11, T3, ML 8", PIM),
    (
        "Pim, thief 3, STR 9\n25% Open Locks\n30% Move Silently",
        f"{PIM} | Move Silently 30% | Open Locks 25%",
    ),
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " "])
@pytest.mark.parametrize(("text", "understood"), [*TRAVELLERS, *ADVENTURERS])
def test_a_pasted_sheet(text, understood, line_end):
    assert summary(typed.read(text.replace("\n", line_end)).character) == understood


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("Tova 868A97 tall with grey eyes Pilot-2", {"tall with grey eyes"}),
        ("Dara 879A86 Age 30\nPilot-1\nLow passage (x3)", {"Age 30", "Low passage (x3)"}),
        ("Ana 777777\nFame: 4\nPilot: 2\nRecon: 1", {"Fame: 4"}),
        ("Ana 777777\nCareers\n- Army-2\n- Major-1\n- Pilot-1", {"Careers: Army-2", "Major-1"}),
        ("Wren, thief 3\nBo, fighter 2", {"Bo", "fighter 2"}),
        ("Player: Tom\nName: Oda\n869A75", {"Player: Tom"}),
        ("Oda 869A75, once Pilot-1\nSkills: Pilot-2", {"once", "Pilot 1"}),
        ("Mo, magic-user/thief 3/4, DEX 16, HP 9, MV 120", {"magic-user 3", "MV 120"}),
    ],
)
def test_whatever_is_not_used_is_named(text, left_out):
    assert set(typed.read(text).left_out) == left_out


CREW = 'Name,UPP,Skills\nIvo,789A65,"Pilot-1, Recon-2"\nAda Okoro,777777,Medic-2'


@pytest.mark.parametrize(
    "text",
    [
        CREW,
        CREW.replace("\n", " "),
        CREW.replace('"', ""),
        f"{CREW}\nTotal,2,",
        CREW.replace("Ivo", "\x1b[32mIvo\x1b[0m").replace("Ada ", "Ada&nbsp;"),
        f"Our crew,,\n\n{CREW}\n,,\n",
        "Name\tUPP\tSkills\nIvo\t789A65\tPilot-1, Recon-2\nAda Okoro\t777777\tMedic-2",
    ],
)
def test_a_table_has_a_character_in_each_row(text):
    assert [summary(x.character) for x in typed.read_all(text)] == [
        f"{IVO}, Recon 2",
        "Ada Okoro | 7 7 7 7 7 7 | Medic 2",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{CREW}\nCy,77777,", r"row 4 \(Cy\).*not a UPP"),
        (f"{CREW}\nIVO,777777,", "Rows 2 and 4 are both"),
        ("Name,STR,DEX\nOkoro, Lise,7,8", "more cells"),
        ("Name,STR,DEX,Notes\nOkoro, Lise,7,8", "“Lise” under STR"),
        ("Career,UPP,Skills\nScout,777777,Pilot-1", "no Name column"),
        ("Class,Level,STR,Tightrope\nThief,3,9,40%", "no Name column"),
        ("Ivo,7,8,9,10,6,5,Pilot-1\nAda,6,7,8,9,9,9,Medic-2", "two rows of scores"),
        ("Ana, thief 3\nStr 11\n\nBo, fighter 2\nStr 16", "two characters.*Ana and Bo"),
        ("Ana, thief 3\n\nBo, fighter 2, HP 8, sword 1d8", "two characters"),
        ("Imp: AC 6, HD 1\n\nOgre: AC 5, HD 4+1\n\nRat: HD ½, hp 1", "3 characters"),
        ("Ana\nSTR 7 END 8\n\nBo\nSTR 9 END 8", "two characters"),
        ("Ana, thief 3\nStr 11\n\nStr 16", "STR is given two"),
        ("Name,UPP,Skills", "no characters"),
        ("Name,UPP\n" + "\n".join(f"Bo {n},777777" for n in range(51)), "50 at most"),
        ('<?xml version="1.0"?>\n<character><name>Bo</name></character>', "XML"),
        ("<html><body>Bo 777777</body></html>", "HTML"),
        ('// exported\n{"name": "Bo", "system": {}}', "JSON"),
        ("Bo 777777 Pilot-1\nCy 888888 Medic-1", "one character at a time"),
        ("Bo 777777\nSkills: Admin, Pilot 2", "no level for Admin"),
        ("Bo STR +1 DEX +2 END 0 INT -1 Pilot 1", "modifier but no score"),
        ("Bo, fighter, 8 hp", "with a level"),
        ("Durgan, dwarf", "with a level"),
        ("Name: Pim\nClass: Thief", "no level for Thief"),
        ("Pim STR 9 INT 12 WIS 8", "class and a level"),
        ("Mo, fighter/thief 3/4/5", "a level for each class"),
        ("Pip, thief 3, Listen 9 in 6", "1 to 6"),
        ("Pip, thief 3, Climb 80%, Climb Walls 90%", "Keep one"),
    ],
)
def test_unclear_sheets_are_refused_by_their_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        typed.read_all(text)
