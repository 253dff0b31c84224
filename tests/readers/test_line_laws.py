"""Two laws of the line: nothing typed is lost, and the work on a line is bounded."""

import cProfile
import random
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache

import pytest

from bot.play.traveller.cards.lines import closed
from bot.readers.glosses import fitted, glossed, unglossed
from bot.readers.line import guesses as guessing
from bot.readers.line import reading, skills
from bot.readers.line.completion import completions
from bot.readers.line.guesses import guesses
from bot.readers.line.reading import read_line
from bot.readers.line.values import AttackLine, CheckLine, DiceLine, Names, OldSchoolLine
from bot.readers.sheets import typed
from rules import words
from rules.characters.skills import CORE
from rules.errors import Refusal
from rules.notation.expression import bounds
from rules.traveller.timeframes import Timeframe
from tests import largest
from tests.newcomers import GUARD, ORLA, WREN

OWN = {"saved": {"blaster": "3D # zap", "peek": "recon vs +1"}, "tables": ["Orcs vs Elves"]}
CALLERS = [Names(x, [ORLA, WREN, GUARD], [ORLA, WREN], **OWN) for x in (ORLA, WREN, None)]
DICE = ["2d6", "3D+2", "d20", "d%", "4d6 drop lowest", "6#3d6", "1D x 10", "3d6!", "d4, d6"]
SUBJECTS = [
    [str(x).lower() for x in CORE],
    [*skills.THIEF_SKILLS, *(x for each in words.DELVING.values() for x in each)],
    [f"save vs {x}" for x in words.PERILS.words] + ["morale 8", "reaction", "dex", "init"],
    ["autopistol", "sword", "attack", "bow at goblin 2", "blaster", "peek", "orcs vs elves"],
    [*DICE, "2 in 6", "surprise"],
    [form.format(x) for x in DICE for form in ("fireball {}", "{} dodge", "{} ! trap", "{} 8+")],
]
TERMS = [
    [*words.EDGES.words, *words.DIFFICULTIES.words, *sorted(words.FILLER)],
    [*words.VISIBILITIES.words, "int", "wis", "+2", "-1", "+2 wis", "slower", "2 tasks"],
    [*(f"{x} 10" for x in words.TARGET.words), *(x.value for x in Timeframe), "10+"],
]
# Function calls, Python's and C's, for reading a line, curing it and completing it.
MOST_CALLS = 700_000


def a_line(chooser):
    """A roller, a roll, terms and an opponent, from the vocabulary. It may make no sense."""
    terms = [chooser.choice(chooser.choice(TERMS)) for _ in range(chooser.choice([0, 0, 1, 2]))]
    parts = (
        chooser.choice(["", "", "", "", "orla:", "wren:", "party:", "guard x3:"]),
        chooser.choice(chooser.choice(SUBJECTS)),
        *terms,
        chooser.choice(["", "", "", "", "vs +2", "vs guard: recon"]),
    )
    return " ".join(filter(None, parts))


def numbers(line):
    """What is added to the roller's dice, and to any opponent's."""
    match line:
        case DiceLine():
            rolls = (line.expression, *line.expression.others)
            return sum(bounds(x.term)[0] for x in rolls), 0
        case CheckLine():
            theirs = line.opponent.request.modifier if line.opponent else 0
            return line.side.request.modifier, theirs
        case AttackLine():
            return line.side.request.modifier, 0
    return (line.request if isinstance(line, OldSchoolLine) else line).modifier, 0


def roller(line):
    return line.side.who if isinstance(line, CheckLine) else getattr(line, "who", None)


def check_that_one_more_counts(rounds):
    chooser, moved = random.Random(31), Counter()
    for _ in range(rounds):
        text, names = a_line(chooser), chooser.choice(CALLERS)
        labelled = text + chooser.choice(["", " # the dock"])
        with suppress(Refusal):
            line = read_line(labelled, names)
            ours, theirs = numbers(line)
            for wording in (closed(labelled, None, line.label), glossed(labelled, "a meaning")):
                with suppress(Refusal):
                    more = read_line(f"{fitted(wording, 100)} +1", names)
                    assert (numbers(more), more.label) == ((ours + 1, theirs), line.label), wording
                    assert more.visibility is line.visibility, wording
                    moved[type(line)] += 1
            before = sum(numbers(read_line(text, names)))
            assert sum(numbers(read_line(f"{text} +1", names))) == before + 1, text
    return moved


def test_adding_one_moves_a_roll_by_one_or_is_refused():
    moved = check_that_one_more_counts(1200)
    assert len(moved) == 7 and min(moved.values()) >= 10, moved


def test_that_law_fails_if_a_gloss_is_only_dropped(monkeypatch):
    monkeypatch.setattr(reading, "without_gloss", lambda text, _: unglossed(text))
    with pytest.raises(AssertionError, match="the dock"):
        check_that_one_more_counts(200)


def with_a_slip(text, chooser):
    """The line with a letter dropped from one word, other than the roller's name."""
    start = text.index(":") if re.match(r"\w+( x3)?:", text) else 0
    word = chooser.choice([*re.compile("[A-Za-z]{5,}").finditer(text, start)] or [None])
    at = chooser.randrange(word.start() + 1, word.end()) if word else len(text)
    return text[:at] + text[at + 1 :]


def test_a_cure_has_the_roller_numbers_and_secrecy_that_were_typed():
    chooser, cured = random.Random(32), 0
    for _ in range(400):
        text, names = a_line(chooser), chooser.choice(CALLERS[:2])
        with suppress(Refusal):
            meant, slip = read_line(text, names), with_a_slip(text, chooser)
            if not guessing.fits_its_sheets(meant, names) or slip == text:
                continue
            for guess in guesses(slip, names):
                cure, cured = read_line(guess, names), cured + 1
                assert ":" not in text.partition(" vs")[0] or roller(cure) == roller(meant), slip
                assert {*re.findall(r"(?<![\w#])[0-9]+\b", slip)} <= {*re.findall("[0-9]+", guess)}
                is_secret = meant.visibility and meant.visibility.value != "public"
                assert not is_secret or cure.visibility is meant.visibility, (slip, guess)
    assert cured > 80


@cache
def largest_names():
    party = [typed.read(largest.sheet(n)).character for n in range(25)]
    own = [replace(party[0], name=largest.name(n)) for n in range(25, 165)]
    saved = {f"sealth {x}": "2d6" for x in largest.ENDINGS[:50]}
    names = Names(party[0], own + party, party, saved, [f"s {x}" for x in largest.ENDINGS[:100]])
    # A sheet is indexed once, when it is first used.
    guesses("party: stelth", names)
    return names


def calls(text):
    names = largest_names()
    with cProfile.Profile() as profile:
        with suppress(Refusal):
            read_line(text, names)
        guesses(text, names)
        completions(text, names, None, [])
    return sum(x.callcount for x in profile.getstats())


def test_no_line_takes_more_than_so_many_steps_among_the_largest_sheets():
    chooser = random.Random(33)
    prose = (" ".join(with_a_slip(a_line(chooser), chooser) for _ in range(n)) for n in range(1, 9))
    for text in (*chooser.sample(largest.LINES, 12), *(f"party: {x}"[:200] for x in prose)):
        assert calls(text) <= MOST_CALLS, text


def test_that_law_fails_if_every_skill_of_the_party_is_compared(monkeypatch):
    monkeypatch.setattr(skills, "MOST_OWN", 10**6)
    assert calls("party: sealthzzz zzz") > MOST_CALLS


def test_the_cures_found_before_the_steps_ran_out_are_offered(monkeypatch):
    assert len(guesses("pilot 10", CALLERS[0])) == 3
    monkeypatch.setattr(guessing, "MOST_STEPS", 20)
    assert guesses("pilot 10", CALLERS[0]) == ["pilot 10+"]
