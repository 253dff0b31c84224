"""A roll that an earlier release saved keeps its meaning."""

import pytest

from bot.readers.line.reading import read_line
from bot.readers.line.values import Names
from rules.errors import Refusal
from rules.visibility import Visibility


@pytest.mark.parametrize("secrecy", [None, Visibility.PRIVATE, Visibility.BLIND])
@pytest.mark.parametrize(
    "label",
    ["blind fighting", "privat", "keep it secret", "vs 2 goblins", "E wing", "c", "dodge vs 8"],
)
def test_a_saved_label_that_would_now_need_a_mark_is_kept_with_its_secrecy(label, secrecy):
    saved = f"2d6+1 {label} {secrecy.value if secrecy else ''}".strip()
    with pytest.raises(Refusal):
        read_line(saved, Names())
    line = read_line("old", Names(saved={"old": saved}))
    assert (line.expression.notation, line.label, line.visibility) == ("2d6+1", label, secrecy)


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


def test_a_saved_speciality_that_is_also_an_everyday_word_is_not_asked_about():
    line = read_line("old", Names(saved={"old": "jump +1"}))
    assert line.side.request.skill == "Engineer (J-drive)"
