"""Says what a fight will use in place of an attack, saves or hit points that were left out."""

import re

from bot.readers.sheets.sheet_words import COMBAT_LABEL, COMBAT_WORD
from bot.readers.sheets.typed_weapons import names_a_weapon
from rules.characters.damage import can_be_hurt
from rules.characters.sheets import Character, Monster, Reading, Traveller

_ATTACK = re.compile(rf"^{COMBAT_WORD['attack']}|^{COMBAT_WORD['damage']}|^[0-9]+ ×|attacks$", re.I)
_SAVES = re.compile(rf"^{COMBAT_LABEL['saves']}|^(?:d|death|poison)\W*[0-9]", re.I)
_POINTS = re.compile("|".join(COMBAT_LABEL[x] for x in ("hit_points", "hit_dice", "hits")), re.I)


def stand_ins(reading: Reading) -> list[str]:
    """A sentence for each of the three that something left out looks like."""
    sheet, said = reading.character, []
    # A label may stand hard against its number, as in 9hp.
    left_out = [re.sub(r"(?<=[0-9])(?=hp)", " ", x) for x in reading.left_out if x.count(" ") < 8]
    if any(_ATTACK.search(x) or (not sheet.weapons and names_a_weapon(x)) for x in left_out):
        said.append(_attack(sheet))
    if not (isinstance(sheet, Traveller) or sheet.saves) and any(map(_SAVES.search, left_out)):
        said.append(_saves(sheet))
    if any(map(_POINTS.search, left_out)):
        said += _points(sheet)
    return said


def _attack(sheet: Character) -> str:
    if sheet.weapons:
        return f"The only attacks are {', '.join(x.name for x in sheet.weapons)}."
    return (
        f"There is one attack, {'unarmed, for 1D' if isinstance(sheet, Traveller) else 'for 1d6'}."
    )


def _saves(sheet: Character) -> str:
    if not isinstance(sheet, Monster):
        return "Saves go by the class and level."
    return "Saves go by its Hit Dice." if sheet.hit_dice else "With no Hit Dice, it has no saves."


def _points(sheet: Character) -> list[str]:
    if sheet.hit_points:
        return [f"Damage comes off {sheet.hit_points.full} points."]
    if can_be_hurt(sheet):
        return ["Damage comes off END, STR and DEX."]
    if isinstance(sheet, Monster) and sheet.hit_dice:
        return [f"Each copy rolls {sheet.hit_dice.formula} for its hit points."]
    return ["With no hit points, damage is only tallied."]
