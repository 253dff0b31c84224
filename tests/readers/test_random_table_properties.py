"""Whatever is built from the parts of grids, lists and pages gives tables or a refusal."""

import json
import random

import pytest

from bot.readers.tables.export import export
from bot.readers.tables.reading import read
from rules.errors import Refusal
from rules.random_tables.inline import parts

CELLS = ["1", "2", "3", "6", "0", "00", "11", "66", "1-3", "4-6", "2-12", "6-2", "-1", "10+", "1,2"]
CELLS += ["", "", "", "-", "d6", "d6", "2d6", "d66", "d0", "Roll", "To", "Weight", "Who", "six"]
SCRAPS = ["\n", "\n", "\n\n", "\n1", "\n2 ", " ", "  ", ". ", ",", "\t", "|", "\n|-|-|\n", "\n# "]
SCRAPS += ["\n- ", "**", '"', " (d2)", "\nd2 Who\n", "[[", "]]", "Rats", "(2-8)", "`dice:", "`"]
TAGS = ["<table>", "</table>", "<tr>", "<tr>", "<td>", "<td>", "</td>", "<th colspan=2>", "<h2>"]
TAGS += ["<td rowspan=2>", "<caption>", "<li>", "<br>", "<a ", "<!--", "<![", "&#", "&amp;", '"']


def grid(rng):
    height = rng.randint(1, 6)
    columns = [
        [rng.choice(CELLS), *map(str, range(1, height))]
        if rng.random() < 0.3
        else rng.choices(CELLS, k=height)
        for _ in range(rng.randint(1, 6))
    ]
    return "\n".join(map(rng.choice(",;\t|").join, zip(*columns, strict=True)))


def listing(rng):
    return "".join(rng.choices(CELLS + SCRAPS * 2, k=rng.randint(1, 30)))


def page(rng):
    start = rng.choice(["<table><tr>", "<p>", "# Caves\n<table>"])
    return start + "".join(rng.choice(TAGS) + rng.choice(CELLS) for _ in range(rng.randint(1, 20)))


def check(text):
    """Whether the text gave tables. Each must be whole, and read back as it was."""
    try:
        tables = read(text)
    except Refusal:
        return False
    for table in tables:
        ends = [end for row in table.rows for end in (row.low - 0.5, row.high)]
        assert ends == sorted(ends) and all(any(parts(row.text)) for row in table.rows), text
    (again,) = read(json.dumps(export("Cave", tables[0])))
    assert [row.text for row in again.rows] == [row.text for row in tables[0].rows], text
    return True


@pytest.mark.parametrize("build", [grid, listing, page])
def test_only_tables_or_a_refusal(build):
    assert {check(build(random.Random(seed))) for seed in range(700)} == {True, False}


@pytest.mark.parametrize(
    "text",
    [
        "Who,d6,Who,d6\nRats,1-3,Ghoul,six\nBeetle,4-5,,",
        "-,d6,6,d6\nRoll,0,2d6,Who\n,-,1,Who",
        "<table><tr><td>1<td>&#" + "1" * 4400 + "<tr><td>2<td>Rats",
        "1. &#" + "1" * 4400 + ";\n2. Rats",
        "<table>" + "<a " * 6660,
    ],
    ids=lambda text: text[:20],
)
def test_awkward_input_does_not_crash(text):
    check(text)
