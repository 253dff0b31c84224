"""Which words of a sheet are its name, and which game it is for."""

import pytest

from bot.readers.sheets import typed
from rules.characters.sheets import Adventurer, Traveller
from rules.errors import Refusal
from tests.readers.helpers import summary

BODIES = [
    "\nSTR 7 DEX 8 END 9\nPilot-1",
    " 7A8696 Pilot-1",
    ", thief 3",
    "\nClass: Thief\nLevel: 3",
]
NOT_NAMES = [
    "Traveller Stats[edit]",
    "Main Page; Our Campaign",
    "Session 4",
    "Star Rovers Second Edition",
    "Labyrinth Lord",
    "Friday, May 3, 2019",
    "https://example.org/crew",
    "I rolled this one on the train.",
    "Well, here is my latest.",
    "Deity: Thor\nHit Points",
    "Starting gold: 90 gp\nAC",
    "tags: npc",
    "Hi all",
    "Hello everyone!",
]


@pytest.mark.parametrize("body", BODIES)
@pytest.mark.parametrize("above", NOT_NAMES)
def test_the_name_is_found_below_lines_that_are_not_names(above, body):
    assert typed.read(f"{above}\nOda Pell{body}").character.name == "Oda Pell"


@pytest.mark.parametrize("body", ["\nSTR 7 DEX 8 END 9\nTall Boots", "\nThief 3\nTall Boots"])
@pytest.mark.parametrize("above", NOT_NAMES)
def test_a_sheet_with_no_name_is_refused(above, body):
    with pytest.raises(Refusal, match="which words are the character's name"):
        typed.read(above + body)


@pytest.mark.parametrize(
    "text",
    [
        "Neutral Thief 3",
        "Male Human Thief 3",
        "Desired class: Thief\nLevel: 3",
        "Physical Characteristics:\nSTR 7 DEX 8 END 9",
        "Deity: Thor\nClass: Cleric\nLevel: 2\nChain Mail",
        "┌──────┐\n│ NAME │\n│      │\n├──────┤\n│ COMBAT │\n│ STR 7 DEX 8 END 9 │",
        "│ NAME │ PORTRAIT │\n│      │      │\n├──────┴──────┤\n│ Class: Thief Level: 3 │",
        "┌─NAME──────┐\n│           │\n├─LANGUAGES─┤\n│ Common │\n│ Elf 2 │",
        "| NAME: ______ |\n+------+\n| VITALS |\n| STR 7 DEX 8 END 9 |",
        "Vitals\nName:\nUPP: 777777",
        "│ NAME │\n├─AC─┬─HP─┤\n│ Class Level 2 Elf │",
    ],
)
def test_a_description_or_gear_does_not_stand_in_for_a_name(text):
    with pytest.raises(Refusal, match="which words are the character's name"):
        typed.read(text)


@pytest.mark.parametrize(
    "start",
    [
        "3. Oda Pell",
        "│ NAME │\n│ Oda Pell │\n│   │\n",
        "│ NAME │ Oda Pell │\n│   │   │\n",
        "Name: ___Oda Pell___\n",
        "About Oda Pell",
        "Please meet Oda Pell.\n",
        "Name: Oda Pell\\\\\n",
        "Oda Pell \\\\",
        "Name: Oda Pell XP/Next lvl: 10/20\n",
        "Character Sheet: Oda Pell",
        "Crew Record Oda Pell",
        "Oda Pell 34 F Scout",
        "Oda Pell: a retired scout",
        "Oda Pell\nFree Trader",
        "FICHE\nNom   : Oda Pell Monde : Tarn",
    ],
)
def test_the_name_is_parted_from_the_words_around_it(start):
    assert typed.read(f"{start} 7A8696").character.name == "Oda Pell"


@pytest.mark.parametrize("body", BODIES)
@pytest.mark.parametrize(
    "name",
    [
        "oda",
        "Traveller",
        "Marine",
        "Unit 7",
        "Doris Day",
        "Olaf I of Tarn",
        "Big ugly bar thug",
        "Jax Morrow, Jr.",
    ],
)
def test_an_odd_name_is_still_a_name(name, body):
    assert typed.read(name + body).character.name == name


@pytest.mark.parametrize(
    "text", ["Nav Singh, Origami 2", "Nav Singh\nOrigami 2", "Name: Nav Singh, Origami 2"]
)
def test_an_unknown_word_with_a_number_is_a_skill(text):
    assert summary(typed.read(text).character) == "Nav Singh |  | Origami 2"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Nav, Origami 2, STR 9", Traveller),
        ("Goblin, Origami 2", Traveller),
        ("Nav, Ranger Training 2, Pilot 1", Traveller),
        ("Zed, rat catcher level 4", Adventurer),
        ("Zed, rat catcher 12", Adventurer),
        ("Zed, rat catcher 4, HP 9", Adventurer),
        ("Zed, rat catcher 4, 9hp", Adventurer),
        ("Zed, rat catcher 4, Armour Class 7", Adventurer),
        ("Zed, rat catcher 4, AB +2", Adventurer),
        ("Zed, rat catcher 4, Loyalty 8", Adventurer),
        ("Zed, rat catcher 4, ML 8", Adventurer),
        ("Zed, rat catcher 4, SV 12 13 14 15 16", Adventurer),
        ("Zed, rat catcher 4, sword 1d8", Adventurer),
        ("Zed, rat catcher 4, lawful", Adventurer),
        ("Nav, Origami 2, Blade 2D", Traveller),
        ("Nav, Origami 2, STR 9, Morale 7", Traveller),
        ("Zed, rat catcher 4, WIS 9", Adventurer),
        ("Zed, rat catcher 4, 30 gp", Adventurer),
        ("Zed, rat catcher 4, Open Locks +5", Adventurer),
        ("Zed, rat catcher 4, Tightrope 60%", Adventurer),
        ("Zed, dwarven rat catcher 4", Adventurer),
        ("Zed\nRace: Elf\nRat Catcher 4", Adventurer),
        ("Zed\nClass: Thief 4\nLanguages 2", Adventurer),
    ],
)
def test_a_sheet_is_old_school_only_if_something_shows_it(text, kind):
    assert isinstance(typed.read(text).character, kind)


@pytest.mark.parametrize("body", ["STR 7\nSkills:", "Class: thief\nLevel: 3"])
def test_an_edited_name_keeps_its_suffix(body):
    reading = typed.read(f"Name: Jax Morrow, Jr.\n{body}")
    assert (reading.character.name, reading.left_out) == ("Jax Morrow, Jr.", ())
