"""Reads a fight's parts from the actors of Foundry's four systems.

Numbers are put as a sheet would label them, so that they are checked as typed ones are.
"""

import re
from contextlib import suppress
from typing import Any

from bot.readers.sheets.json_values import Json, as_object, as_text, at, is_true, whole
from bot.readers.sheets.typed_combat import Parts
from bot.readers.sheets.typed_weapons import Listed, armour_piercing, read_damage
from rules.characters.combat import (
    ASCENDING_BASE,
    MAX_WEAPONS,
    Weapon,
    ability_modifier,
)
from rules.errors import Refusal

_UNARMOURED = 9


def system_of(document: Json) -> Json:
    """An actor's or an item's own data. Files from before Foundry 10 say `data` for `system`."""
    return as_object(document.get("system") or document.get("data"))


def twodsix(system: Json, items: list[Json]) -> tuple[Parts, list[Json]]:
    """A twodsix actor's parts, and the items that gave none."""
    gear = _Gear(items, "equipped", old_school=False)
    skills = {as_text(item.get("_id")): as_text(item.get("name")) for item in items}
    for item in gear.weapons():
        data = system_of(item)
        skill = as_text(data.get("skill")) and skills.get(as_text(data.get("skill")))
        gear.add_weapon(
            item,
            data.get("damage"),
            skill or as_text(data.get("associatedSkillName")),
            ap=_whole(data, "armorPiercing"),
        )
    worn = [_whole(data, "armor") for data in gear.wear("armor")]
    # Only an animal's armour is kept on the actor.
    if armour := sum(worn) or _whole(system, "primaryArmor", "value"):
        gear.add_numbers(f"Armour {armour}")
    return gear.parts, gear.unused()


def mgt2e(system: Json, items: list[Json]) -> tuple[Parts, list[Json]]:
    """An mgt2e actor's parts, and the items that gave none."""
    gear = _Gear(items, "status", old_school=False)
    for item in gear.weapons():
        data = as_object(system_of(item).get("weapon"))
        skill = as_text(data.get("skill")).replace(".", ":")
        ap = armour_piercing(as_text(data.get("traits")))
        gear.add_weapon(item, data.get("damage"), skill, ap=ap)
    worn = [_whole(data, "armour", "protection") for data in gear.wear("armour")]
    if armour := sum(worn) or _whole(system, "armour", "protection"):
        gear.add_numbers(f"Armour {armour}")
    if not system.get("characteristics") and system.get("skills"):
        full = _whole(system, "hits", "max")
        gear.add_numbers(_points("Hits", full - _whole(system, "hits", "damage"), full))
    return gear.parts, gear.unused()


def ose(system: Json, items: list[Json]) -> tuple[Parts, list[Json]]:
    """An ose actor's parts, and the items that gave none."""
    gear = _Gear(items, "equipped", old_school=True)
    for item in gear.weapons():
        data = system_of(item)
        # One that can be thrown is marked as both, and is mostly used in the hand.
        is_shot = is_true(data.get("missile")) and not is_true(data.get("melee"))
        attacks = max(_whole(data, "counter", "max"), 1)
        gear.add_weapon(item, data.get("damage"), missile=is_shot, attacks=attacks)
    worn = gear.wear("armor")
    if "ac" in system:
        gear.add_numbers(f"AAC {ASCENDING_BASE - _ose_armour_class(system, worn)}")
    # A THAC0 that was never changed must not overrule the class's.
    thac0 = _whole(system, "thac0", "value") or ASCENDING_BASE
    if bonus := ASCENDING_BASE - thac0 or _whole(system, "thac0", "bba"):
        gear.add_numbers(f"THAC0 {ASCENDING_BASE - bonus}")
    gear.add_numbers(
        _points("HP", _whole(system, "hp", "value"), _whole(system, "hp", "max")),
        _saves(system, "death wand paralysis breath spell"),
    )
    if not system.get("scores"):
        gear.add_numbers(
            f"HD {as_text(at(system, 'hp', 'hd'))}", _morale(system, "details", "morale")
        )
    return gear.parts, gear.unused()


def _ose_armour_class(system: Json, worn: list[Json]) -> int:
    """A monster's is stored. A character's is worked out afresh from armour, shield and DEX."""
    if not system.get("scores"):
        return _whole(system, "ac", "value")
    suits = (_whole(x, "ac", "value") for x in worn if x.get("type") != "shield")
    shields = (_whole(x, "ac", "value") for x in worn if x.get("type") == "shield")
    dexterity = ability_modifier(_whole(system, "scores", "dex", "value") or None)
    return next(suits, _UNARMOURED) - next(shields, 0) - dexterity - _whole(system, "ac", "mod")


def basic_fantasy(system: Json, items: list[Json]) -> tuple[Parts, list[Json]]:
    """A basicfantasyrpg actor's parts, and the items that gave none. It marks nothing as held."""
    gear = _Gear(items, "equipped", old_school=True)
    for item in gear.weapons():
        gear.add_weapon(item, at(system_of(item), "damage", "value"))
    for label, field in (("AAC", "armorClass"), ("AB", "attackBonus")):
        if (value := whole(at(system, field, "value"))) is not None:
            gear.add_numbers(f"{label} {value}")
    gear.add_numbers(
        _points("HP", _whole(system, "hitPoints", "value"), _whole(system, "hitPoints", "max")),
        _saves(system, "death wands paralysis breath spells"),
        _morale(system, "morale", "value"),
    )
    if dice := as_object(system.get("hitDice")):
        size = as_text(dice.get("size"))
        gear.add_numbers(f"HD {_whole(dice, 'number')}{size}{_whole(dice, 'mod'):+}")
    return gear.parts, gear.unused()


class _Gear:
    """An actor's items, and the parts that they have given. `mark` is the field that equips one."""

    def __init__(self, items: list[Json], mark: str, old_school: bool) -> None:
        self.parts = Parts(old_school)
        self._items = items
        self._mark = mark
        self._used: set[int] = set()

    def weapons(self) -> list[Json]:
        """The equipped weapons, or all of them on an actor that has equipped none."""
        weapons = [item for item in self._items if item.get("type") == "weapon"]
        return (list(filter(self._is_equipped, weapons)) or weapons)[:MAX_WEAPONS]

    def wear(self, kind: str) -> list[Json]:
        """The data of the equipped items of this type, which are then used."""
        worn = [x for x in self._items if x.get("type") == kind and self._is_equipped(x)]
        self._used.update(map(id, worn))
        return list(map(system_of, worn))

    def add_weapon(self, item: Json, formula: object, skill: str = "", **details: Any) -> None:
        """Add a weapon, unless its damage is more than plain dice and the wielder's modifier."""
        with suppress(Refusal):
            if damage := read_damage(re.sub(r" ?\+ ?@[\w.]+", "", as_text(formula))):
                weapon = Weapon(as_text(item.get("name")), damage, **details)
                self.parts.weapons.append(Listed(weapon, (skill,) if skill else ()))
                self._used.add(id(item))

    def add_numbers(self, *labelled: str) -> None:
        rests = [self.parts.take(each) for each in labelled]
        self.parts.unused += filter(str.strip, rests)

    def unused(self) -> list[Json]:
        return [item for item in self._items if id(item) not in self._used]

    def _is_equipped(self, item: Json) -> bool:
        data = system_of(item)
        is_natural = at(data, "armour", "form") == "natural"
        return is_natural or data.get(self._mark) in (True, "true", "equipped")


def _whole(holder: object, *path: str) -> int:
    return whole(at(holder, *path)) or 0


def _points(label: str, current: int, full: int) -> str:
    return f"{label} {min(max(current, 0), full)}/{full}" if full > 0 else ""


def _saves(system: Json, names: str) -> str:
    numbers = [_whole(system, "saves", name, "value") for name in names.split()]
    return f"SV {' '.join(map(str, numbers))}" if any(numbers) else ""


def _morale(system: Json, *path: str) -> str:
    return f"ML {score}" if (score := _whole(system, *path)) else ""
