"""The line: what each way of typing a roll means, and where a refusal points."""

from contextlib import suppress
from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.readers.line.completion import completions
from bot.readers.line.reading import read_line, with_visibility
from bot.readers.line.values import (
    AttemptLine,
    CheckLine,
    ExploreLine,
    Line,
    Names,
    Purpose,
    Roller,
    Side,
    TableLine,
    Who,
)
from bot.readers.sheets import typed
from rules.characters.skills import SkillName
from rules.dungeon.exploring import Activity
from rules.errors import Refusal, Unreadable
from rules.notation.reading import read
from rules.traveller.checks import CHARACTERISTIC
from rules.traveller.requests import CheckRequest
from rules.traveller.timeframes import Timeframe
from rules.traveller.usual_characteristics import usual_characteristic
from rules.visibility import Visibility
from tests.readers.helpers import built

ORLA, GUARD, WREN = (
    typed.read(sheet).character
    for sheet in (
        "Orla Venn 7A8696 Pilot (spacecraft)-1, Athletics (strength)-2, Haggling-1, Medic-0",
        "Guard 777777 Recon-1",
        "Wren, thief 3, Tightrope 60%",
    )
)
SAVED = {
    "pistol": "3D-3",
    "sneak past": "stealth vs +1 private",
    "medic": "2d6+9",
    "2DD": "1d4",
    "loop": "poison+1",
    "poison": "2d6+effect blind",
}
NAMES = Names(
    ORLA,
    [ORLA, GUARD, WREN],
    [ORLA],
    SAVED,
    ["Rumours", "Level 1 monsters", "pistol", "d6 Rumours", "d8"],
)
PARTY, NPC = Who(Roller.PARTY), Who(Roller.NPC)
THE_GUARD = Who(Roller.CHARACTER, 1)


def side_of(who=None, skill="", **terms):
    return Side(who or Who(), CheckRequest(skill, **terms))


def check(opponent=None, target=8, purpose=None, label="", visibility=None, **terms):
    side = side_of(target=target, **terms)
    return CheckLine(side, opponent, purpose, label=label, visibility=visibility)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("PILOT", check(skill="Pilot")),
        ("int pilot", check(skill="Pilot", characteristic="INT")),
        ("str", check(characteristic="STR")),
        ("medic +1 10+ boon", check(skill="Medic", modifier=1, target=10, boons=1)),
        ("medic difficult bane -2", check(skill="Medic", modifier=-2, target=10, banes=1)),
        ("medic very difficult, 2 boons", check(skill="Medic", target=12, boons=2)),
        ("medic 9+ with a boon DM −1", check(skill="Medic", target=9, boons=1, modifier=-1)),
        ("stealth+1", check(skill="Stealth", modifier=1)),
        ("+2 10+", check(modifier=2, target=10)),
        ("mechanic 1d6 hours slower", check(skill="Mechanic", timeframe=Timeframe.HOURS, pace=1)),
        ("recon 1Dx10 minutes", check(skill="Recon", timeframe=Timeframe.TENS_OF_MINUTES)),
        ("recon 4x1d6 hrs", check(skill="Recon", timeframe=Timeframe.FOURS_OF_HOURS)),
        ("medic 2 steps faster", check(skill="Medic", pace=-2)),
        ("medic 2 faster 2 tasks", check(skill="Medic", skill_level=2, pace=-1, tasks=2)),
        ("pilot 2 dex 9", check(skill="Pilot", skill_level=2, characteristic="DEX 9")),
        ("pilot 1 boon", check(skill="Pilot", boons=1)),
        ("pilot 2 boon", check(skill="Pilot", skill_level=2, boons=1)),
        ("pilot unskilled", check(skill="Pilot", skill_level=-3)),
        ("slug gun combat", check(skill="Gun Combat (slug)")),
        ("pilot (small craft)", check(skill="Pilot (small craft)")),
        ("haggling -1", check(skill="Haggling", modifier=-1)),
        ("astrogation chain", check(skill="Astrogation", purpose=Purpose.LINK)),
        ("sensors help", check(skill="Electronics (sensors)", purpose=Purpose.HELP)),
        ("stealth vs +1", check(side_of(NPC, modifier=1), skill="Stealth")),
        ("stealth vs 10", check(skill="Stealth", target=10)),
        (
            "stealth vs difficult blind",
            check(None, 10, None, "", Visibility.BLIND, skill="Stealth"),
        ),
        (
            "stealth vs guard: recon boon 10+ # the dock",
            check(side_of(THE_GUARD, "Recon", boons=1), 10, label="the dock", skill="Stealth"),
        ),
        (
            "orla: stealth vs guard x4: recon",
            check(
                side_of(replace(THE_GUARD, count=4), "Recon"),
                who=Who(Roller.CHARACTER),
                skill="Stealth",
            ),
        ),
        (
            "stealth vs thug x3: +1",
            check(side_of(Who(Roller.NPC, name="thug", count=3), modifier=1), skill="Stealth"),
        ),
        ("party:recon blind", check(who=PARTY, skill="Recon", visibility=Visibility.BLIND)),
        ("party: initiative", check(who=PARTY, purpose=Purpose.INITIATIVE)),
        ("recon private blind public", check(skill="Recon", visibility=Visibility.BLIND)),
        ("recon # Vs: blind +1", check(skill="Recon", label="Vs: blind +1")),
        ("open locks", AttemptLine(Who(), "Open Locks")),
        ("locks -10 public", AttemptLine(Who(), "Open Locks", -10, visibility=Visibility.PUBLIC)),
        ("hide in shadows", AttemptLine(Who(), "Hide in Shadows")),
        ("wren: tightrope", AttemptLine(Who(Roller.CHARACTER, 2), "Tightrope")),
        ("force a door +1", ExploreLine(Who(), Activity.FORCE_DOOR, 1)),
        ("party: listen", ExploreLine(PARTY, Activity.LISTEN)),
        ("rumours", TableLine("Rumours")),
        (
            "level 1 monsters +2 blind",
            TableLine("Level 1 monsters", 2, visibility=Visibility.BLIND),
        ),
        ("medic +1", check(skill="Medic", modifier=1)),
        ("mechanic slower slower", check(skill="Mechanic", pace=2)),
        ("recon (INT) 10+", check(skill="Recon", characteristic="INT", target=10)),
        ("recon (easy) (boon)", check(skill="Recon", target=4, boons=1)),
        ("athletics (dex)", check(skill="Athletics (dexterity)")),
        ("Mechanic/INT", check(skill="Mechanic", characteristic="INT")),
        ("pilot level 2", check(skill="Pilot", skill_level=2)),
        ("pilot # docking ⟨DEX +1 · 83.3%⟩ +2", check(skill="Pilot", modifier=2, label="docking")),
        ("pilot vs +1 ⟨…⟩ +2", check(side_of(NPC, modifier=1), skill="Pilot", modifier=2)),
        (
            "+1 vs 3 sentries: +1",
            check(side_of(Who(Roller.NPC, name="sentry", count=3), modifier=1), modifier=1),
        ),
        ("athletics/dex", check(skill="Athletics (dexterity)")),
        ("pilot + dex", check(skill="Pilot", characteristic="DEX")),
        ("2d6+pilot", check(skill="Pilot")),
        ("hägglíng", check(skill="Haggling")),
        ("pilot tn 10", check(skill="Pilot", target=10)),
        ("broker diff 10", check(skill="Broker", target=10)),
        ("stealth advantage", check(skill="Stealth", boons=1)),
        ("pilot p", check(skill="Pilot", visibility=Visibility.PRIVATE)),
        ("Stealth 8+.", check(skill="Stealth")),
        ("party recon blind", check(who=PARTY, skill="Recon", visibility=Visibility.BLIND)),
        (
            "+1 vs 4 thugs: +1",
            check(side_of(Who(Roller.NPC, name="thug", count=4), modifier=1), modifier=1),
        ),
        (
            "+1 vs guards x4: recon",
            check(side_of(replace(THE_GUARD, count=4), "Recon"), modifier=1),
        ),
        ("wren: check for traps", AttemptLine(Who(Roller.CHARACTER, 2), "Find Traps")),
        ("wren: i search for traps", AttemptLine(Who(Roller.CHARACTER, 2), "Find Traps")),
        ("check for traps", ExploreLine(Who(), Activity.SEARCH)),
        ("move silent", AttemptLine(Who(), "Move Silently")),
        ("secret doors", ExploreLine(Who(), Activity.SEARCH)),
        ("force doors", ExploreLine(Who(), Activity.FORCE_DOOR)),
        ("climb sheer surfaces", AttemptLine(Who(), "Climb Walls")),
        ("d6 rumours blind", TableLine("d6 Rumours", visibility=Visibility.BLIND)),
        (
            "sneak past+2 public",
            check(
                side_of(NPC, modifier=1),
                8,
                None,
                "sneak past",
                Visibility.PRIVATE,
                skill="Stealth",
                modifier=2,
            ),
        ),
    ],
)
def test_what_a_line_means(text, meaning):
    assert read_line(text, NAMES) == meaning


def test_a_sides_words_come_in_any_order():
    orders = permutations(["gun combat", "int", "+1", "10+", "2 banes", "blind"])
    assert len({read_line(" ".join(words), NAMES) for words in orders}) == 1


@pytest.mark.parametrize(
    ("text", "dice", "adds_effect"),
    [
        ("2d6 dodge", "2d6 # dodge", False),
        ("2d6 private", "2d6 private", False),
        ("pistol", "3d6-3 # pistol", False),
        ("Pistol+4", "3d6-3+4 # pistol", False),
        ("pistol -1d4 blind # left hand", "3d6-3-1d4 blind # left hand", False),
        ("pistol+effect", "3d6-3 # pistol", True),
        ("3D + Effect - 1", "3d6-1", True),
        ("poison+1 public", "2d6+1 blind # poison", True),
        ("medic", "2d6+9 # medic", False),
        ("2dd", "1d4 # 2DD", False),
        ("2 d6 + 1", "2d6+1", False),
        ("Trap: 2d6+1 private", "2d6+1 private # Trap", False),
        ("fireball 6d6", "6d6 # fireball", False),
        ("magic missile 1d6+1 blind # the orc", "1d6+1 blind # magic missile, the orc", False),
        ("i roll 2d6", "2d6", False),
        ("d6 secret doors", "d6 # secret doors", False),
        ("bind wounds 1d3", "1d3 # bind wounds", False),
        ("laser 3D+effect", "3d6 # laser", True),
        ("4d6 drop lowest", "4d6dl1", False),
        ("2d20 keep highest +1", "2d20kh1+1", False),
        ("6#5d6 keep the 3 highest stats", "6#5d6kh3 # stats", False),
        ("3d6 x10", "3d6*10", False),
        ("20x d6", "20*d6", False),
        ("roll for surprise blind", "1d6 <= 2 blind # surprise, 2 in 6", False),
        ("surprise 3 in 6", "1d6 <= 3 # surprise, 3 in 6", False),
        ("3D 8+ dodge ⟨3d6⟩ +2", "3d6+2 8+ # dodge", False),
        ("6#3d6 # stats ⟨…⟩ +1", "6#3d6+1 # stats", False),
        ("d8 blind # gold", "1d8 blind # gold", False),
        ("pistol ⟨3D-3⟩ +2", "3d6-3+2 # pistol", False),
        ("2 in 6", "1d6 <= 2 # 2 in 6", False),
        ("2-in-6 blind", "1d6 <= 2 blind # 2 in 6", False),
    ],
)
def test_dice_and_saved_rolls(text, dice, adds_effect):
    line = read_line(text, NAMES)
    assert (line.expression, line.adds_effect) == (read(dice), adds_effect)
    assert line.visibility == line.expression.visibility


@pytest.mark.parametrize(
    ("text", "pointed_at", "words"),
    [
        ("pilot-2", "-2", "level or a penalty"),
        ("recon the dock", "dock", "label goes after a #"),
        ("pilto +1", "pilto +1", "Did you mean Pilot"),
        ("pilot recon", "recon", "two rolls"),
        ("pilot 7", "7", "write 7+"),
        ("pilot 8+ difficult", "difficult", "second target"),
        ("pilot dex int", "int", "second characteristic"),
        ("pilot +1 3", "3", "bare number"),
        ("pilot +21", "+21", "20 at most"),
        ("pilot 1d6 weeks", "weeks", "can't read"),
        ("traps", "traps", "Find Traps or Remove Traps"),
        ("locks 10", "10", "its sign"),
        ("listen boon", "boon", "only for a Traveller"),
        ("guard x26: recon", "guard x26: recon", "1 to 25"),
        ("nobody: recon", "nobody: recon", "no character called"),
        ("party: recon vs guard x2: recon", "party: recon vs guard x2: recon", "one side"),
        ("party: recon chain", "chain", "one roller"),
        ("stealth vs guard", "guard", "vs guard:"),
        ("stealth vs ogre +1", "ogre +1", "takes a colon"),
        ("recon # the dock blind", "blind", "before the #"),
        ("party: recon #Private.", "Private.", "before the #"),
        ("pistol # head shot private", "private", "before the #"),
        ("rumours # blind", "blind", "before the #"),
        ("recon secret", "secret", "blind or private"),
        ("gun", "gun", "mean Gun"),
        ("stealth vs", "", "what opposes"),
        ("mechanic 4d6 hours", "hours", "A timeframe is one of"),
        ("pilot 2d6 hours", "hours", "A timeframe is one of"),
        ("pilot 11d6 hours", "hours", "A timeframe is one of"),
        ("find or remove treasure traps", "find or remove treasure traps", "Traps or Remove"),
        ("perception", "perception", "mean Recon"),
        ("the roll", "the roll", "Say what to roll"),
        ("blind: 2d6", "blind: 2d6", "no character"),
        ("pistol twice", "twice", "saved roll's name"),
        ("pistol twice # x", "twice # x", "saved roll's name"),
        ("rumours twice", "twice", "label goes after"),
        ("7 in 6", "7 in 6", "1 to 6"),
    ],
)
def test_a_refusal_points_at_the_word(text, pointed_at, words):
    with pytest.raises(Unreadable, match=words.replace("+", r"\+")) as refusal:
        read_line(text, NAMES)
    assert refusal.value.text[refusal.value.position :] == pointed_at


@pytest.mark.parametrize(
    ("text", "visibility"),
    [("pilot public # flying blind", Visibility.PUBLIC), ("recon # blind alley", None)],
)
def test_a_label_can_still_hold_a_word_for_secrecy(text, visibility):
    line = read_line(text, NAMES)
    assert (line.label, line.visibility) == (text.partition("# ")[2], visibility)


def test_another_editions_skill_has_the_usual_characteristic_of_the_core_one():
    sheet = typed.read("Jamison 7A8696 Rifle-1").character
    side = read_line("rifle", Names(sheet)).side
    assert built(side, sheet)[1].modifiers[0].name == "DEX"


@pytest.mark.parametrize("text", ["loop", "3D+effect*2", "(3D+effect)*2", "poison+effect", "blind"])
def test_what_cannot_be_read_safely_is_refused(text):
    with pytest.raises(Refusal):
        read_line(text, NAMES)


@pytest.mark.parametrize("name", ["Party", "Guard x4", "Drone #2", "Spy vs Spy", "Unit: 7"])
def test_a_whole_name_beats_the_syntax(name):
    names = Names(characters=[GUARD, replace(GUARD, name=name)])
    assert read_line(f"{name}: recon", names) == check(who=THE_GUARD, skill="Recon")
    assert read_line(f"+1 vs {name} x2: recon", names).opponent.who == replace(THE_GUARD, count=2)


@pytest.mark.parametrize(
    ("text", "characteristic"),
    [
        ("pilot", "DEX"),
        ("athletics", "STR"),
        ("admin", "EDU"),
        ("haggling", ""),
        ("pilot soc", "SOC"),
    ],
)
def test_a_skill_takes_its_usual_characteristic(text, characteristic):
    _, check = built(read_line(text, NAMES).side, ORLA)
    assert "".join(x.name for x in check.modifiers_from(CHARACTERISTIC)) == characteristic


def test_a_speciality_may_have_a_characteristic_of_its_own():
    names = [
        ("Animals", "handling"),
        ("Animals", "training"),
        ("Gunner", "capital"),
        ("Gunner", ""),
    ]
    assert [usual_characteristic(SkillName(*x)) for x in names] == ["DEX", "INT", "INT", "DEX"]


@pytest.mark.parametrize(
    "text", ["2d6 dodge", "pistol+effect # x", "recon # a", "stealth vs +1", "rumours", "2 in 6"]
)
def test_a_line_is_remembered_with_the_secrecy_that_its_option_gave(text):
    line = read_line(text, NAMES)
    again = read_line(with_visibility(text, line, Visibility.BLIND, NAMES), NAMES)
    assert (type(again), again.visibility, again.label) == (
        type(line),
        Visibility.BLIND,
        line.label,
    )


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("pil", "pilot (spacecraft)"),
        ("gun c", "gun combat"),
        ("pilot bo", "pilot boon"),
        ("gua", "guard:"),
        ("stealth vs guard:", "stealth vs guard: recon"),
        ("wren: tig", "wren: tightrope"),
        ("rum", "Rumours"),
    ],
)
def test_the_first_completion(text, first):
    assert completions(text, NAMES, None, [])[0] == first


WORDS = st.sampled_from(
    [
        *("pilot", "dex", "2", "9", "+1", "-2", "10+", "boon", "banes", "vs", "party:", "guard"),
        *("x4", ":", "#", "blind", "1d6", "hours", "steps", "faster", "chain", "pistol", "+effect"),
        *("rumours", "locks", "listen", "in", "6", "(", ")", "-", ",", "unskilled", "a", "İ", "1"),
    ]
)


@settings(max_examples=600)
@given(
    st.one_of(
        st.text(max_size=30),
        st.lists(WORDS, max_size=7).map(" ".join),
        st.lists(WORDS, max_size=5).map("".join),
    )
)
def test_any_text_is_a_line_or_a_refusal(text):
    line = None
    with suppress(Refusal):
        line = read_line(text, NAMES)
        assert isinstance(line, Line)
    assert text not in completions(text, NAMES, line, [])
