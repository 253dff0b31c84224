"""Reads a fight's parts from the actors of Foundry's four systems.

Numbers are put as a sheet would label them, so that they are checked as typed ones are.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.readers.sheets.json_values import Json, as_object, as_text, at, is_true, whole
from bot.readers.sheets.typed_combat import Parts
from bot.readers.sheets.typed_numbers import FLAGS
from bot.readers.sheets.typed_supplies import is_in_weeks, read_staple, staple_named
from bot.readers.sheets.typed_weapons import DICE, Listed, read_damage
from rules.characters.combat import (
    ASCENDING_BASE,
    MAX_WEAPONS,
    UNARMOURED,
    Weapon,
    ability_modifier,
)
from rules.errors import Refusal

# The Hit Dice from which a basicfantasyrpg monster has an attack bonus of 1, 2 and so on.
_ATTACK_BONUS_FROM = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 28, 32)


def system_of(document: Json) -> Json:
    """An actor's or an item's own data. Files from before Foundry 10 say `data` for `system`."""
    return as_object(document.get("system") or document.get("data"))


def twodsix(system: Json, items: list[Json], has_hits: bool) -> tuple[Parts, list[Json]]:
    """A twodsix actor's parts, and the items that gave none. `has_hits`: in place of scores."""
    gear = _Gear(items, "equipped", old_school=False)
    skills = {as_text(item.get("_id")): as_text(item.get("name")) for item in items}
    for item in gear.weapons():
        data = system_of(item)
        skill = as_text(data.get("skill")) and skills.get(as_text(data.get("skill")))
        formula = as_text(data.get("damage"))
        gear.add_weapon(
            item,
            _worked_out(formula, system) if has_hits else formula,
            skill or as_text(data.get("associatedSkillName")),
            traits=_twodsix_traits(data, items),
            to_damage=_whole(data, "damageBonus"),
            bonus=_whole(data, "skillModifier"),
            ap=_whole(data, "armorPiercing"),
        )
    worn = gear.wear("armor")
    # Only an animal's armour is kept on the actor. Anyone else's is worked out from items.
    own = 0 if gear.of_type("armor") else _whole(system, "primaryArmor", "value")
    if armour := sum(_whole(data, "armor") for data in worn) or own:
        gear.add_numbers(f"Armour {armour}")
    for other in (data.get("secondaryArmor") for data in worn):
        kinds = at(other, "protectionTypes")
        gear.add_protection(_whole(other, "value"), kinds if isinstance(kinds, list) else [])
    if has_hits or _whole(system, "hits", "max") != physical_total(system):
        gear.add_numbers(
            _points("Hits", _whole(system, "hits", "value"), _whole(system, "hits", "max"))
        )
    return gear.parts, gear.unused()


def _twodsix_traits(data: Json, items: list[Json]) -> list[str]:
    """A weapon's `ammo` is what it holds. What is left is kept by the consumable that it uses."""
    # A rate such as 1/4 is for another game's bursts.
    rate = _whole(data, "rateOfFire")
    traits = [f"Auto {rate}"] if rate > 1 else []
    traits += ["Stun"] if data.get("damageType") == "stun" else []
    traits += as_text(data.get("features")).split(",")
    used = as_text(data.get("useConsumableForAttack"))
    loaded = next((system_of(x) for x in items if used and x.get("_id") == used), {})
    full = _whole(loaded, "max") or _whole(data, "ammo")
    return [*traits, _magazine(loaded.get("currentCount"), full)]


def _magazine(left: object, full: int) -> str:
    shots = whole(left)
    return _points("Magazine", full if shots is None else shots, full)


def physical_total(system: Json) -> int:
    """A twodsix actor's STR, DEX and END together, or 0 if it lacks one."""
    scores = [
        _whole(system, "characteristics", x, "value")
        for x in ("strength", "dexterity", "endurance")
    ]
    return sum(scores) if all(scores) else 0


def _worked_out(formula: str, system: Json) -> str:
    """A twodsix formula with its modifiers put in, for a sheet that will have no scores."""

    def modifier(named: re.Match[str]) -> str:
        # The system's modifiers go on rising past +3.
        return str(_whole(system, "characteristics", named[1], "value") // 3 - 2)

    formula = re.sub(r"\+ ?-", "-", re.sub(r"@characteristics\.(\w+)\.mod", modifier, formula))
    return re.sub(r"max\((-?[0-9]+), ?([0-9]+)\)", lambda x: max(x.groups(), key=int), formula)


def mgt2e(system: Json, items: list[Json]) -> tuple[Parts, list[Json]]:
    """An mgt2e actor's parts, and the items that gave none."""
    gear = _Gear(items, "status", old_school=False)
    modifiers = system.get("modifiers")
    for item in gear.weapons():
        data = as_object(system_of(item).get("weapon"))
        skill, traits = as_text(data.get("skill")), as_text(data.get("traits"))
        formula = as_text(data.get("damage"))
        if "destructive" in traits.lower():
            formula = re.sub(r"(?i)(?<=[0-9])d6?\b", "DD", formula)
        bonus = _whole(data, "attackBonus") + _whole(modifiers, skill.partition(".")[0], "dm")
        notes = [x for x in traits.split(",") if "destructive" not in x.lower()]
        notes.append(_magazine(data.get("ammo"), _whole(data, "magazine")))
        gear.add_weapon(item, formula, skill.replace(".", ":"), traits=notes, bonus=bonus)
        # STR is added to every Melee weapon's damage, and nothing to any other's.
        added = as_text(data.get("damageBonus"))
        if added and (added, skill.partition(".")[0]) != ("STR", "melee"):
            gear.parts.unused.append(f"{added} on {as_text(item.get('name'))}")
    worn = [data.get("armour") for data in gear.wear("armour")]
    armour = sum(_whole(x, "protection") for x in worn)
    armour += _whole(modifiers, "armour", "custom") + _whole(modifiers, "armour", "effect")
    if armour := armour or (
        0 if gear.of_type("armour") else _whole(system, "armour", "protection")
    ):
        gear.add_numbers(f"Armour {armour}")
    for each in worn:
        gear.add_protection(
            _whole(each, "otherProtection"), re.findall(r"\w+", as_text(at(each, "otherTypes")))
        )
        if (formula := as_text(at(each, "protection"))) and whole(formula) is None:
            gear.parts.unused.append(f"Armour {formula}")
    if not system.get("characteristics") and system.get("skills"):
        full = _whole(system, "hits", "max")
        gear.add_numbers(_points("Hits", full - _whole(system, "hits", "damage"), full))
    return gear.parts, gear.unused()


def ose(system: Json, items: list[Json]) -> tuple[Parts, list[Json]]:
    """An ose actor's parts, and the items that gave none."""
    is_monster = not system.get("scores")
    gear = _Gear(items, "equipped", old_school=True, is_monster=is_monster)
    for item in gear.weapons():
        data = system_of(item)
        # One that can be thrown is marked as both, and is mostly used in the hand.
        is_shot = is_true(data.get("missile")) and not is_true(data.get("melee"))
        own = _whole(data, "bonus")
        tweak = _whole(system, "thac0", "mod", "missile" if is_shot else "melee")
        to_damage = 0 if is_true(at(system, "config", "ignoreBonusDamage")) else own
        gear.add_weapon(
            item,
            data.get("damage"),
            to_damage=to_damage + (0 if is_shot else tweak),
            bonus=own + tweak,
            missile=is_shot,
            attacks=max(_whole(data, "counter", "max"), 1),
        )
    worn = gear.wear("armor")
    if "ac" in system or "aac" in system:
        gear.add_numbers(f"AAC {ASCENDING_BASE - _ose_armour_class(system, worn)}")
    # A THAC0 that was never changed must not overrule the class's.
    thac0 = _whole(system, "thac0", "value") or ASCENDING_BASE
    if bonus := ASCENDING_BASE - thac0 or _whole(system, "thac0", "bba"):
        gear.add_numbers(f"THAC0 {ASCENDING_BASE - bonus}")
    gear.add_numbers(
        _points("HP", _whole(system, "hp", "value"), _whole(system, "hp", "max")),
        _saves(system, "death wand paralysis breath spell"),
    )
    if is_true(at(system, "retainer", "enabled")):
        gear.add_numbers(_labelled("Loyalty", system, "retainer", "loyalty"))
    if is_monster:
        gear.add_numbers(
            f"HD {as_text(at(system, 'hp', 'hd'))}",
            _labelled("ML", system, "details", "morale"),
            _appearing(at(system, "details", "appearing", "d")),
        )
    return gear.parts, gear.unused()


def _ose_armour_class(system: Json, worn: list[Json]) -> int:
    """A monster's is stored. A character's is worked out afresh from armour, shield and DEX.

    A world fills in either `ac` or `aac`, and may leave the other as it was made.
    """
    if not system.get("scores"):
        ascending = _whole(system, "aac", "value")
        return _whole(system, "ac", "value") or (ascending and ASCENDING_BASE - ascending)
    suits, shields = [], []
    for data in worn:
        descending, ascending = _whole(data, "ac", "value"), _whole(data, "aac", "value")
        is_ascending = ascending and descending == UNARMOURED
        if data.get("type") == "shield":
            shields.append(ascending if is_ascending else descending)
        else:
            suits.append(ASCENDING_BASE - ascending if is_ascending else descending)
    dexterity = ability_modifier(_whole(system, "scores", "dex", "value") or None)
    tweak = _whole(system, "ac", "mod") or _whole(system, "aac", "mod")
    return next(iter(suits), UNARMOURED) - next(iter(shields), 0) - dexterity - tweak


def basic_fantasy(system: Json, items: list[Json]) -> tuple[Parts, list[Json]]:
    """A basicfantasyrpg actor's parts, and the items that gave none. It marks nothing as held."""
    dice = as_object(system.get("hitDice"))
    gear = _Gear(items, "equipped", old_school=True, is_monster=bool(dice))
    for item in gear.weapons():
        data = system_of(item)
        gear.add_weapon(item, at(data, "damage", "value"), bonus=_whole(data, "bonusAb", "value"))
    armour_class = whole(at(system, "armorClass", "value"))
    gear.add_numbers(
        "" if armour_class is None else f"AAC {armour_class}",
        _saves(system, "death wands paralysis breath spells"),
        _labelled("ML", system, "morale", "value"),
    )
    points = _points("HP", _whole(system, "hitPoints", "value"), _whole(system, "hitPoints", "max"))
    if not dice:
        bonus = whole(at(system, "attackBonus", "value"))
        gear.add_numbers(points, "" if bonus is None else f"AB {bonus}")
        return gear.parts, gear.unused()
    # The system works out a monster's attack bonus, and rolls hit points for each of its tokens.
    count, size, plus = _whole(dice, "number"), as_text(dice.get("size")), _whole(dice, "mod")
    gear.add_numbers(
        f"HD {count}{size}{plus:+}" if count and size else f"HD {max(count + plus, 1)} hp",
        f"AB {bisect_right(_ATTACK_BONUS_FROM, count)}",
        _appearing(at(system, "numberAppearing", "value")),
    )
    gear.parts.unused += [points] if points and count and size else []
    return gear.parts, gear.unused()


class _Gear:
    """An actor's items, and the parts that they have given. `mark` is the field that equips one."""

    def __init__(
        self, items: list[Json], mark: str, old_school: bool, is_monster: bool = False
    ) -> None:
        self.parts = Parts(old_school)
        self._items = items
        self._mark = mark
        self._is_monster = is_monster
        self._used: set[int] = set()
        for item in items:
            self._count(item)

    def of_type(self, kind: str) -> list[Json]:
        return [item for item in self._items if item.get("type") == kind]

    def weapons(self) -> list[Json]:
        """The equipped weapons, or all of them on an actor that has equipped none."""
        weapons = self.of_type("weapon")
        return (list(filter(self._is_equipped, weapons)) or weapons)[:MAX_WEAPONS]

    def wear(self, kind: str) -> list[Json]:
        """The data of the equipped items of this type, which are then used."""
        worn = list(filter(self._is_equipped, self.of_type(kind)))[:MAX_WEAPONS]
        self._used.update(map(id, worn))
        return list(map(system_of, worn))

    def add_weapon(
        self,
        item: Json,
        formula: object,
        skill: str = "",
        traits: Sequence[str] = (),
        to_damage: int = 0,
        **details: Any,
    ) -> None:
        """Add a weapon, or say that its damage is more than dice and the wielder's modifier."""
        name = as_text(item.get("name"))
        written = as_text(formula if whole(formula) is None else str(formula))
        if not (written or self._is_monster):
            return
        # As in "Claws (2x)" and "Bite (+ poison)".
        if aside := re.fullmatch(r"(.+?) ?\((?:([0-9]{1,2}) ?x|\+ ?(\D.*))\)", name):
            name, details = aside[1], details | ({"attacks": int(aside[2])} if aside[2] else {})
        self._used.add(id(item))
        with suppress(Refusal):
            if damage := read_damage(re.sub(r" ?\+ ?@[\w.]+", "", written or "0")):
                damage = replace(damage, bonus=damage.bonus + to_damage)
                weapon, effect = Weapon(name, damage, **details), aside and aside[3]
                notes = tuple(filter(None, map(str.strip, (skill, *traits))))
                self._add(Listed(weapon, notes, effect or ""))
                return
        self.parts.unused.append(f"Attack {name} {written}")

    def _count(self, item: Json) -> None:
        """Count a staple. Only ose keeps torches and oil among weapons, with a quantity."""
        name, data = as_text(item.get("name")), system_of(item)
        holder = data.get("quantity")
        count = whole(at(holder, "value") if isinstance(holder, dict) else holder)
        is_attack = item.get("type") == "weapon" and (
            self._is_monster or not self.parts.old_school or not count
        )
        if count is None or is_attack or not (staple := staple_named(name)):
            return
        if item.get("type") == "consumable" and _whole(data, "max") > 1 and count:
            # A twodsix consumable is some full packs and the open one.
            count = (count - 1) * _whole(data, "max") + _whole(data, "currentCount")
        elif (bundle := read_staple(name)) and not _whole(holder, "max"):
            # "Torches (6)" with a quantity of 4 has been counted down.
            count *= bundle.count if count == 1 or is_in_weeks(name) else 1
        self.parts.count(staple, count, name)
        self._used.add(id(item))

    def _add(self, listed: Listed) -> None:
        """A monster has an item for each of two like claws. Anyone else's second is a spare."""
        for place, other in enumerate(self.parts.weapons):
            if _with_attacks(other, 1) == _with_attacks(listed, 1):
                more = listed.weapon.attacks if self._is_monster else 0
                self.parts.weapons[place] = _with_attacks(other, other.weapon.attacks + more)
                return
        self.parts.weapons.append(listed)

    def add_protection(self, points: int, kinds: Sequence[object]) -> None:
        self.add_numbers(*(f"Armour +{points} vs {as_text(x)}" for x in kinds[:3] if points))

    def add_numbers(self, *labelled: str) -> None:
        rests = [self.parts.take(each) for each in labelled]
        self.parts.unused += filter(None, map(str.strip, rests))

    def unused(self) -> list[Json]:
        return [item for item in self._items if id(item) not in self._used]

    def _is_equipped(self, item: Json) -> bool:
        data = system_of(item)
        is_natural = at(data, "armour", "form") == "natural"
        return is_natural or data.get(self._mark) in (True, "true", "equipped")


def _with_attacks(listed: Listed, attacks: int) -> Listed:
    return replace(listed, weapon=replace(listed.weapon, attacks=attacks))


def _whole(holder: object, *path: str) -> int:
    return whole(at(holder, *path)) or 0


def _points(label: str, current: int, full: int) -> str:
    return f"{label} {min(max(current, 0), full)}/{full}" if full > 0 else ""


def _saves(system: Json, names: str) -> str:
    numbers = [_whole(system, "saves", name, "value") for name in names.split()]
    return f"SV {' '.join(map(str, numbers))}" if any(numbers) else ""


def _labelled(label: str, system: Json, *path: str) -> str:
    return f"{label} {number}" if (number := _whole(system, *path)) else ""


def _appearing(formula: object) -> str:
    """The dice that a number appearing starts with, if it does."""
    dice = re.match(DICE, as_text(formula), FLAGS)
    return f"NA {dice[0]}" if dice else ""
