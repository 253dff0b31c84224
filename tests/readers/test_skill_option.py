"""The `skill` of a long command or a form."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.readers.line.called import Called, read_skill, written
from bot.readers.sheets import typed
from rules.characters.skills import CORE
from rules.errors import Refusal
from rules.traveller.requests import CheckRequest
from rules.traveller.timeframes import Timeframe
from rules.visibility import Visibility

ORLA = typed.read("Orla 7A8696 Pilot-2, Stealth-1, Routine Maintenance-1, Blind Flying-2").character
BLIND, PRIVATE = Visibility.BLIND, Visibility.PRIVATE


def called(skill, level=None, visibility=Visibility.PUBLIC, label="", **said):
    said |= {} if level is None else {"skill_level": level}
    return Called({"skill": skill, **said}, visibility, label)


@pytest.mark.parametrize("sheet", [ORLA, None], ids=["sheet", "none"])
@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Stealth blind # level 3", called("Stealth", None, BLIND, "level 3")),
        ("Stealth private # deck-3", called("Stealth", None, PRIVATE, "deck-3")),
        ("Stealth blind DM-1", called("Stealth", None, BLIND, modifier=-1)),
        ("Stealth # bay (4)", called("Stealth", label="bay (4)")),
        ("blind difficult Recon", called("Recon", None, BLIND, target=10)),
        ("Pilot-2 boon", called("Pilot", 2, boons=1)),
        ("Pilot-1 boon", called("Pilot", 1, boons=1)),
        ("Pilot-2 +1", called("Pilot", 2, modifier=1)),
        ("Pilot-1 private", called("Pilot", 1, PRIVATE)),
        ("Pilot - 2", called("Pilot", 2)),
        ("Pilot -2", called("Pilot", modifier=-2)),
        ("Pilot (level 2) 10+", called("Pilot", 2, target=10)),
        ("Pilot (small craft 2)", called("Pilot (small craft)", 2)),
        ("Pilot: Unskilled (-3)", called("Pilot", -3)),
        ("Pilot: 2 boons", called("Pilot", boons=2)),
        ("Pilot tn: 6", called("Pilot", target=6)),
        ("Pilot dex: 9", called("Pilot", characteristic="DEX 9")),
        ("Pilot strength", called("Pilot", characteristic="STR")),
        ("Athletics (dex) 1", called("Athletics (dex)", 1)),
        ("Routine Maintenance +1", called("Routine Maintenance", modifier=1)),
        ("Easy Rider 1", called("Easy Rider", 1)),
        ("Easy Rider-1 difficult", called("Easy Rider", 1, target=10)),
        ("Social Sciences 1", called("Social Sciences", 1)),
        ("Self Help 2", called("Self Help", 2)),
        ("Strength 1", called("Strength", 1)),
        ("Mental Strength 2", called("Mental Strength", 2)),
        ("Strength 9", Called({"characteristic": "STR 9"})),
        ("Blind Fighting 2 public", called("Blind Fighting", 2)),
        ("Blind Fighting private", called("Blind Fighting", None, PRIVATE)),
    ],
)
def test_what_the_words_mean(text, meant, sheet):
    assert read_skill(text, sheet) == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Blind Fighting 2", "may ask for a secret"),
        ("secret Stealth 1", "may ask for a secret"),
        ("Stealth blnd", "may ask for a secret"),
        ("Stealth # the dock blind", "may ask for a secret"),
        ("Stealth blind ambush", "“ambush”"),
        ("Pilot- 2", "Write Pilot 2 for a level"),
        ("Pilot-2 3", "second level"),
    ],
)
def test_doubtful_words_are_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_skill(text, ORLA)


def test_a_name_on_the_sheet_is_in_no_doubt():
    assert read_skill("Blind Flying +1", ORLA) == called("Blind Flying", modifier=1)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.builds(
        CheckRequest,
        skill=st.sampled_from(["Easy Rider", "Blind Flying"]) | st.sampled_from([*map(str, CORE)]),
        skill_level=st.sampled_from([None, -3, 0, 1, 2, 6]),
        characteristic=st.sampled_from(["", "none", "STR", "DEX 1", "END 12"]),
        modifier=st.sampled_from([0, 0, 1, -2]),
        boons=st.integers(0, 2),
        banes=st.integers(0, 2),
        timeframe=st.none() | st.sampled_from(Timeframe),
        pace=st.integers(-2, 2),
    )
)
def test_what_is_written_reads_back(asked):
    assert read_skill(written(asked), ORLA).with_options() == asked
