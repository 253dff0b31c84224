"""THAC0, saving throws and hit points, from a class or from Hit Dice.

The figures in classes_bx.csv and here are B/X's, as the Old-School Essentials SRD gives them.
"""

import csv
from bisect import bisect_left
from dataclasses import dataclass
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


def thac0_of(sheet: Adventurer) -> int:
    """The sheet's own THAC0, or else B/X's."""
    return _from_tables(sheet, "THAC0 19").thac0 if sheet.thac0 is None else sheet.thac0


def saves_of(sheet: Adventurer) -> Saves:
    """The sheet's own saving throws, or else B/X's."""
    return sheet.saves or _from_tables(sheet, "SV D13 W14 P13 B16 S15").saves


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
    is_under_one = (hit_dice.dice, hit_dice.bonus) < (1, 0)
    saves_as = _NORMAL_HUMAN if is_under_one else _of_class("fighter", hit_dice.dice)
    return ClassNumbers(thac0, saves_as.saves)


def roll_hit_points(hit_dice: HitDice, dice: Dice) -> int:
    """A d8 for each Hit Die, or a d4 for half of one, with any plus or minus; at least 1."""
    rolled = sum(dice(8) for _ in range(hit_dice.dice)) if hit_dice.dice else dice(4)
    return min(max(rolled + hit_dice.bonus, 1), MAX_POINTS)
