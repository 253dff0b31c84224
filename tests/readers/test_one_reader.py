"""The law of one reader: a stat block is the same creature by every door, and loses no word."""

import random
import re
from dataclasses import replace

import pytest

from bot.readers.sheets import foes, typed, typed_combat, writing
from bot.readers.sheets.sheet_words import WORDS
from bot.readers.tables import reading as tables
from rules.characters.combat import Damage, HitDice, HitPoints, Saves, Weapon
from rules.characters.sheets import Monster, Score, Traveller
from rules.characters.skills import understood
from rules.characters.supplies import Staple, Supply
from rules.random_tables import inline
from rules.random_tables.inline import InlineDice, parts

COMBAT = WORDS["combat"]


def supply(pick):
    """A staple as a sheet may count it, and the pack that it means."""
    name, count = pick.choice(list(Staple)).value, pick.randint(0, 40)
    forms = [f"{count} {name}", f"{name} x{count}", f"{name.capitalize()} ({count})"]
    return pick.choice(forms), {"supplies": (Supply(name, count),)}


def monster(pick):
    """Fields in the vocabulary's words, the creature that they mean, and some stray words."""

    def field(name, value):
        label = pick.choice(COMBAT["labels"][name])
        return f"{pick.choice([label.title(), label.upper()])}{pick.choice([' ', ': '])}{value}"

    ac, dice, plus, morale, hp = (
        pick.randint(*x) for x in ((-3, 9), (2, 12), (-1, 3), (2, 12), (1, 60))
    )
    sheet = Monster("Bog Ape", armour_class=ac, hit_dice=HitDice(dice, plus))
    fields = [
        field("armour_class", ac),
        field("hit_dice", pick.choice([sheet.hit_dice, sheet.hit_dice.formula])),
    ]
    saves = {name: pick.randint(2, 18) for name in pick.sample(list(COMBAT["saves"]), 5)}
    named = ", ".join(f"{pick.choice(COMBAT['saves'][x]).title()} {n}" for x, n in saves.items())
    names = pick.sample([x for x in COMBAT["words"]["natural"] if x != "breath"], 2)
    weapons = tuple(
        Weapon(x, Damage(pick.randint(1, 3), pick.choice([4, 6, 8])), attacks=pick.randint(1, 3))
        for x in names
    )
    amounts = [
        pick.choice([x.damage.written(False), f"{x.damage.dice}-{x.damage.dice * x.damage.sides}"])
        for x in weapons
    ]
    attacks = f"{pick.choice(COMBAT['words']['attack']).title()}: " + pick.choice(
        [
            ", ".join(
                f"{x.attacks} × {x.name} ({n})" for x, n in zip(weapons, amounts, strict=True)
            ),
            "/".join(f"{x.attacks} {x.name}" for x in weapons)
            + f", {pick.choice(COMBAT['words']['damage']).title()} {'/'.join(amounts)}",
        ]
    )
    for text, meaning in (
        (field("morale", morale), {"morale": morale}),
        (
            pick.choice([field("hit_points", hp), f"{hp} hit points"]),
            {"hit_points": HitPoints(hp, hp)},
        ),
        (field("saves", named), {"saves": Saves(**saves)}),
        (attacks, {"weapons": weapons}),
        supply(pick),
    ):
        if pick.random() < 0.7:
            fields, sheet = [*fields, text], replace(sheet, **meaning)
    unused = COMBAT["unused"]
    strays = [f"{pick.choice(unused['numbered'])} 770", f"{pick.choice(unused['worded'])} Zorp"]
    return fields, sheet, pick.sample([*strays, "quibbles"], pick.randint(0, 3))


def traveller(pick):
    scores = tuple(Score(x, n, n) for x in ("STR", "DEX", "END") for n in [pick.randint(2, 15)])
    skill = pick.choice(list(COMBAT["skills"])[2:5])
    weapon = Weapon(
        pick.choice(COMBAT["skills"][skill]), Damage(pick.randint(1, 5)), skill=understood(skill)
    )
    meanings = {"Auto 3": {"auto": 3}, "Stun": {"stun": True}, "AP 5": {"ap": 5}}
    meanings["Magazine 27/30"] = {"magazine": 30, "fired": 3}
    traits = pick.sample(list(meanings), pick.randint(0, 4))
    for trait in traits:
        weapon = replace(weapon, **meanings[trait])
    written = pick.choice([" {}", ", {}", " ({})"]).format(", ".join(traits)) if traits else ""
    counted, pack = supply(pick)
    sheet = Traveller("Bog Ape", scores, (), (weapon,), pick.randint(0, 12), **pack)
    armour = f"{pick.choice(COMBAT['labels']['armour'])} {sheet.armour}"
    fields = [
        *(f"{x.name} {x.full}" for x in scores),
        armour,
        f"{weapon.name} {weapon.damage.dice}D{written}",
        counted,
    ]
    return fields, sheet, pick.sample(["quibbles"], pick.randint(0, 1))


def as_rolled(block):
    """The text that a table's row gives, when the dice in it come up 4."""
    row = tables.read(f"1. 2-8 {block}\n2. Nothing\n3. Nothing")[0].rows[0]
    return "".join("4" if isinstance(x, InlineDice) else x for x in parts(row.text))


def check_the_law(count):
    pick = random.Random(32)
    for _ in range(count):
        fields, sheet, strays = pick.choice([monster, monster, traveller])(pick)
        first, *rest = pick.sample(fields, len(fields))
        rest = pick.sample([*rest, *strays], len(rest) + len(strays))
        joint = pick.choice([", ", "; ", "\n"])
        block = pick.choice([": ", joint]).join([sheet.name, joint.join([first, *rest])])
        doors = [(1, foes.read_foes(block))]
        if isinstance(sheet, Monster):
            doors.append((4, foes.read_foes(as_rolled(block.replace("\n", "; ")))))
        assert all([x.count for x in listed] == [n] for n, listed in doors), block
        for reading in (typed.read(block), *(listed[0].reading for _, listed in doors)):
            assert reading and reading.character == sheet, block
            said = set(re.findall(r"\w+", " ".join(reading.left_out)))
            assert said == set(re.findall(r"\w+", " ".join(strays))), block
        again = typed.read(writing.as_text(sheet))
        assert (again.character, again.left_out) == (sheet, ()), block


def test_one_reader():
    check_the_law(120)


@pytest.mark.parametrize(
    ("owner", "name", "fault"),
    [
        (foes, "_is_next", lambda *_: True),
        (typed_combat.Parts, "_leave_out", lambda *_: "\n"),
        (inline, "_is_a_stat", lambda *_: False),
    ],
    ids=["a stray word is a foe", "a field is dropped in silence", "a row rolls damage"],
)
def test_the_law_notices_a_fault(monkeypatch, owner, name, fault):
    monkeypatch.setattr(owner, name, fault)
    with pytest.raises(AssertionError):
        check_the_law(30)
