"""Each form in which people paste or upload a table. The rows are invented."""

import json

import pytest

from bot.readers.tables.reading import read, read_file
from rules.random_tables.table import span_text


def brief(table):
    rows = "; ".join(f"{span_text(x.low, x.high)} {x.text}" for x in table.rows)
    return f"{table.outline.die}: {rows}"


def only(text, column=""):
    (table,) = read(text, column)
    return table


def foundry(*results, formula="1d6"):
    return json.dumps({"name": "Cave", "formula": formula, "results": results})


VERMIN = "d6: 1–3 Rats (2d6); 4–5 Beetle, Oil; 6 Ghoul"
WAYS_TO_WRITE_VERMIN = {
    "markdown": "|d6|Who|\n|---|:-:|\n| 1-3 | Rats (2d6) |\n| 4-5 | Beetle, Oil |\n| 6 | Ghoul |",
    "no outer pipes": "d6 | Who\n--|--\n1-3 | Rats (2d6)\n4-5 | Beetle, Oil\n6 | Ghoul",
    "a blank header": (
        "| | |\n|-|-|\n|**Roll**|**Who**|\n|**1-3**|*Rats* (2d6)|\n|**4-5**|Beetle, Oil|\n"
        "|**6**|[Ghoul](ghoul.md)|"
    ),
    "front matter": "---\ntags: caves\n---\n# Caves\n\n1-3 Rats (2d6)\n4-5 Beetle, Oil\n6 Ghoul",
    "dice roller": "|`dice: d6`|Who|\n|-|-|\n|1-3|Rats (`dice:2d6`)|\n|4-5|Beetle, Oil|\n|6|Ghoul|",
    "quoted": "> |d6|Who|\n> |-|-|\n> |1-3|Rats (2d6)|\n> |4-5|Beetle, Oil|\n> |6|Ghoul|",
    "across": "|1-3|4-5|6|\n|-|-|-|\n|Rats (2d6)|Beetle, Oil|Ghoul|",
    "across, with headers": "d6;1-3;4-5;6\nWho;Rats (2d6);Beetle, Oil;Ghoul",
    "across, padded": ";Caves;;\n;1-3;4-5;6\n;Rats (2d6);Beetle, Oil;Ghoul",
    "html in markdown": (
        "# Caves\n\n<table>\n<tr><th>d6</th><th>Who</th></tr>\n<tr><td>1-3<td>Rats (2d6)"
        "</tr>\n<tr><td>4-5<td>Beetle, Oil<tr><td>6<td>Ghoul</table>\n"
    ),
    "html, merged cells": (
        '<!-- <td> --><table><tr><th colspan="3">Caves<tr><th>Was<th>d6<th>Who<tr><td rowspan=3>-'
        '<td title="a > b">1-3<td>Rats (2d6)<tr><td>4-5<td>Beetle, Oil<tr><td>6<td>Ghoul</table>'
    ),
    "html list": "<h1>Caves</h1><ul><li>1-3 Rats (2d6)<li><p>4-5 Beetle, Oil<li>6 Ghoul</ul>",
    "over two pages": (
        "|d6|Who|\n|-|-|\n|1-3|Rats (2d6)|\n\n|d6|Who|\n|-|-|\n|4-5|Beetle, Oil|\n|6|Ghoul|"
    ),
    "fenced": "```md\n1-3 Rats (2d6)\n4-5 Beetle, Oil\n6 Ghoul\n```",
    "bare": "1-3 Rats (2d6)\n4-5 Beetle, Oil\n6 Ghoul",
    "ranges last": "Rats (2d6) 1-3\nBeetle, Oil 4-5\nGhoul 6",
    "ranges last, in brackets": "Vermin:\n- Rats (2d6) (1–3)\n- Beetle, Oil (4–5)\n- Ghoul (6)",
    "run together": "D6Who\n1-3Rats (2d6)\n4-5Beetle, Oil\n6Ghoul",
    "a block id": "|d6|Who|\n|-|-|\n|1-3|Rats (2d6)|\n|4-5|Beetle, Oil|\n|6|Ghoul|\n^vermin",
    "dots": "1-3. Rats (2d6)\n4-5. Beetle, Oil\n6. Ghoul",
    "colons": "1-3:Rats (2d6)\n4-5:Beetle, Oil\n6:Ghoul",
    "dashes": "1 – 3 – Rats (2d6)\n4 – 5 – Beetle, Oil\n6 – Ghoul",
    "brackets": "(1-3) Rats (2d6)\n(4-5) Beetle, Oil\n(6) Ghoul",
    "bold bullets": "- **1-3:** Rats (2d6)\n- **4-5**: Beetle, Oil\n- **6. Ghoul**",
    "a first line": "d6 Vermin\n1-3 Rats (2d6)\n4-5 Beetle, Oil\n6 Ghoul",
    "leading zeros": "01–03 Rats (2d6)\r\n\r\n04\u201405\xa0Beetle, Oil\r\n\r\n06 Ghoul\r\n",
    "words": "1 to 3 Rats (2d6)\n4 or 5 Beetle, Oil\n6 Ghoul",
    "commas in ranges": "1,2,3 Rats (2d6)\n4,5 Beetle, Oil\n6 Ghoul",
    "wrapped": "1-3 Rats\n(2d6)\n4-5 Beetle,\nOil\n6 Ghoul",
    "numbers above": "1-3\nRats (2d6)\n4-5\nBeetle, Oil\n6\nGhoul",
    "on one line": "1-3. Rats (2d6) 4-5. Beetle, Oil 6. Ghoul",
    "downwards": "6 Ghoul\n4-5 Beetle, Oil\n1-3 Rats (2d6)",
    "csv": 'Roll,Who\n1-3,Rats (2d6)\n4-5,"Beetle, Oil"\n6,Ghoul',
    "csv, no header": '1-3,Rats (2d6)\n4-5,"Beetle, Oil"\n6,Ghoul',
    "csv, unquoted": "Roll,Who\n1-3,Rats (2d6)\n4-5,Beetle, Oil\n6,Ghoul",
    "csv, unquoted, no header": "1-3,Rats (2d6)\n4-5,Beetle, Oil\n6,Ghoul",
    "csv, commas in ranges": "1,2,3,Rats (2d6)\n4,5,Beetle, Oil\n6,Ghoul",
    "csv, spaced": '1-3, Rats (2d6)\n4-5, "Beetle, Oil"\n6, Ghoul',
    "csv, padded": 'Caves,,,\n,,,\n,d6,Who,\n,1-3,Rats (2d6),\n,4-5,"Beetle, Oil",\n,6.0,Ghoul,',
    "semicolons": "sep=;\nd6;Who\n1-3;Rats (2d6)\n4-5;Beetle, Oil\n6;Ghoul",
    "an empty column": "d6;Was;Who\n1-3;–;Rats (2d6)\n4-5;–;Beetle, Oil\n6E+00;;Ghoul",
    "tabs": "1-3\tRats (2d6)\n4-5\tBeetle, Oil\n6\tGhoul",
    "pipes": "1-3|Rats (2d6)\n4-5|Beetle, Oil\n6|Ghoul",
    "die last": "Who;d6\nRats (2d6);1-3\nBeetle, Oil;4-5\nGhoul;6",
    "from and to": "From;To;Who\n1;3;Rats (2d6)\n4;5;Beetle, Oil\n6;6;Ghoul",
    "weights": "Weight;Who\n3;Rats (2d6)\n2;Beetle, Oil\n1;Ghoul",
    "made into dates": "d6;Who\n3-Jan;Rats (2d6)\n04-May;Beetle, Oil\n6;Ghoul",
    "side by side": "d6;Who;d6;Who\n1-3;Rats (2d6);6;Ghoul\n4-5;Beetle, Oil;;",
    "side by side, die last": "Who;d6;Who;d6\nRats (2d6);1-3;Ghoul;6\nBeetle, Oil;4-5;;",
    "across, then down": "d6;Who;d6;Who\n1-3;Rats (2d6);4-5;Beetle, Oil\n6;Ghoul;;",
    "side by side, no header": "1-3;Rats (2d6);;6;Ghoul\n4-5;Beetle, Oil;;;",
    "html": (
        "<table><tr><th>d6<th>Who<tr><td>1&ndash;3<td><b>Rats</b> (2d6)"
        "<tr><td>4-5</td><td>Beetle, Oil</td></tr><tr><td>6<td>Ghoul</table>"
    ),
    "foundry 12": foundry(
        {"range": [6, 6], "text": "@UUID[Actor.a1]{Ghoul}"},
        {"range": [1, 3], "text": "<b>Rats</b> (2d6)"},
        {"range": [4, 5], "text": "Beetle, Oil"},
    ),
    "foundry, under a comment": "// Saved by hand\n"
    + foundry(
        {"weight": 3, "text": "Rats (2d6)"},
        {"weight": 2, "text": "Beetle, Oil"},
        {"weight": 1, "text": "Ghoul"},
    ),
    "foundry 13": foundry(
        {"range": [1, 3], "name": "Rats (2d6)", "description": ""},
        {"range": [4, 5], "name": "", "description": "<p>Beetle,&nbsp;Oil</p>"},
        {"range": [6, 6], "name": "Ghoul", "description": "<p>Ghoul</p>"},
    ),
}


@pytest.mark.parametrize("way", WAYS_TO_WRITE_VERMIN)
def test_one_table_reads_the_same_however_it_is_written(way):
    table = only(WAYS_TO_WRITE_VERMIN[way])
    assert (brief(table), table.outline.doubts) == (VERMIN, ())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_may_be_in_any_usual_encoding(encoding):
    (table,) = read_file("1–2\tCafé\r\n3\tInn\r\n".encode(encoding))
    assert brief(table) == "d3: 1–2 Café; 3 Inn"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("01-90 A\n91–00 B", "d100: 1–90 A; 91–100 B"),
        ("01-99 A\n00 B", "d100: 1–99 A; 100 B"),
        ("1-98 A\n99,00 B", "d100: 1–98 A; 99–100 B"),
        ("1-9 A\n0 B", "d10: 1–9 A; 10 B"),
        ("d100\n00 A\n01-99 B", "d100−1: 0 A; 1–99 B"),
        ("1-999 A\n1,000 B", "d1000: 1–999 A; 1000 B"),
        ("2-6 A\n7 B\n8-12 C", "2d6: 2–6 A; 7 B; 8–12 C"),
        ("3-9 A\n10-18 B", "3d6: 3–9 A; 10–18 B"),
        ("2 or less A\n3-11 B\n12 or more C", "2d6: 2 A; 3–11 B; 12 C"),
        ("2D Mood\n6- A\n7-9 B\n10+ C", "2d6: 2–6 A; 7–9 B; 10–12 C"),
        ("10+ C\n7-9 B\n6- A", "2d6: 2–6 A; 7–9 B; 10–12 C"),
        ("1,2 rats\n2,3 bats", "d2: 1 2 rats; 2 3 bats"),
        ("d20;Who\n<6;A\n6-15;B\n>15;C", "d20: 1–5 A; 6–15 B; 16–20 C"),
        ("d8+d12\n2-10 A\n11-20 B", "d8+d12: 2–10 A; 11–20 B"),
        ("11,12 A\n13-15 B\n16–21 C\n22-66 D", "d66: 11–12 A; 13–15 B; 16–21 C; 22–66 D"),
        ("D66\n11-36 A\n41-66 B", "d66: 11–36 A; 41–66 B"),
        ("111-366 A\n411-666 B", "d666: 111–366 A; 411–666 B"),
        ("1-30 A\n31-66 B", "a flat 1–66: 1–30 A; 31–66 B"),
        ("d6;Who\n1,3,5;A\n2,4,6;B", "d6: 1 A; 2 B; 3 A; 4 B; 5 A; 6 B"),
        (
            "d6;d6;Who\n1-3;1-4;A\n;5-6;B\n4-6;1-6;C",
            "d66: 11–14 A; 15–16 B; 21–24 A; 25–26 B; 31–34 A; 35–36 B; 41–46 C; 51–56 C; 61–66 C",
        ),
        (
            "## 1. Acrobat\nLeaps.\n1. Far\n## 2. Baker\nBakes.",
            "d2: 1 Acrobat\nLeaps. 1. Far; 2 Baker\nBakes.",
        ),
        ("1 - Rats\n2 - 3 orcs\n3 - Bats", "d3: 1 Rats; 2 3 orcs; 3 Bats"),
        ("1 - Rats\n2 - Bats\n3-6 Dust", "d6: 1 Rats; 2 Bats; 3–6 Dust"),
        ("1 Rats 4 Imps\n2 Bats 5 Orcs\n3 Cats", "d5: 1 Rats; 2 Bats; 3 Cats; 4 Imps; 5 Orcs"),
        ("1. Rats\n1. Bats\n1. Cats", "d3: 1 Rats; 2 Bats; 3 Cats"),
        ("1. Gems:\n   1. red\n   2. blue\n2. Gold", "d2: 1 Gems: {1: red|2: blue}; 2 Gold"),
        ("1. 1d6*10 gp or 1d4*5 sp\n2. <none>", "d2: 1 1d6*10 gp or 1d4*5 sp; 2 <none>"),
        ('1\t"Halt!" he cries\n2\tRun', 'd2: 1 "Halt!" he cries; 2 Run'),
        ("|d2|Who|\n|-|-|\n|1|a \\| b|\n|2|c | d|", "d2: 1 a | b; 2 c | d"),
        ("|d2|Who|\n|-|-|\n|1|a<br>b|\n|2|[[Gems|loot]]|", "d2: 1 a\nb; 2 [[Gems|loot]]"),
        ("Rats\nBeetle, Oil\n3 goblins", "d3: 1 Rats; 2 Beetle, Oil; 3 3 goblins"),
        ("Rats\n2 bats\n3 orcs\nImps", "d4: 1 Rats; 2 2 bats; 3 3 orcs; 4 Imps"),
        ("Ant, Red\nAnt, Big\nBat, Old", "d3: 1 Ant, Red; 2 Ant, Big; 3 Bat, Old"),
        ("2d6 rats\n1d4 bats\nA cat", "d3: 1 2d6 rats; 2 1d4 bats; 3 A cat"),
        ("d3 Rumours\nOne\nTwo\nThree", "d3: 1 One; 2 Two; 3 Three"),
        ("# Omens\n- A red\n  moon\n- Crows", "d2: 1 A red moon; 2 Crows"),
        ('"Beetle, Oil"\nRats', "d2: 1 Beetle, Oil; 2 Rats"),
        ("[ ] Rats\n[ ] Bats", "d2: 1 [ ] Rats; 2 [ ] Bats"),
        ('["Rats", "Bats"]', "d2: 1 Rats; 2 Bats"),
        ('{"name":"Junk","results":["Old rope","Bent nail"]}', "d2: 1 Old rope; 2 Bent nail"),
        ("2-6,7-9,10-12\nFlee,Talk,Help", "2d6: 2–6 Flee; 7–9 Talk; 10–12 Help"),
        ("2-6 7-9 10-12\nFlee Talk Help", "2d6: 2–6 Flee; 7–9 Talk; 10–12 Help"),
        (",d22,1,2\n,1,A,B\n,2,C,D", "d22: 11 A; 12 B; 21 C; 22 D"),
        ("Roll 1d6!\n1-3 A\n4-6 B", "d6: 1–3 A; 4–6 B"),
        ("1,Rats <table>\n2,Bats", "d2: 1 Rats <table>; 2 Bats"),
        ("1  Rats  2d6\n2  Bats  1d4", "d2: 1 Rats 2d6; 2 Bats 1d4"),
        (
            foundry(
                {"range": [11, 36], "text": "A"},
                {"range": [41, 66], "text": "B"},
                formula="(1d6 * 10) + 1d6",
            ),
            "d66: 11–36 A; 41–66 B",
        ),
        ("|2-6|7-9|10-12|\n|-|-|-|\n|0|1|2|", "2d6: 2–6 0; 7–9 1; 10–12 2"),
        ("d6/d6,1-3,4-6\n1,A,B\n2,C,D", "d26: 11–13 A; 14–16 B; 21–23 C; 24–26 D"),
        ("Orcs (1d4)\nRats (d2)\nBats\nImps", "d4: 1 Orcs (1d4); 2 Rats (d2); 3 Bats; 4 Imps"),
        ("Bats\nd2 rats\nImps\nOrcs", "d4: 1 Bats; 2 d2 rats; 3 Imps; 4 Orcs"),
        ("|d2|Who|\n|-|-|\n|1|`dice: [[Loot^gems]]`|\n|2|B|", "d2: 1 [[Loot^gems]]; 2 B"),
    ],
)
def test_the_die_and_the_rows(text, expected):
    table = only(text)
    assert brief(table) == expected
    assert not [doubt for doubt in table.outline.doubts if "No die is named" not in doubt]


@pytest.mark.parametrize(
    ("text", "expected", "doubt"),
    [
        ("1-40 A\n41-55 B\n55-70 C", "d70: 1–40 A; 41–55 B; 56–70 C", "the second as 56–70"),
        ("1-2 A\n5-6 B", "d6: 1–2 A; 5–6 B", "no row for 3–4, so that is rolled again"),
        ("11-16 A\n31-66 B", "d66: 11–16 A; 31–66 B", "no row for 21–26"),
        ("1-5 A\n3 B\n6 C", "d6: 1–5 A; 6 C", "“B” is left out"),
        ("1. A\n2. B\n2. C\n3. D", "d3: 1 A; 2 B\nC; 3 D", "2 has more than one row"),
        ("1 A\n3-2 B\n4 C", "d4: 1 A; 4 C", "runs backwards"),
        ("d8 Who\n1-3 A\n4-6 B", "d6: 1–3 A; 4–6 B", "It says d8, but the rows run from 1 to 6"),
        ("d12\n2-6 A\n7-12 B", "2d6: 2–6 A; 7–12 B", "It says d12"),
        ("d100 Omens\nA\nB", "d2: 1 A; 2 B", "It says d100, but has 2 rows"),
        ("1-5 A\n6-9 B\n10+ C", "d10: 1–5 A; 6–9 B; 10 C", "No die is named"),
        ("2-10 A\n11-20 B", "2d10: 2–10 A; 11–20 B", "No die is named"),
        ("1D\n0 or less A\n1-6 B\n7+ C", "d6: 0 A; 1–6 B; 7 C", "only with a modifier"),
        ("d2;Who\n1;A\n2;B\nTotal;2", "d2: 1 A; 2 B", "“Total 2” has no number"),
        ("d3;Who\n#N/A;A\n2;B\n3;C", "d2+1: 2 B; 3 C", "“#N/A A” has no number"),
        ("l;A\n2-6;B\n7-12;C", "2d6: 2–6 B; 7–12 C", "“l A” for the header"),
        ("1. A\n2. B\nKey: A is ant", "d2: 1 A; 2 B Key: A is ant", "joins the last row"),
        ("d3;Who\n1;A\n2;\n3;B", "d3: 1 A; 3 B", "2 has no text"),
        ("1. A\n2. B\n\nBy a friend", "d2: 1 A; 2 B", "not use 1 line: “By a friend”"),
        ("- Rats\n- Bats\n\nThey flee", "d2: 1 Rats; 2 Bats", "not use 1 line: “They flee”"),
        (
            "Each hour:\n\n1. Roll.\n2. Look.\n\n|d2|Who|\n|-|-|\n|1|A|\n|2|B|",
            "d2: 1 A; 2 B",
            "not use 3 lines: “Each hour:”, “1. Roll.” and more",
        ),
        (
            "|d2|Who|\n|-|-|\n|1|A|\n|2|B|\n\n|Name|Moves|\n|-|-|\n|Rat|fast|\n|Imp|slow|",
            "d2: 1 A; 2 B",
            "not use 3 lines: “|Name|Moves|”",
        ),
        ("2d6\n2-7 A\n8-12 B\n13-16 C", "2d6: 2–7 A; 8–12 B; 13–16 C", "only with a modifier"),
        ("d26,1-2,3-5,6\n1,A,,B\n2,C,,D", "d26: 11–12 A; 16 B; 21–22 C; 26 D", "for 13–15"),
        ("Roll 2d6 times\n1-3 A\n4-6 B", "d6: 1–3 A; 4–6 B", "It says 2d6"),
        ("2d6\n3-7 A\n8-10 B", "2d6: 3–7 A; 8–10 B", "stop short of 2d6's ends"),
        ("1D\n1-6 A\n7 B", "d6: 1–6 A; 7 B", "only with a modifier"),
        ("2d10\n1-50 A\n51-00 B", "d100: 1–50 A; 51–100 B", "It says 2d10"),
        ("d4 finds\n1-10 A\n11-20 B", "d20: 1–10 A; 11–20 B", "It says d4"),
        ("2d6 A B\n2-6 - K\n7-9 S L", "2d6: 2–6 K; 7–9 S L", "several columns"),
        ("1. {red|blue} ink\n2. B", "d2: 1 {red|blue} ink; 2 B", "has markup"),
        ("1,<b>A</b>\n2,B", "d2: 1 <b>A</b>; 2 B", "has markup"),
        ("1. [b]A[/b]\n2. B", "d2: 1 [b]A[/b]; 2 B", "has markup"),
        ("1 Rats 2 Bats", "d1: 1 Rats 2 Bats", "only one row"),
        (
            "9 rats\n5 bats\nA cat\n20 orcs",
            "d4: 1 9 rats; 2 5 bats; 3 A cat; 4 20 orcs",
            "no sequence",
        ),
        ("Result\nA\nB", "d2: 1 A; 2 B", "“Result” for a title"),
        (
            "1 An ogre with\n2 sacks of well-\nworn boots\n2 A well\n40 feet deep\n3 Bats",
            "d3: 1 An ogre with 2 sacks of well-worn boots; 2 A well 40 feet deep; 3 Bats",
            "“40 feet deep” is out of sequence",
        ),
        (
            foundry({"range": [1, 1], "text": "A"}, {"range": [2, 2], "text": "B"}, formula="1d3"),
            "d2: 1 A; 2 B",
            "It says d3, but the rows run from 1 to 2, so I use d2",
        ),
    ],
)
def test_a_doubt_comes_with_its_reading(text, expected, doubt):
    table = only(text)
    assert brief(table) == expected
    assert doubt in " ".join(table.outline.doubts)


def rows(count, text="Rats"):
    return "".join(f"{number} {text}\n" for number in range(1, count + 1)).encode()
