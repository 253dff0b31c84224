"""Reads actors exported from Foundry's twodsix, mgt2e, ose and basicfantasyrpg systems."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.readers.sheets import foundry_combat
from bot.readers.sheets.foundry_combat import system_of
from bot.readers.sheets.json_values import (
    Json,
    as_object,
    as_objects,
    as_text,
    at,
    is_true,
    number,
    whole,
)
from bot.readers.sheets.typed_adventurers import adventurer
from bot.readers.sheets.typed_chances import stored_names
from bot.readers.sheets.typed_combat import Parts
from rules.characters.sheets import (
    ABILITIES,
    ALL_CHARACTERISTICS,
    CHARACTERISTICS,
    ChanceKind,
    Monster,
    Reading,
    Score,
    SheetChance,
    Training,
    Traveller,
    characteristic,
    ordered,
)
from rules.characters.skills import JACK_OF_ALL_TRADES, PROFESSION, SkillName, key, understood
from rules.errors import Refusal
from rules.text import signed
from rules.traveller.checks import UNSKILLED

# What mgt2e can add to a skill's check besides its level.
_SKILL_EXTRAS = ("bonus", "augment", "augmentation", "augdm", "expert")
# Each of ose's exploration rolls, and the number that a new actor starts with.
_EXPLORATION = {
    "ld": ("Listen", 1),
    "od": ("Force Door", 2),
    "sd": ("Secret Doors", 1),
    "ft": ("Room Traps", 1),
}


def read(actor: Json) -> Reading:
    """The character in an actor. One that does not name its system is known by its shape."""
    system = system_of(actor)
    named = as_text(at(actor, "_stats", "systemId") or at(actor, "flags", "exportSource", "system"))
    is_creature = actor.get("type") in ("animal", "robot")
    for system_id, reader, telltale in (
        ("twodsix", partial(_twodsix, is_creature), ("characteristics", "strength")),
        ("mgt2e", _mgt2e, ("characteristics", "STR")),
        ("ose", _ose, ("thac0",)),
        ("ose", _ose, ("details", "class")),
        ("basicfantasyrpg", _basic_fantasy, ("class", "value")),
        ("basicfantasyrpg", _basic_fantasy, ("hitDice", "number")),
    ):
        is_named = named.removesuffix("-dev") == system_id
        if is_named or (not named and at(system, *telltale) is not None):
            reading = reader(as_text(actor.get("name")), system, as_objects(actor.get("items")))
            effects = [
                x for x in as_objects(actor.get("effects")) if not is_true(x.get("disabled"))
            ]
            return replace(reading, left_out=(*reading.left_out, *_names(effects)))
    origin = f"is from Foundry's {named[:40]} system" if named else "is no character that I know"
    raise Refusal(
        f"That file {origin}. The only JSON that I read is my own export, and Foundry's twodsix, "
        "mgt2e, ose and basicfantasyrpg actors. Paste the sheet into /character add as plain text."
    )


def _names(items: list[Json]) -> list[str]:
    return [name for item in items if (name := as_text(item.get("name")))]


def _traveller(
    name: str, scores: list[Score], skills: list[Training], parts: Parts, left_out: list[str]
) -> Reading:
    if not (scores or skills or "hit_points" in parts.values):
        raise Refusal("That actor has no characteristics or skills. Export a Traveller.")
    return parts.given_to(Traveller(name, tuple(scores), ordered(skills)), filter(None, left_out))


def _damaged(name: str, full: int, damage: int) -> Score:
    return Score(name, full, max(full - max(damage, 0), 0))


def _twodsix(is_creature: bool, name: str, system: Json, items: list[Json]) -> Reading:
    given = {
        characteristic(as_text(x)): y for x, y in as_object(system.get("characteristics")).items()
    }
    # An animal's or a robot's hits need not come from STR, DEX and END.
    hits = whole(at(system, "hits", "max"))
    has_hits = bool(hits) and is_creature and hits != foundry_combat.physical_total(system)
    # Every actor has a PSI score, which starts as 7 and is often left so or zeroed.
    psi = number(given.get("PSI"), "value", "PSI", 0)
    scores = [
        _damaged(x, number(given[x], "value", x), number(given[x], "damage", x, 0))
        for x in CHARACTERISTICS
        if x in given and not has_hits and (x != "PSI" or psi not in (0, 7))
    ]
    skills = _twodsix_skills(system, [item for item in items if item.get("type") == "skills"])
    parts, unused = foundry_combat.twodsix(system, items, has_hits)
    left_out = _names([item for item in unused if item.get("type") != "skills"])
    if has_hits:
        left_out.insert(0, "its characteristics")
    elif psi == 7:
        left_out.insert(0, "PSI 7 (the default)")
    return _traveller(name, scores, list(skills), parts, left_out)


def _twodsix_skills(system: Json, items: list[Json]) -> Iterator[Training]:
    """Jack-of-All-Trades is kept as a raised level in the skill that stands for being untrained."""
    pointer = system.get("untrainedSkill")
    untrained = next((item for item in items if pointer and item.get("_id") == pointer), None)
    jack = number(system_of(untrained), "value", "Untrained") - UNSKILLED if untrained else 0
    if jack > 0:
        yield Training(SkillName(JACK_OF_ALL_TRADES), jack)
    for item in items:
        written = as_text(item.get("name"))
        name = understood(written)
        if item is untrained or key(written) == "untrained":
            continue
        level = number(system_of(item), "value", written)
        if level >= 0 and not (name.skill == JACK_OF_ALL_TRADES and (jack > 0 or not level)):
            yield Training(name, level)


def _mgt2e(name: str, system: Json, items: list[Json]) -> Reading:
    given = as_object(system.get("characteristics"))
    scores = [
        _mgt2e_score(x, given[x], at(system, "damage", x))
        for x in ALL_CHARACTERISTICS
        if x in given and is_true(as_object(given[x]).get("show", x in CHARACTERISTICS))
    ]
    unknown = [x for x in given if x not in ALL_CHARACTERISTICS and is_true(at(given[x], "show"))]
    skills = as_object(system.get("skills"))
    parts, unused = foundry_combat.mgt2e(system, items)
    left_out = [*_mgt2e_extras(given, skills), *map(as_text, unknown), *_names(unused)]
    return _traveller(name, scores, list(_mgt2e_skills(skills)), parts, left_out)


def _mgt2e_score(name: str, entry: object, damage: object) -> Score:
    full = number(entry, "value", name) + number(entry, "augment", name, 0)
    return _damaged(name, full, number(damage, "value", name, 0))


def _mgt2e_skills(skills: Json) -> Iterator[Training]:
    for skill_id, entry in skills.items():
        if skill_id == "untrained" or not is_true(at(entry, "trained")):
            continue
        skill = understood(_label(skill_id, entry)).skill
        specialities = [
            Training(understood(skill, _label(each_id, each)), level)
            for each_id, each in as_object(at(entry, "specialities")).items()
            if (level := number(each, "value", skill, 0)) > 0
            or (skill == PROFESSION and is_true(at(each, "trained")))
        ]
        yield from specialities or [Training(SkillName(skill), number(entry, "value", skill, 0))]


def _mgt2e_extras(scores: Json, skills: Json) -> Iterator[str]:
    """What Foundry would add to a check, and a sheet here has no place for."""
    for name, entry in scores.items():
        if (least := whole(at(entry, "min")) or 0) > (whole(at(entry, "value")) or 0):
            yield f"{as_text(name)} min {least}"
    for skill_id, entry in skills.items():
        skill = _label(skill_id, entry)
        specialities = as_object(at(entry, "specialities")).items()
        for speciality, holder in (("", entry), *((_label(x, y), y) for x, y in specialities)):
            for extra in _SKILL_EXTRAS:
                if value := whole(at(holder, extra)):
                    yield f"{understood(skill, speciality)} {extra} {signed(value)}"


def _label(skill_id: str, entry: object) -> str:
    """A custom skill has a label. A core one has only its id, or a key for translation."""
    label = as_text(at(entry, "label"))
    return label if label and "." not in label else as_text(skill_id)


def _ose(name: str, system: Json, items: list[Json]) -> Reading:
    parts, items = foundry_combat.ose(system, items)
    if "hit_dice" in parts.values or parts.has_points_for_dice:
        return parts.given_to(Monster(name), _names(items))
    # A number that was never changed must not overrule a dwarf's ears or a strong arm.
    chances = [
        SheetChance(skill, ChanceKind.IN_SIX, faces)
        for field, (skill, default) in _EXPLORATION.items()
        if (faces := number(system.get("exploration"), field, skill, default)) not in (0, default)
    ]
    unused = []
    for item in items:
        ability = system_of(item)
        is_roll_under = item.get("type") == "ability" and ability.get("rollType") != "above"
        found = _chances(item, ability.get("roll"), ability.get("rollTarget"))
        if found and is_roll_under:
            chances += found
        else:
            unused.append(item)
    described = _class_and_level(at(system, "details", "class"), system.get("details"), "level")
    return _adventurer(name, described, "", system.get("scores"), chances, parts, unused)


def _basic_fantasy(name: str, system: Json, items: list[Json]) -> Reading:
    parts, items = foundry_combat.basic_fantasy(system, items)
    if "hitDice" in system:
        return parts.given_to(Monster(name), _names(items))
    chances, unused = [], []
    for item in items:
        feature = system_of(item)
        found = _chances(
            item, at(feature, "formula", "value"), at(feature, "targetNumber", "value")
        )
        if found and at(feature, "rollUnder", "value") is not False:
            chances += found
        else:
            unused.append(item)
    described = _class_and_level(at(system, "class", "value"), system.get("level"), "value")
    race = as_text(at(system, "race", "value"))
    return _adventurer(name, described, race, system.get("abilities"), chances, parts, unused)


def _class_and_level(character_class: object, holder: object, field: str) -> str:
    """An actor's class and level, as they would be typed."""
    if not key(as_text(character_class)):
        raise Refusal("That actor has no class. Export a character, with its class filled in.")
    return f"{as_text(character_class)} {max(number(holder, field, 'That actor'), 0)}"


def _chances(item: Json, formula: object, target: object) -> list[SheetChance]:
    """The chances that an item gives, if it is rolled on a d100 or a d6 against a number."""
    die = re.fullmatch(r"1?d(100|%|6)", as_text(formula).lower())
    name, value = re.sub(r" ?\(\w+\)$", "", as_text(item.get("name"))), whole(target) or 0
    if not die or not 0 < value <= (6 if die[1] == "6" else 200):
        return []
    kind = ChanceKind.IN_SIX if die[1] == "6" else ChanceKind.PERCENT
    return [SheetChance(skill, kind, value) for skill in stored_names(name) or [name]]


def _adventurer(
    name: str,
    described: str,
    race: str,
    abilities: object,
    chances: list[SheetChance],
    parts: Parts,
    unused: list[Json],
) -> Reading:
    """Where an actor has two numbers for one skill, the first is kept."""
    first = {key(chance.skill): chance for chance in reversed(chances)}
    repeated = [str(x) for x in chances if first[key(x.skill)].amount != x.amount]
    scores = {x: number(at(abilities, x.lower()), "value", x, 0) or None for x in ABILITIES}
    character, other_classes = adventurer(name, described, race, first.values())
    left_out = (*other_classes, *repeated, *_names(unused))
    return parts.given_to(character.with_abilities(scores), left_out)
