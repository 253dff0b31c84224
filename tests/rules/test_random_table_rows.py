"""Which of a row's numbers are rolled."""

import pytest

from bot.readers.tables.reading import read
from rules.random_tables.inline import Choice, InlineDice, parts


@pytest.mark.parametrize(
    ("row", "rolled"),
    [
        ("2-8 Goblins, HD 1-1, dmg 1d6", ["2-8"]),
        ("2d4 goblins, dmg 1d6", ["2d4"]),
        ("Ogres (1-2)", ["1-2"]),
        ("A camp of 2d4 – 1 bandits", ["2d4 – 1"]),
        ("A chief with 2-5 giant wolves", ["2-5"]),
        ("Rats 2d6 - 5 feet away", ["2d6"]),
        ("A pit: 2d6 damage", ["2d6"]),
        ("1-2 in 6 chance of rain, on levels 1-3 only", []),
        (
            "Orcs (2d4), AC 6, HD 1d8, spear (1d6), 3d6 gp; Wolves (1d4), AC 7",
            ["2d4", "3d6", "1d4"],
        ),
        ("Imp: HD 1, Att 1 × bite (1d6), ML 7, NA 2d4", ["2d4"]),
    ],
)
def test_what_is_rolled(row, rolled):
    assert [x.written for x in parts(row) if isinstance(x, InlineDice)] == rolled


def test_a_list_under_a_row_is_a_choice():
    (table,) = read("d4 Room\n1. Empty\n2. Monster\n    1-3. Rats\n    4. Bats\n3. Trap\n4. Gold")
    start, choice, _ = parts(table.rows[1].text)
    assert (start, choice) == ("Monster: ", Choice(((3, "Rats"), (4, "Bats"))))
