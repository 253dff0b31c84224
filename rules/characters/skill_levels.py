"""Finds the skill that someone means on a Traveller's sheet, and the level that they have in it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from rules.characters.skills import (
    CORE,
    CORE_BY_KEY,
    JACK_OF_ALL_TRADES,
    PROFESSION,
    SkillName,
    core_name,
    is_known,
    key,
    nearest,
    understood,
)
from rules.errors import Refusal
from rules.text import folded
from rules.words import TWO_SKILLS

Levels = Mapping[SkillName, int]


@dataclass(frozen=True)
class SkillLevels:
    """One character's skills, under the names that their sheet gives them."""

    owner: str
    levels: Levels

    def find(self, typed: str) -> SkillName | None:
        """The sheet's name for a skill, or else the core list's. None if it is neither."""
        wanted = key(typed)
        if exact := self._by_key.get(wanted) or CORE_BY_KEY.get(wanted):
            # Some sheets list a speciality as a skill of its own, as Xenology.
            owners = (
                [x for x in CORE if wanted in x.speciality_keys]
                if wanted in self._unknown_by_key
                else []
            )
            return owners[0] if len(owners) == 1 else exact
        own = list(self.levels)
        for names in (own, CORE):
            found = [name for name in names if name.speciality and wanted in name.speciality_keys]
            if len(found) == 1:
                return found[0]
            if found:
                raise Refusal(f"“{typed}” could be {' or '.join(map(str, found))}. Say which.")
        core = core_name(understood(typed))
        if core in CORE or (core.is_open_ended and not nearest(typed, [*own, *CORE])):
            return core
        return None

    def name(self, typed: str) -> SkillName:
        """`find`, but an unknown name is refused with the nearest ones."""
        if found := self.find(typed):
            return found
        names = [*CORE, *self.levels]
        known = {key(part): str(x) for x in names for part in (str(x), x.speciality) if part}
        begun = [str(own) for own in self.levels if key(str(own)).startswith(key(typed))]
        near = dict.fromkeys(begun[:3] or (known[x] for x in get_close_matches(key(typed), known)))
        hint = f"Did you mean {' or '.join(near)}?" if near else "Pick one that is suggested."
        raise Refusal(
            f"{self.owner} has no skill “{typed}”, and it is not a core skill. {hint} "
            "To roll it anyway, give skill_level too."
        )

    def family(self, name: SkillName) -> Levels:
        """The entries for this skill and all its specialities, under any edition's names."""
        return self._families.get(key(name.skill), {})

    def entries(self, name: SkillName) -> Levels:
        """The entries that `name` stands for. Without a speciality, that may be all its family."""
        family = self.family(name)
        if name in family and (name.speciality or family[name]):
            return {name: family[name]}
        if not name.speciality:
            return family
        alike = [
            x for x in family if core_name(x) == name or core_name(x).has_speciality_like(name)
        ]
        # Some sheets list a speciality as a skill of its own.
        alike += [own for each, own in self._unknown_by_key.items() if each in name.speciality_keys]
        return {own: self.levels[own] for own in alike}

    def level(self, typed: str) -> tuple[SkillName, int | None]:
        """The skill that `typed` means and the level in it, which is None if unskilled."""
        name = self.name(typed)
        if core_name(name).skill == JACK_OF_ALL_TRADES:
            raise Refusal(f"{name} is not rolled: it eases every unskilled check. Name the skill.")
        if entries := self.entries(name):
            return _sole_level(name, entries)
        family = self.family(name)
        if not family:
            self._refuse_if_misspelt(name)
            return name, None
        general = {own: level for own, level in family.items() if not core_name(own).speciality}
        if name.skill == PROFESSION and len(general) < len(family):
            return name, None
        if name.is_open_ended:
            # Life Sciences 2 says nothing about physics.
            general = {own: level for own, level in general.items() if own.skill == name.skill}
        return name, _sole_level(name, general)[1] if general else 0

    def _refuse_if_misspelt(self, name: SkillName) -> None:
        """Before a check takes −3, make sure that the sheet does not just spell the skill oddly."""
        for wanted in filter(None, (key(name.skill), key(name.speciality))):
            # Comparing is slow, and a slip leaves one end of the word or the other as it was.
            alike = [x for x in self._unknown_words if x[0] == wanted[0] or x[-2:] == wanted[-2:]]
            if near := get_close_matches(wanted, alike, n=1, cutoff=0.8):
                own = self._unknown_words[near[0]]
                raise Refusal(
                    f"{self.owner} does not have {name}, but does have “{own}”. "
                    "Name that one, or give skill_level Unskilled."
                )

    @cached_property
    def _unknown_words(self) -> dict[str, SkillName]:
        """Each skill that no edition has, by its whole name, its speciality and its words."""
        return {
            part: own
            for own in self.levels
            if not is_known(core_name(own).skill)
            for part in (key(str(own)), key(own.speciality), *re.findall(r"\w+", folded(str(own))))
            if part
        }

    @cached_property
    def _by_key(self) -> dict[str, SkillName]:
        """The sheet's names, then its skills without their specialities, by every spelling."""
        names = [*self.levels, *(SkillName(name.skill) for name in self.levels)]
        return {each: name for name in reversed(names) for each in name.keys}

    @cached_property
    def _families(self) -> dict[str, dict[SkillName, int]]:
        families: dict[str, dict[SkillName, int]] = {}
        for own, level in self.levels.items():
            for skill in (own.skill, core_name(own).skill):
                families.setdefault(key(skill), {})[own] = level
        return families

    @cached_property
    def _unknown_by_key(self) -> dict[str, SkillName]:
        """The sheet's own skills that may be specialities. Track is as likely to be tracking."""
        unknown = {key(str(own)): own for own in self.levels if not is_known(str(core_name(own)))}
        return {each: own for each, own in unknown.items() if each not in TWO_SKILLS}


def _sole_level(name: SkillName, entries: Levels) -> tuple[SkillName, int]:
    """The level that these entries agree on, leaving aside those at 0, and its closest name."""
    if entries.get(name):
        return name, entries[name]
    trained = {own: level for own, level in entries.items() if level} or entries
    if len(set(trained.values())) > 1:
        raise could_be(name, trained)
    own, level = next(iter(trained.items()))
    if name.speciality or len(trained) > 1:
        return name, level
    return (own if own.skill == name.skill else core_name(own)), level


def could_be(name: SkillName, entries: Levels) -> Refusal:
    """The refusal of a name that stands for several of a sheet's entries."""
    choices = " or ".join(f"{own} {level}" for own, level in entries.items())
    return Refusal(f"{name} could be {choices}. Say which.")
