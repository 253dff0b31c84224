"""Changes to one level or score on a sheet."""

from dataclasses import replace

from rules.characters.sheets import (
    ABILITIES,
    ALL_CHARACTERISTICS,
    Adventurer,
    Character,
    Monster,
    Score,
    Traveller,
)
from rules.characters.skill_levels import could_be
from rules.characters.skills import CORE, SkillName, nearest, understood
from rules.errors import Refusal
from rules.fight.classes import following_level
from rules.traveller.checks import UNSKILLED


def with_level(character: Character, skill: str, level: int | None) -> Character:
    """An adventurer at a new level, or a Traveller with a skill at one. −3 removes the skill."""
    if isinstance(character, Monster):
        raise Refusal(f"{character.name} has Hit Dice, not a level. Press Edit on /character show.")
    if isinstance(character, Adventurer):
        if skill or level is None:
            raise Refusal(
                f"{character.name} is not a Traveller, so give just the new level. "
                "To change a chance, press Edit on /character show."
            )
        return following_level(character, replace(character, level=level))
    if not skill or level is None:
        raise Refusal("Give a skill and its level, or a characteristic and its score.")
    if level == UNSKILLED:
        return _without_skill(character, skill)
    return character.with_skill(_entry_to_set(character, skill), level)


def _without_skill(traveller: Traveller, typed: str) -> Traveller:
    """A skill that is named without a speciality goes with all its specialities."""
    levels = traveller.skill_levels
    name = levels.find(typed) or understood(typed)
    removed = levels.entries(name) if name.speciality else levels.family(name)
    if not removed:
        raise Refusal(f"{traveller.name} has no skill “{typed}” to remove.")
    return replace(traveller, skills=tuple(x for x in traveller.skills if x.name not in removed))


def _entry_to_set(traveller: Traveller, typed: str) -> SkillName:
    """The sheet's entry that a check of `typed` would use, or the name for a new one."""
    levels = traveller.skill_levels
    name = levels.find(typed)
    if name is None:
        if meant := nearest(typed, [*levels.levels, *CORE]):
            raise Refusal(
                f"“{typed}” is not on the sheet or a core skill. Did you mean {meant}? "
                "To add it as it is, press Edit on /character show."
            )
        return understood(typed)
    entries = levels.entries(name)
    candidates = {own: level for own, level in entries.items() if level} or entries
    if name in candidates:
        return name
    if len(candidates) > 1:
        raise could_be(name, candidates)
    return next(iter(candidates), name)


def with_score(character: Character, name: str, current: int | None, full: int | None) -> Character:
    """The character with a characteristic changed. A new full score alone keeps the damage."""
    if not name or (current is None and full is None):
        raise Refusal("Give a characteristic and its score.")
    if isinstance(character, Adventurer):
        if name not in ABILITIES:
            raise Refusal(
                f"{character.name} is not a Traveller, so give one of {', '.join(ABILITIES)}."
            )
        return character.with_abilities({name: full if current is None else current})
    if name not in ALL_CHARACTERISTICS:
        raise Refusal(f"{character.name} is a Traveller, and has no {name}.")
    old = character.score(name)
    if full is None:
        full = old.full if old else current or 0
    if current is None:
        current = max(full - (old.full - old.current), 0) if old else full
    if current > full:
        raise Refusal(f"{name} is {full} when unhurt. To raise that, give full_score.")
    return character.with_score(Score(name, full, current))
