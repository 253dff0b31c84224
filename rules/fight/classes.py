"""THAC0, saving throws and hit points, from a class or from Hit Dice.

The figures in classes_bx.csv and here are B/X's, as the Old-School Essentials SRD gives them.
"""

import csv
from bisect import bisect_left
from dataclasses import dataclass, replace
from importlib.resources import files

from rules.characters.combat import MAX_POINTS, HitDice, Saves
from rules.characters.sheets import Adventurer, Monster, Thief
from rules.characters.skills import key
from rules.dice import Dice
from rules.errors import Refusal


@dataclass(frozen=True)
class ClassNumbers:
    """How well someone fights and saves."""

    thac0: int
    saves: Saves


def _read_classes() -> dict[str, list[tuple[int, ClassNumbers]]]:
    """Each class's rows, with the level that each starts from."""
    text = (files(__package__) / "classes_bx.csv").read_text(encoding="utf-8")
    found: dict[str, list[tuple[int, ClassNumbers]]] = {}
    for name, *cells in list(csv.reader(text.splitlines()))[1:]:
        first, _last, thac0, *saves = map(int, cells)
        found.setdefault(key(name), []).append((first, ClassNumbers(thac0, Saves(*saves))))
    return found


_NORMAL_HUMAN = ClassNumbers(20, Saves(14, 15, 16, 17, 18))
_CLASSES = _read_classes() | {key(x): [(1, _NORMAL_HUMAN)] for x in ("normal human", "normal man")}
# The most Hit Dice that have THAC0 19, 18 and so on.
_HIT_DICE_BANDS = (1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 15, 17, 19, 21)
# A monster's saves beyond the fighter's, by the Hit Dice that each row starts from.
_GREAT_SAVES = {22: Saves(2, 2, 2, 2, 2), 19: Saves(2, 2, 2, 2, 4), 16: Saves(2, 3, 4, 3, 6)}


def thac0_of(sheet: Adventurer) -> int:
    """The sheet's own THAC0, or else B/X's."""
    return _from_tables(sheet, "THAC0 19").thac0 if sheet.thac0 is None else sheet.thac0


def saves_of(sheet: Adventurer) -> Saves:
    """The sheet's own saving throws, or else B/X's."""
    return sheet.saves or _from_tables(sheet, "SV D13 W14 P13 B16 S15").saves


def saves_as(character_class: str, level: int) -> Saves:
    """The saves of a monster that saves as a class does. Level 0 is a normal human's."""
    if key(character_class) not in _CLASSES:
        raise Refusal(f"B/X has no {character_class}.")
    great = (x for first, x in _GREAT_SAVES.items() if first <= level)
    usual = _of_class(key(character_class), level) if level else _NORMAL_HUMAN
    return next(great, usual.saves) if key(character_class) == "fighter" else usual.saves


def following_level(before: Adventurer, after: Adventurer) -> Adventurer:
    """`after`, with any THAC0 or saves that were just the class's at `before`'s level moved on."""
    name = key(before.character_class)
    if name not in _CLASSES or name != key(after.character_class):
        return after
    old, new = _of_class(name, before.level), _of_class(name, after.level)
    return replace(
        after,
        thac0=new.thac0 if before.thac0 == after.thac0 == old.thac0 else after.thac0,
        saves=new.saves if before.saves == after.saves == old.saves else after.saves,
    )


def not_following(before: Adventurer, after: Adventurer) -> list[str]:
    """Which of a sheet's own THAC0 and saves are as they were, and not the class's at its level."""
    name = key(after.character_class)
    usual = _of_class(name, after.level) if name in _CLASSES else None
    each = (
        ("THAC0", before.thac0, after.thac0, usual and usual.thac0),
        ("saves", before.saves, after.saves, usual and usual.saves),
    )
    return [label for label, old, new, its in each if new is not None and old == new != its]


def _from_tables(sheet: Adventurer, example: str) -> ClassNumbers:
    if isinstance(sheet, Monster):
        if sheet.hit_dice is None:
            raise Refusal(
                f"{sheet.name} has no Hit Dice to read that from. Give it HD 1 or {example}, on "
                "its sheet or after its name in /fight. A foe must be removed and added again."
            )
        return _of_monster(sheet.hit_dice)
    name = "thief" if isinstance(sheet, Thief) else key(sheet.character_class)
    if name not in _CLASSES:
        raise Refusal(
            f"B/X has no {sheet.character_class}, so I need the numbers of {sheet.name}. "
            f"Add them with Edit on /character show, as in {example}."
        )
    return _of_class(name, sheet.level)


def _of_class(name: str, level: int) -> ClassNumbers:
    return next(numbers for first, numbers in reversed(_CLASSES[name]) if first <= level)


def _of_monster(hit_dice: HitDice) -> ClassNumbers:
    thac0 = 19 - bisect_left(_HIT_DICE_BANDS, hit_dice.dice + (hit_dice.bonus > 0))
    is_under_one = (hit_dice.dice, hit_dice.bonus, hit_dice.sides) < (1, 0, 8)
    return ClassNumbers(thac0, saves_as("fighter", 0 if is_under_one else hit_dice.dice))


def roll_hit_points(hit_dice: HitDice, dice: Dice) -> int:
    """A die for each Hit Die, or a d4 for half of one, with any plus or minus; at least 1."""
    rolled = sum(dice(hit_dice.sides) for _ in range(hit_dice.dice)) if hit_dice.dice else dice(4)
    return min(max(rolled + hit_dice.bonus, 1), MAX_POINTS)
