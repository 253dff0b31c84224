"""A roll that an earlier release saved keeps its meaning."""

import pytest

from bot.readers.line.reading import read_line
from bot.readers.line.values import Names


@pytest.mark.parametrize("label", ["blind fighting", "keep it secret", "vs 2 goblins", "c"])
def test_a_roll_saved_by_the_first_release_keeps_its_label(label):
    line = read_line("old", Names(saved={"old": f"2d6+1 {label}"}))
    assert (str(line.expression), line.visibility) == (f"2d6+1 # {label}", None)


@pytest.mark.parametrize(
    ("saved", "dice"),
    [
        ("6x3d6", "6×3d6 # old"),
        ("2d6 pilot", "2d6 # pilot"),
        ("2d20 take highest", "2d20 # take highest"),
        ("Travel: 1d6 days", "1d6 # Travel, days"),
        ("Bane: 6 1d4", "6#1d4 # Bane"),
    ],
)
def test_a_saved_roll_keeps_its_meaning_and_is_not_asked_about(saved, dice):
    assert str(read_line("old", Names(saved={"old": saved})).expression) == dice
