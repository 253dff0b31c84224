"""Characters from files: Foundry actors, exports and text."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.readers.sheets import uploads
from rules.characters.sheets import ChanceKind, Score, SheetChance, Thief
from rules.errors import Refusal
from tests.readers.helpers import source, upload
from tests.readers.test_characters import VETERAN, holders, read_or_refuse, summary

ZOE = "Zoë Marchetti | 5/7 9 8 10 6 5 | Gun Combat 0, Jack-of-All-Trades 1, Pilot (small craft) 2"


ACTORS = ["twodsix.json", "mgt2e.json", "ose.json", "basicfantasyrpg.json"]


PIP = Thief(
    "Pip Underbough",
    3,
    race="halfling",
    strength=9,
    chances=(
        SheetChance("Listen", ChanceKind.IN_SIX, 3),
        SheetChance("Open Locks", ChanceKind.PERCENT, 30),
    ),
)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        source("twodsix.json"),
        source("mgt2e.json"),
        "Zoë Marchetti\nSTR 5/7 DEX 9 END 8 INT 10 EDU 6 SOC 5\n"
        "Gun Combat–0, JoT-1\nPilot (small craft) 2",
    ],
    ids=["twodsix", "mgt2e", "text"],
)
def test_uploads_as_windows_and_macos_save_them(text, encoding, line_end):
    assert summary(upload(text.replace("\n", line_end).encode(encoding)).character) == ZOE


@pytest.mark.parametrize("name", ["twodsix.json", "mgt2e.json"])
def test_old_foundry_files_are_known_by_their_shape(name):
    old = source(name).replace('"system"', '"data"').replace('"_stats"', '"flags"')
    reading = upload(old.encode())
    assert (summary(reading.character), reading.left_out) == (ZOE, ("Cutlass",))


@pytest.mark.parametrize(
    "character", [VETERAN, Thief("Wren", 3), upload(source("mgt2e.json").encode()).character]
)
def test_an_export_imports_back_unchanged(character):
    assert upload(json.dumps(uploads.export(character)).encode()).character == character


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" " * (2 * 1024 * 1024 + 1), "over 2 MB"),
        (b'{"name": "Bo",\n', "line 1"),
        (b"[" * 100_000, "JSON"),
        (b'{"_stats": {"systemId": "dnd5e"}}', "dnd5e"),
        (b'{"_stats": {"systemId": "twodsix"}, "name": "Beowulf"}', "no characteristics"),
        (b'{"stardelve": 2}', "newer"),
        (b'{"stardelve": null}', "no whole number"),
        (b'{"_stats": {"systemId": "ose"}, "name": "Ogre", "type": "monster"}', "no class"),
        (b'{"items": [' + b"[]," * 100_000 + b"[]]}", "far more than a character"),
        (b'<?xml version="1.0"?><root>' + b"<a/>" * 9000 + b"</root>", "XML"),
        (b"// Bo\n" + source("mgt2e.json").encode(), "That is JSON"),
        (b"Bo 777777 " * 2000, "12,000"),
        (b"{\\rtf1 Bo 777777}", "RTF"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not text"),
        (source("mgt2e.json").replace('"9"', '"nine"').encode(), "DEX has no whole number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_refused_by_their_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        upload(data)


@pytest.mark.parametrize(
    "text",
    [*map(source, ACTORS), *(json.dumps(uploads.export(x)) for x in (VETERAN, PIP))],
    ids=[*ACTORS, "Traveller's export", "thief's export"],
)
@pytest.mark.parametrize("junk", [None, [], {}, "x", "", -1, 1e400, True, [[1]], "\ud800\x00"])
def test_any_part_of_a_file_may_be_junk(text, junk):
    document = json.loads(text)
    for holder, key in list(holders(document)):
        kept, holder[key] = holder[key], junk
        read_or_refuse(upload, json.dumps(document).encode())
        holder[key] = kept


@given(st.binary())
def test_any_bytes_yield_a_character_or_our_own_error(data):
    read_or_refuse(upload, data)


@pytest.mark.parametrize(
    ("item", "asked"),
    [
        ("Gun Combat: Slug Shortarm", "slug"),
        ("Engineer: Power Plant", "engineer"),
        ("Gunner: Turrets", "turret"),
        ("Drive: Hover", "hovercraft"),
        ("Reconnaissance (Recon)", "recon"),
        ("Piloting", "pilot"),
    ],
)
def test_the_skill_names_in_twodsixs_own_packs(item, asked):
    actor = source("twodsix.json").replace("Pilot (Small Craft)", item)
    assert upload(actor.encode()).character.skill(asked)[1] == 2


def test_twodsixs_default_psi_is_left_out_and_a_real_one_kept():
    def with_psi(value):
        actor = source("twodsix.json").replace(
            'Strength": {"value": 0', f'Strength": {{"value": {value}'
        )
        return upload(f"```json\n{actor}```".encode())

    assert (
        with_psi(7).character.score("PSI") is None and "PSI 7 (the default)" in with_psi(7).left_out
    )
    assert with_psi(9).character.score("PSI").full == 9


@pytest.mark.parametrize("marker", ['"_stats"', '"unnamed"'])
@pytest.mark.parametrize("name", ["ose.json", "basicfantasyrpg.json"])
def test_old_school_actors(name, marker):
    reading = upload(source(name).replace('"_stats"', marker).encode())
    assert replace(reading.character, weapons=()) == replace(PIP, dexterity=16)


def test_an_ose_dwarf_keeps_a_dwarfs_chances_if_the_actors_were_never_set():
    actor = source("ose.json").replace("Halfling Thief", "Dwarf").replace('"ld": 3', '"ld": 1')
    dwarf = upload(actor.encode()).character
    assert dwarf.is_of("dwarf") and not isinstance(dwarf, Thief)
    assert dwarf.chance("Listen") is None and dwarf.chance("Room Traps") is None


def test_a_released_thiefs_export_is_the_same_file():
    released = {"stardelve": 1, "name": "Wren", "thief_level": 3}
    assert uploads.export(upload(json.dumps(released).encode()).character) == released


def test_an_mgt2e_actors_extras_are_applied_or_named():
    actor = json.loads(source("mgt2e.json"))
    scores, skills = actor["system"]["characteristics"], actor["system"]["skills"]
    scores["STR"]["augment"], scores["END"]["min"], scores["LCK"]["show"] = "2", 12, True
    skills["pilot"]["bonus"], skills["pilot"]["specialities"]["smallCraft"]["augdm"] = 1, "2"
    reading = upload(json.dumps(actor).encode())
    assert reading.character.score("STR") == Score("STR", 9, 7)
    assert reading.character.score("LCK") == Score("LCK", 7, 7)
    assert reading.left_out[:3] == ("END min 12", "Pilot bonus +1", "Pilot (small craft) augdm +2")
