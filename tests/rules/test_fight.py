"""The arithmetic of a fight in both games, and the reading of its lines and foes."""

from dataclasses import astuple
from fractions import Fraction

import pytest

from bot.readers.line.reading import read_line
from bot.readers.line.values import AttackLine, CheckLine, DiceLine, Names, TableLine
from bot.readers.sheets import typed
from rules.characters.combat import HitDice, ability_modifier
from rules.characters.sheets import Adventurer, Monster
from rules.dungeon.encounters import reaction_to
from rules.errors import Refusal
from rules.fight.classes import roll_hit_points, saves_of, thac0_of
from rules.fight.fights import Fight, Game, Slot
from rules.fight.throws import Peril, Thrower, ThrowKind, ThrowRequest, prepare
from rules.fight.weapons import attack_request, weapon_of
from rules.player import Player
from rules.traveller.requests import CheckRequest, TravellerRules
from rules.visibility import Visibility
from tests.dice import Loaded


def throw(kind, sheet=None, about="", weary=False, **more):
    return prepare(ThrowRequest(kind, about, **more), Thrower("Wren", sheet, weary))


def sheet(text):
    return typed.read_all(text)[0].character


def attack_with(text):
    traveller = sheet(text)
    return attack_request(CheckRequest(), weapon_of(traveller), traveller, TravellerRules())


@pytest.mark.parametrize(
    ("text", "faces", "effect", "protection", "before", "after"),
    [
        ("777777 Autopistol 3D-3", (4, 4, 4), 2, 8, 11, 3),
        ("777777 Autopistol 3D-3 AP 5", (4, 4, 4), 2, 8, 11, 8),
        ("777777 Autopistol 3D-3 AP 15", (4, 4, 4), 2, 8, 11, 11),
        ("977777 Blade 2D", (1, 1), 6, 10, 9, 1),
        ("977777 Blade 2D", (1, 1), 5, 10, 8, 0),
        ("977777 Rifle 3D", (1, 1, 1), 0, 0, 3, 3),
        ("177777 Dagger 1D", (1,), 0, 0, 0, 0),
        ("777777 Rifle 2DD", (3, 4), 2, 20, 90, 70),
    ],
)
def test_a_travellers_damage(text, faces, effect, protection, before, after):
    blow = attack_with(f"Ana {text}")[1]
    assert blow.before_armour(faces, effect) == before
    assert blow.after_armour(faces, effect, protection) == after


@pytest.mark.parametrize(("scores", "named"), [("977777", "STR"), ("797777", "DEX")])
def test_melee_takes_the_better_of_str_and_dex(scores, named):
    assert attack_with(f"Ana {scores} Blade 2D")[0].characteristic == named


def test_ties_go_to_the_higher_dex_and_then_to_the_party():
    fight = Fight(Game.TRAVELLER)
    for name, initiative, dexterity in [("foe", 1, 7), ("slow", 1, 6), ("pc", 1, 7), ("top", 2, 2)]:
        held = "a sheet" if name == "foe" else ""
        slot = Slot(0, Player(1, name), (), sheet=held, initiative=initiative, dexterity=dexterity)
        fight = fight.joined_by(slot)
    assert [x.player.name for x in fight.order] == ["top", "pc", "foe", "slow"]


def test_ability_modifiers():
    expected = [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]
    assert [ability_modifier(score) for score in range(3, 19)] == expected


def test_a_level_5_fighter_with_str_13_rolls_14():
    fighter = sheet("Bo, fighter 5, STR 13, sword 1d8")
    attack = throw(ThrowKind.ATTACK, fighter).roll(Loaded(14, 5))
    assert (attack.total, attack.damage) == (17, 6)
    assert attack.passes(17) and not attack.passes(18)


def test_a_missile_takes_dex_and_a_halflings_point_but_no_str():
    halfling = sheet("Pip, halfling 1, STR 18 DEX 16, sling 1d4")
    attack = throw(ThrowKind.ATTACK, halfling).roll(Loaded(10, 2))
    assert (attack.total, attack.damage) == (13, 2)


def test_naturals_weariness_and_the_least_damage():
    weak = sheet("Bo, fighter 1, STR 3")
    aim = throw(ThrowKind.ATTACK, weak, weary=True)
    best, worst = aim.roll(Loaded(20, 6)), aim.roll(Loaded(1, 1))
    assert (best.total, best.damage, worst.damage) == (16, 2, 1)
    assert best.passes(99) and not worst.passes(-99)


@pytest.mark.parametrize(
    ("name", "level", "thac0", "saves"),
    [
        ("thief", 3, 19, (13, 14, 13, 16, 15)),
        ("thief", 5, 17, (12, 13, 11, 14, 13)),
        ("Magic User", 6, 17, (11, 12, 11, 14, 12)),
        ("halfling", 20, 14, (4, 5, 6, 7, 8)),
        ("normal human", 1, 20, (14, 15, 16, 17, 18)),
    ],
)
def test_class_numbers(name, level, thac0, saves):
    character = Adventurer("Bo", level, name)
    assert (thac0_of(character), astuple(saves_of(character))) == (thac0, saves)


def test_a_sheets_own_numbers_win_and_an_unknown_class_is_asked_for_them():
    vex = sheet("Vex, assassin 4, THAC0 18")
    assert thac0_of(vex) == 18 == thac0_of(sheet("Bo, fighter 9, THAC0 18"))
    with pytest.raises(Refusal, match=r"B/X has no assassin.*SV D13"):
        saves_of(vex)


def test_a_monsters_thac0():
    expected = [19, 19, 18, 17, 16, 15, 14, 13, 12, 12, 11, 11, 10, 10, 9, 9, 8, 8, 7, 7, 6, 6, 5]
    assert [thac0_of(Monster("Imp", hit_dice=HitDice(n))) for n in range(23)] == expected
    plus_and_minus = [HitDice(2, 1), HitDice(1, -1), HitDice(40)]
    assert [thac0_of(Monster("Imp", hit_dice=x)) for x in plus_and_minus] == [17, 19, 5]


@pytest.mark.parametrize(
    ("hit_dice", "faces", "sides", "hit_points", "death"),
    [
        (HitDice(2, 1), [8, 3], [8, 8], 12, 12),
        (HitDice(0), [4], [4], 4, 14),
        (HitDice(1, -1), [1], [8], 1, 14),
        (HitDice(4), [1, 1, 1, 1], [8] * 4, 4, 10),
    ],
)
def test_a_monsters_hit_points_and_saves(hit_dice, faces, sides, hit_points, death):
    dice = Loaded(*faces)
    assert (roll_hit_points(hit_dice, dice), dice.asked) == (hit_points, sides)
    assert saves_of(Monster("Imp", hit_dice=hit_dice)).death == death


def test_wis_helps_only_against_wands_and_spells():
    wise = sheet("Wren, thief 3, WIS 16")
    assert [throw(ThrowKind.SAVE, wise, x.value).bonus for x in Peril] == [0, 2, 0, 0, 2]
    poison = throw(ThrowKind.SAVE, wise, "death")
    assert poison.roll(Loaded(13)).passes() and not poison.roll(Loaded(12)).passes()


@pytest.mark.parametrize(
    ("trial", "chance"),
    [
        (throw(ThrowKind.ABILITY, score=12), Fraction(12, 20)),
        (throw(ThrowKind.ABILITY, score=12, modifier=2), Fraction(14, 20)),
        (throw(ThrowKind.ABILITY, score=18, modifier=9), Fraction(19, 20)),
        (throw(ThrowKind.ABILITY, score=3, modifier=-9), Fraction(1, 20)),
        (throw(ThrowKind.MORALE, score=7), Fraction(21, 36)),
        (throw(ThrowKind.MORALE, score=7, modifier=1), Fraction(26, 36)),
        (throw(ThrowKind.MORALE, score=2, modifier=2), 0),
        (throw(ThrowKind.MORALE, score=12, modifier=-2), 1),
    ],
)
def test_rolling_under(trial, chance):
    assert trial.chance() == chance


def test_a_modifier_may_take_a_reaction_off_the_table():
    assert [reaction_to(x) for x in (0, 7, 14)] == ["attacks", "uncertain", "friendly"]


ORLA = "Orla 7A8696 Gun Combat (slug)-1, Melee (blade)-1, Autopistol 3D-3, Blade 2D"
WREN = "Wren, thief 3, DEX 16, sword 1d8, short bow 1d6"


@pytest.mark.parametrize(
    ("text", "line", "weapon", "modifier", "label"),
    [
        (ORLA, "autopistol +1", "Autopistol", 1, ""),
        (ORLA, "Attack", "", 0, ""),
        (ORLA, "blade", "Blade", 0, ""),
        (ORLA, "autopistol at thug 2 -1 # aimed", "Autopistol", -1, "at thug 2 aimed"),
        (WREN, "sword+1", "sword", 1, ""),
        ("Bo, fighter 1, sword +1 1d8", "sword", "sword +1", 0, ""),
        ("Bo, fighter 1, sword +1 1d8", "sword +1 +2", "sword +1", 2, ""),
        ("Ana 777777 Laser Rifle 5D", "rifle", "Laser Rifle", 0, ""),
        (WREN, "attack with bow", "short bow", 0, ""),
        (WREN, "short bow vs goblin", "short bow", 0, "vs goblin"),
    ],
)
def test_attack_lines(text, line, weapon, modifier, label):
    read = read_line(line, Names(sheet(text)))
    assert (
        read.weapon.lower(),
        read.side.request.modifier,
        f"{read.target} {read.label}".strip(),
    ) == (
        weapon.lower(),
        modifier,
        label,
    )


@pytest.mark.parametrize("line", ["sword at goblin blind", "save vs poison blind", "dex blind"])
def test_no_label_swallows_secrecy(line):
    assert read_line(line, Names(sheet(WREN))).visibility is Visibility.BLIND


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("init", (ThrowKind.INITIATIVE, "", None, 0)),
        ("morale 8", (ThrowKind.MORALE, "", 8, 0)),
        ("str", (ThrowKind.ABILITY, "STR", None, 0)),
        ("Wisdom check -2", (ThrowKind.ABILITY, "WIS", None, -2)),
        ("save poison", (ThrowKind.SAVE, "death", None, 0)),
        ("save vs spells +2", (ThrowKind.SAVE, "spells", None, 2)),
        ("saving throw vs. dragon breath", (ThrowKind.SAVE, "breath", None, 0)),
        ("save vs magic wands", (ThrowKind.SAVE, "wands", None, 0)),
        ("loyalty 7", (ThrowKind.LOYALTY, "", 7, 0)),
        ("reaction +1", (ThrowKind.REACTION, "", None, 1)),
    ],
)
def test_old_school_lines(line, expected):
    for names in (Names(sheet(WREN)), Names(is_old_school=True)):
        read = read_line(line, names)
        assert read.request == ThrowRequest(*expected)


@pytest.mark.parametrize("line", ["init", "mrl 8", "str"])
def test_an_ambiguous_word_is_otherwise_travellers(line):
    for names in (Names(), Names(sheet(ORLA), is_old_school=True)):
        assert isinstance(read_line(line, names), CheckLine)


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("attack axe", "no weapon called “axe”, only .word, .hort .ow. Add it with Edit"),
        ("dagger", "no weapon called “dagger”"),
        ("mace +1", "no weapon called “mace”"),
        ("save", "Say which save"),
        ("save poison 2", "its sign"),
        ("morale 13", "2 to 12"),
        ("sword boon", "only for a Traveller"),
    ],
)
def test_refused_lines(line, problem):
    with pytest.raises(Refusal, match=problem):
        read_line(line, Names(sheet(WREN)))


def test_one_word_of_a_weapon_hides_no_skill():
    assert isinstance(read_line("gun combat", Names(sheet("Ana 777777 Stun Gun 2D"))), CheckLine)


def test_a_saved_roll_or_a_table_keeps_its_name_but_attack_always_attacks():
    names = Names(sheet(WREN), saved={"sword": "1d8", "attack": "d20"}, tables=["Reaction"])
    kinds = [type(read_line(x, names)) for x in ("sword", "attack", "reaction", "attack sword")]
    assert kinds == [DiceLine, DiceLine, TableLine, AttackLine]
