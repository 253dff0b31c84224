"""Notices a label on dice that was probably meant to do something."""

import re

from bot.readers.line.reading import uses_saved_roll
from bot.readers.line.skills import ThiefSkill, meanings
from bot.readers.line.values import DiceLine, Names
from rules.characters.sheets import Traveller
from rules.characters.skills import SkillName
from rules.dungeon.chances import level_for
from rules.text import folded
from rules.words import COMPARISONS, DIFFICULTIES

_COMPARED = re.compile(rf"\b(?P<word>{COMPARISONS.pattern}) ?(?P<number>[0-9]+)$", re.IGNORECASE)


def remark(line: DiceLine, typed: str, names: Names) -> str | None:
    """What to tell whoever rolled these dice. A label after a # was meant as one."""
    label, dice = line.label, line.expression.notation
    if not label or "#" in typed or line.adds_effect or uses_saved_roll(typed, names):
        return None
    only_a_label = f"“{label}” was only a label"
    if line.expression.target is None and not line.expression.others:
        if label in DIFFICULTIES:
            return f"{only_a_label}. For a verdict, type /roll {dice} {DIFFICULTIES[label].value}+"
        if found := _COMPARED.search(label):
            target = f"{COMPARISONS[found['word']]} {found['number']}"
            return f"{only_a_label}. For a verdict, type /roll {dice} {target}"
    if folded(label) in map(folded, names.tables):
        return f"{only_a_label}. To roll on that table, type /roll {label}"
    if (sheet := names.active) and _is_on_sheet(label, names):
        unused = f"{only_a_label}, so the sheet of {sheet.name} was not used"
        return f"{unused}. To use it, type /roll {label.lower()}"
    return None


def _is_on_sheet(label: str, names: Names) -> bool:
    sheet = names.active
    for subject in meanings(label, [sheet] if sheet else []):
        if isinstance(sheet, Traveller) and isinstance(subject, SkillName):
            return bool(sheet.skill_levels.family(subject))
        if isinstance(subject, ThiefSkill):
            return level_for(sheet, subject.name) is not None
    return False
