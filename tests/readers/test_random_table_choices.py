"""Files with several tables or columns, and the refusals and limits of reading."""

import json

import pytest

from bot.readers.tables.export import export
from bot.readers.tables.reading import read, read_file
from rules.errors import Refusal
from rules.random_tables.table import MAX_BYTES
from tests.readers.test_random_table_reading import brief, foundry, only, rows


def labelled(text, column=""):
    return {table.outline.label: brief(table) for table in read(text, column)}


LEVELS = "| d2 | 1 | 2 | 4-5 |\n|-|-|-|-|\n| 1 | Rat | Orc | Ogre |\n| 2 | Bat | Imp | Wight |"


REFUSED = {
    "no table": [b"", b" \n", b"Rats, bats and cats", b"Weight|Who\n-|-"],
    "only ids": [foundry("a1B2c3D4e5F6g7H8", "Zz9Yy8Xx7Ww6Vv5U").encode()],
    "Roll20": [b"!import-table --Loot --show\n!import-table-item --Loot --Rope --3 --"],
    "Perchance": [b"weather\n  Rain^2\n  Sun", b"output\n  It is [sky]\nsky\n  wet\n  dry"],
    "wiki": [b'{| class="wikitable"\n|-\n| 1 || Rats\n|-\n| 2 || Bats\n|}'],
    "BBCode": [b"[table]\n[tr][td]1[/td][td]Rats[/td][/tr]\n[/table]"],
    "LaTeX": [b"\\begin{tabular}{ll}\n1 & Rats \\\\\n2 & Bats"],
    "on “2dF”": [b"2dF,Luck\n-2--1,Bad\n0-2,Good", b"2dF Luck\nBad\nGood\nBest"],
    "on “1d6!”": [b"1d6!,Luck\n1-3,Bad\n4-12,Good"],
    "on “2d6kh”": [
        b"Luck (2d6kh)\n1-3 Bad\n4-6 Good",
        foundry({"range": [1, 6], "text": "A"}, formula="2d6kh").encode(),
    ],
    "its own chance": [b'{"results": [{"weight": 25}], "flags": {"ose": {"treasure": true}}}'],
    "no results": [b'{"name": "Orla"}', b"[" + b'{"a":' * 100_000],
    "broken at line 1": [foundry({"range": [1, 6]}).encode()[:-3]],
    "Result 2 has no range": [foundry({"range": [1, 2]}, {"range": [3, None]}).encode()],
    "YAML": [b"name: Cave\nresults:\n  - text: Rats\n    range: [1, 6]"],
    "workbook is damaged": [b"PK\x03\x04\x00"],
    "PDF": [b"%PDF-1.7"],
    "Nearly every result": [b"1. A\n2. B\n1000. C"],
    "over 2 MB": [b"a\n" * (MAX_BYTES // 2) + b"a"],
    "10,000 rows": [rows(10_001), b"a\n" * 1_000_000],
    "4,000 characters": [rows(2, "x" * 4001), b"1," + b"*" * 200_000 + b"\n2,b"],
    "50 rolls": [rows(2, "1d6 " * 50)],
    "over 100 tables": [b"1. A\n2. B\n\n" * 101],
    "200 columns": [b"1" + b",a" * 300 + b"\n2" + b",a" * 300],
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            LEVELS,
            {
                "1": "d2: 1 Rat; 2 Bat",
                "2": "d2: 1 Orc; 2 Imp",
                "4-5": "d2: 1 Ogre; 2 Wight",
                "Together": "d2: 1 Rat · 2: Orc · 4-5: Ogre; 2 Bat · 2: Imp · 4-5: Wight",
            },
        ),
        (
            "d2,Who,HD,Number\n1,Rat,1,2d6\n2,Orc,2,1d4",
            {
                "Who": "d2: 1 Rat; 2 Orc",
                "HD": "d2: 1 1; 2 2",
                "Number": "d2: 1 2d6; 2 1d4",
                "Together": "d2: 1 Rat · HD: 1 · Number: 2d6; 2 Orc · HD: 2 · Number: 1d4",
            },
        ),
        (
            "|Day|Night|Who|\n|-|-|-|\n| 1-4 | – | Elk |\n| 5-6 | 1-2 | Wolf |\n| – | 3-6 | Owl |",
            {"Day Who": "d6: 1–4 Elk; 5–6 Wolf", "Night Who": "d6: 1–2 Wolf; 3–6 Owl"},
        ),
        (
            "|CHA|Bonus||Total roll|News|\n|-|-|-|-|-|\n|3-9|none||2-7|Old|\n|10-18|one||8-12|Hot|",
            {"Bonus": "3d6: 3–9 none; 10–18 one", "News": "2d6: 2–7 Old; 8–12 Hot"},
        ),
        (
            "d4,Who,d4,Who\n1,,3,Orc\n2,,4,Imp",
            {"Die 1 Who": "d2: 1 Orc; 2 Imp", "Die 2 Who": "d2+2: 3 Orc; 4 Imp"},
        ),
        (
            "d2,Name,d3,Trade\n1,Ann,1,Smith\n2,Bo,2,Cook\n,,3,Monk",
            {"Name": "d2: 1 Ann; 2 Bo", "Trade": "d3: 1 Smith; 2 Cook; 3 Monk"},
        ),
        (
            "# Wood\n|d2|Who|\n|-|-|\n|1|Elk|\n|2|Owl|\n# Fen\n|d2|Who|\n|-|-|\n|1|Eel|\n|2|Hag|",
            {"Wood": "d2: 1 Elk; 2 Owl", "Fen": "d2: 1 Eel; 2 Hag"},
        ),
        (
            "**Wood**\n1:Elk\n2:Owl\n**Fen**\n1:Eel\n2:Hag",
            {"Wood": "d2: 1 Elk; 2 Owl", "Fen": "d2: 1 Eel; 2 Hag"},
        ),
        (
            "Wood,\nd2,Who\n1,Elk\n2,Owl\n,\nFen,\nd2,Who\n1,Eel\n2,Hag",
            {"Wood": "d2: 1 Elk; 2 Owl", "Fen": "d2: 1 Eel; 2 Hag"},
        ),
        (
            "# Wood\nElk\nOwl\n# Fen\nEel\nHag",
            {"Wood": "d2: 1 Elk; 2 Owl", "Fen": "d2: 1 Eel; 2 Hag"},
        ),
        (
            "B: d2,X: d4,Item\n1,1,Axe\n,2-3,Bow\n2,4,Cap",
            {"B: d2 Item": "d2: 1 Axe; 2 Cap", "X: d4 Item": "d4: 1 Axe; 2–3 Bow; 4 Cap"},
        ),
        (
            "B: d2,X: d4,Item\n,1,Axe\n1,2-3,Bow\n2,4,Cap",
            {"B: d2 Item": "d2: 1 Bow; 2 Cap", "X: d4 Item": "d4: 1 Axe; 2–3 Bow; 4 Cap"},
        ),
        (
            "d2 The door is\nOak\nIron\nd3 Behind it\nRats\nGold\nDust",
            {"d2 The door is": "d2: 1 Oak; 2 Iron", "d3 Behind it": "d3: 1 Rats; 2 Gold; 3 Dust"},
        ),
        (
            "d6\n1-3 Rats\n4-6 Bats\nd2 Smells\nSmoke\nRot",
            {"d6": "d6: 1–3 Rats; 4–6 Bats", "d2 Smells": "d2: 1 Smoke; 2 Rot"},
        ),
        (
            "Doors (d2)\nOak\nIron\nSmells (d2)\nSmoke\nRot",
            {"Doors (d2)": "d2: 1 Oak; 2 Iron", "Smells (d2)": "d2: 1 Smoke; 2 Rot"},
        ),
        *(
            (
                gap.join(["d6", "1", "Rats", "2", "Bats", "3-6", "Dust", "Smells (d2)"])
                + gap.join(["", "1", "Smoke", "2", "Rot"]),
                {"d6": "d6: 1 Rats; 2 Bats; 3–6 Dust", "Smells (d2)": "d2: 1 Smoke; 2 Rot"},
            )
            for gap in ("\n", "\n\n")
        ),
        (
            "<table><caption>Wood</caption><tr><th>d2<th>Type<tr><td>1<td>Elk<tr><td>2<td>Owl</table>"
            "<table><caption>Fen</caption><tr><th>d2<th>Type<tr><td>1<td>Eel<tr><td>2<td>Hag</table>",
            {"Wood": "d2: 1 Elk; 2 Owl", "Fen": "d2: 1 Eel; 2 Hag"},
        ),
        (
            "<h2>Wood</h2><ol><li>Elk<li>Owl</ol><h2>Fen</h2><ol><li>Eel<li>Hag</ol>",
            {"Wood": "d2: 1 Elk; 2 Owl", "Fen": "d2: 1 Eel; 2 Hag"},
        ),
        (
            "2d6    Day   Night\n2-6    -     Wolf\n7-12   Elk   Old owl",
            {
                "Day": "2d6: 2–6 -; 7–12 Elk",
                "Night": "2d6: 2–6 Wolf; 7–12 Old owl",
                "Together": "2d6: 2–6 - · Night: Wolf; 7–12 Elk · Night: Old owl",
            },
        ),
        (
            "First,Last\nAnn,Reed\nBo,Marsh",
            {
                "First": "d2: 1 Ann; 2 Bo",
                "Last": "d2: 1 Reed; 2 Marsh",
                "Together": "d2: 1 Ann · Last: Reed; 2 Bo · Last: Marsh",
            },
        ),
    ],
)
def test_several_columns_or_tables_are_all_offered(text, expected):
    assert labelled(text) == expected


@pytest.mark.parametrize("corner", ["d66", "2D", "D6/D6", "Patrons (d66)\n"])
@pytest.mark.parametrize("delimiter", [",", "\t"])
def test_a_square_of_six_by_six_is_one_d66(corner, delimiter):
    faces = "123456"
    lines = [[corner, *faces], *([a, *(f"Row {a}{b}" for b in faces)] for a in faces)]
    table = only("\n".join(map(delimiter.join, lines)))
    assert brief(table) == "d66: " + "; ".join(f"{a}{b} Row {a}{b}" for a in faces for b in faces)
    assert not table.outline.doubts


def test_a_d66_may_be_written_as_its_two_dice():
    table = only("\n".join(f"{a},{b} Row {a}{b}" for a in "123456" for b in "123456"))
    assert str(table.outline.die) == "d66" and all(x.text == f"Row {x.low}" for x in table.rows)


def test_a_title_is_preferred_to_the_header_beneath_it():
    text = "Wood (d2)\nd2 Result\n1 Elk\n2 Owl\n\nFen (d2)\nd2 Result\n1 Eel\n2 Hag"
    assert [(x.outline.label, x.outline.doubts) for x in read(text)] == [
        ("Wood (d2)", ()),
        ("Fen (d2)", ()),
    ]


def test_a_column_is_chosen_by_its_name_or_a_word_or_its_place():
    assert [list(labelled(LEVELS, x)) for x in ("2", "4–5", "4", "TOG", "all")] == [
        ["2"],
        ["4-5"],
        ["4-5"],
        ["Together"],
        ["1", "2", "4-5"],
    ]
    assert labelled("d2,HD,Who\n1,1,Rat\n2,2,Orc", "hd") == {"HD": "d2: 1 1; 2 2"}
    assert labelled("1,A,B\n2,C,D", "2") == {"Column 2": "d2: 1 B; 2 D"}
    assert list(labelled("d2,Day,Night\n1,A,B\n2,C,D", "2")) == ["Night"]
    with pytest.raises(Refusal, match=r"“3”\. There is: 1; 2; 4-5; Together"):
        read(LEVELS, "3")


def test_foundry_results_keep_their_name_description_and_nested_table():
    table = only(
        foundry(
            {"range": [1, 4], "name": "Orcs", "description": "<p>[[/r 1d6]] &amp; a</p><p>dog</p>"},
            {"range": [5, 5], "text": "Gems", "documentCollection": "RollTable"},
            {"range": [6, 6], "text": "@Compendium[pack.Old Key]"},
        )
    )
    assert brief(table) == "d6: 1–4 Orcs: [[/r 1d6]] & a\ndog; 5 [[Gems]]; 6 Old Key"


def test_one_table_that_cannot_be_rolled_does_not_stop_the_rest_of_a_pack():
    row = {"range": [1, 6], "text": "Rats"}
    table = only(f"{foundry(row, formula='4dF')}\n{foundry(row)}")
    assert brief(table) == "d6: 1–6 Rats" and "“4dF”" in table.outline.doubts[-1]


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_cause(cause):
    for data in REFUSED[cause]:
        with pytest.raises(Refusal, match=cause):
            read_file(data)


def test_a_table_may_reach_each_limit():
    assert read_file(rows(10_000))[0].outline.row_count == 10_000
    assert len(read_file(rows(2, "x" * 4000))[0].rows[1].text) == 4000
    assert len(read_file(rows(2, "1d6 " * 49))) == 1
    assert len(read_file(b"1. A\n2. B\n\n" * 100)) == 100


@pytest.mark.parametrize(
    "text", ["11-36 A\n41-66 B", "2D\n0 or less A\n1-12 B\n13+ C", "0-4 <a> & =1\n6-9 B\n\n- C"]
)
def test_an_export_reads_back(text):
    table = only(text)
    assert brief(only(json.dumps(export("Cave", table)))) == brief(table)


@pytest.mark.parametrize("text", ["Orcs 1-6\nRats 2-8", "Room 1\nRoom 2"])
def test_numbers_that_end_rows_stay_in_them_unless_they_are_ranges_that_run_on(text):
    assert [row.text for row in only(text).rows] == text.split("\n")
