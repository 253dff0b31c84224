"""Looking skills up on a sheet, changing them, and damage."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.readers.sheets import typed
from rules.characters import damage, editing, modifiers, skills
from rules.characters.damage import Condition
from rules.characters.sheets import Adventurer, Thief
from rules.errors import Refusal


def sheet(text):
    return typed.read(f"Bo 798765 {text}").character


def listed(traveller):
    return ", ".join(f"{x.name} {x.level}" for x in traveller.skills)


@pytest.mark.parametrize(
    "name",
    ["Science (geology)", "Language (Aslan)", "science: ecology", "Art (dance)", "Rifle", "slug"],
)
def test_open_ended_specialities_and_other_editions_are_no_misspellings(name):
    assert skills.nearest(name, skills.CORE) is None
    assert sheet("").skill(name)[1] is None


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("Pilto", "Pilot"),
        ("Science (biolgy)", "Science (biology)"),
        ("Sceince (geology)", "Science"),
        ("Pilot (spcecraft)", "Pilot (spacecraft)"),
    ],
)
def test_a_misspelling_is_refused_with_its_correction(name, meant):
    with pytest.raises(Refusal) as refusal:
        skills.refuse_near_miss(name)
    assert f"Did you mean {meant}" in str(refusal.value)


@pytest.mark.parametrize(
    ("own", "asked", "name", "level"),
    [
        ("Science (biology) 2", "Science (geology)", "Science (geology)", 0),
        ("Science (astrophysics) 2", "physics", "Science (physics)", 0),
        ("Language (Aslan) 2", "language (aslan)", "Language (Aslan)", 2),
        ("Profession (belter) 2", "Profession (chef)", "Profession (chef)", None),
        ("Driving 2", "Drive", "Drive", 2),
        ("Rifle-1", "Gun Combat", "Gun Combat (slug)", 1),
        ("Rifle-1", "energy", "Gun Combat (energy)", 0),
        ("Rifle-1, Pistol-2", "rifle", "Rifle", 1),
        ("Gun Combat (slug) 2", "revolver", "Gun Combat (slug)", 2),
        ("Gun Combat (rifle) 2", "slug", "Gun Combat (slug)", 2),
        ("Electronics-1, Computer-2", "electronics computers", "Electronics (computers)", 2),
        ("Electronics-1, Computer-2", "electronics", "Electronics", 1),
        ("Vehicle (Wheeled) 1", "drive", "Drive (wheel)", 1),
        ("Vehicle (Air/Raft) 1", "flyer", "Flyer (grav)", 1),
        ("Watercraft (Ocean Ships) 2", "seafarer ocean ships", "Seafarer (ocean ships)", 2),
        ("Life Sciences 2", "physics", "Science (physics)", 0),
        ("Life Sciences (Biology) 2", "Science (biology)", "Science (biology)", 2),
    ],
)
def test_the_level_in_a_skill(own, asked, name, level):
    found, found_level = sheet(own).skill(asked)
    assert (str(found), found_level) == (name, level)


def test_jack_of_all_trades_under_its_cepheus_name():
    cy = sheet("Jack o' Trades-2")
    assert modifiers.for_skill("Medic", cy.skill("Medic")[1], cy).value == -1


def test_two_old_names_for_one_core_skill_are_not_guessed_between():
    with pytest.raises(Refusal, match="Pistol 2 or Rifle 1"):
        sheet("Rifle-1, Pistol-2").skill("Gun Combat")


@pytest.mark.parametrize(
    ("own", "skill", "level", "after"),
    [
        ("Pilot (spacecraft) 1", "Pilot", 2, "Pilot (spacecraft) 2"),
        ("Pilot 0, Pilot (spacecraft) 1", "Pilot", 2, "Pilot 0, Pilot (spacecraft) 2"),
        ("Pilot (spacecraft) 1", "small craft", 1, "Pilot (small craft) 1, Pilot (spacecraft) 1"),
        ("Pilot 0", "pilot", 1, "Pilot 1"),
        ("Rifle-1", "Gun Combat", 2, "Rifle 2"),
        ("Recon 1", "Science (geology)", 1, "Recon 1, Science (geology) 1"),
        ("Recon 1", "Xenobotany", 1, "Recon 1, Xenobotany 1"),
        ("Pilot (spacecraft) 1, Recon 1", "Pilot", -3, "Recon 1"),
        ("Pilot (spacecraft) 1, Pilot (small craft) 2", "Pilot", -3, ""),
        ("Pilot (spacecraft) 1, Pilot (small craft) 2", "spacecraft", -3, "Pilot (small craft) 2"),
    ],
)
def test_setting_a_skill(own, skill, level, after):
    assert listed(editing.with_level(sheet(own), skill, level)) == after


@pytest.mark.parametrize(
    ("skill", "level", "cause"),
    [
        ("Pilot", 3, "could be"),
        ("Pilto", 2, "Did you mean Pilot"),
        ("Telepthy", 2, "Did you mean Telepathy"),
        ("Medic", -3, "no skill “Medic” to remove"),
        ("capital ships", -3, "to remove"),
        ("Medic", -1, "0 to 9"),
    ],
)
def test_an_unclear_change_is_refused(skill, level, cause):
    with pytest.raises(Refusal, match=cause):
        editing.with_level(sheet("Pilot (spacecraft 1, small craft 2), Telepathy 1"), skill, level)


def physical(traveller):
    return tuple(traveller.score(name).current for name in damage.PHYSICAL)


@pytest.mark.parametrize(
    ("points", "named", "after", "state"),
    [
        (5, "", (7, 9, 3), None),
        (5, "STR", (7, 9, 3), None),
        (10, "", (7, 7, 0), None),
        (10, "STR", (5, 9, 0), None),
        (17, "", (7, 0, 0), Condition.UNCONSCIOUS),
        (17, "STR", (0, 7, 0), Condition.UNCONSCIOUS),
        (24, "", (0, 0, 0), Condition.DEAD),
        (99, "END", (0, 0, 0), Condition.DEAD),
    ],
)
def test_damage(points, named, after, state):
    hurt = damage.hurt(sheet(""), points, named)
    assert (physical(hurt), damage.condition(hurt)) == (after, state)


def test_damage_goes_by_the_scores_as_they_stand_and_to_str_on_a_tie():
    assert physical(damage.hurt(damage.hurt(sheet(""), 10), 1)) == (6, 7, 0)


@pytest.mark.parametrize(
    ("points", "named", "after"),
    [(3, "", (6, 0, 0)), (6, "", (7, 2, 0)), (15, "", (7, 9, 2)), (99, "END", (3, 0, 8))],
)
def test_healing(points, named, after):
    assert physical(damage.heal(damage.hurt(sheet(""), 21), points, named)) == after


@given(st.integers(1, 30), st.sampled_from(["", *damage.PHYSICAL]))
def test_healing_as_much_undoes_any_damage(points, named):
    hurt = damage.hurt(sheet(""), points, named)
    assert sum(physical(hurt)) == max(24 - points, 0)
    assert damage.heal(hurt, points) == sheet("")


@pytest.mark.parametrize(
    ("change", "character", "cause"),
    [
        (damage.hurt, Thief("Wren", 3), "hit points"),
        (damage.hurt, typed.read("Bo STR 7 Pilot-1").character, "no DEX or END"),
        (damage.hurt, damage.hurt(sheet(""), 99), "dead already"),
        (damage.heal, sheet(""), "no damage"),
    ],
)
def test_damage_that_cannot_apply_is_refused(change, character, cause):
    with pytest.raises(Refusal, match=cause):
        change(character, 3)


def test_a_race_may_be_written_as_the_class():
    assert Adventurer("Durgan", 3, "dwarf").is_of("Dwarf")
    assert Thief("Pip", 3, race="halfling").is_of("halfling")
    assert not Adventurer("Tan", 3, "ranger", "half-elf").is_of("elf")
