"""The modifiers that a skill and a characteristic give, from a sheet or as typed."""

import re
from dataclasses import replace

from rules.characters.sheets import Score, Traveller, characteristic
from rules.characters.skills import CORE, CORE_BY_KEY, key, understood, without_speciality
from rules.errors import Refusal
from rules.text import plain_signs
from rules.traveller.checks import (
    UNSKILLED,
    Check,
    Modifier,
    Source,
    characteristic_modifier,
    unskilled_modifier,
)

# As in "DEX", "DEX 9", "DEX: 9 (+1)", "DEX +1" and "+1".
_CHARACTERISTIC = re.compile(
    r"""
    (?P<name> [^\W\d] [^\d+:=·-]* )?
    [ :=·]*
    (?: (?P<modifier> [-+] [ ]? [0-9]{1,2} )
      | (?P<score> [0-9]{1,2} ) (?: [ ]? \( [-+]? [0-9] \) )?
    )?
    """,
    re.VERBOSE,
)
_ATHLETICS = "Athletics"
_ATHLETICS_SPECIALITIES = {"STR": "strength", "DEX": "dexterity", "END": "endurance"}
_CORE_KEYS = CORE_BY_KEY.keys() | {x for name in CORE for x in name.speciality_keys}


def for_skill(name: str, level: int | None, sheet: Traveller | None) -> Modifier:
    """The modifier for a skill at `level`, which is None if unskilled."""
    if level is not None:
        return Modifier(name or "skill", level, Source.TYPED_SKILL)
    jack = sheet.jack_of_all_trades if sheet else 0
    eased = f" (Jack-of-All-Trades {jack})" if jack else ""
    return Modifier(f"unskilled{eased}", unskilled_modifier(jack), Source.TYPED_SKILL)


def for_characteristic(typed: str, sheet: Traveller | None) -> Modifier:
    """The modifier for a characteristic typed as a name, a name and a score, or a modifier."""
    from_sheet = "DEX (from your sheet), " if sheet else ""
    how = f"Type {from_sheet}DEX 9 (a score) or +1 (a modifier)."
    match = _CHARACTERISTIC.fullmatch(plain_signs(typed))
    name = characteristic(match["name"] or "") if match else None
    if not match or (match["name"] and not name) or not any(match.groups()):
        raise Refusal(f"“{typed}” is not a characteristic. {how}")
    if match["modifier"]:
        value = int(match["modifier"].replace(" ", ""))
        if abs(value) > 3:
            raise Refusal(f"A characteristic's modifier runs from −3 to +3. {how}")
        return Modifier(name or "characteristic", value, Source.TYPED_CHARACTERISTIC)
    if not name:
        doubt = "could be a score or a modifier" if int(match["score"]) <= 3 else "needs its name"
        raise Refusal(f"{typed} {doubt}. {how}")
    if match["score"]:
        score: Score | None = Score(name, int(match["score"]), int(match["score"]))
    else:
        score = sheet.score(name) if sheet else None
    if score is None:
        lack = f"{sheet.name}'s sheet has no {name}" if sheet else "You have no Traveller here"
        raise Refusal(f"{lack}. Give the score, as in {name} 9, or see /help topic:Characters.")
    source = Source.TYPED_CHARACTERISTIC if match["score"] else Source.SHEET_CHARACTERISTIC
    return Modifier(name, characteristic_modifier(score.current), source)


def read_skill(
    typed: str, level: int | None, sheet: Traveller | None, characteristic_name: str = ""
) -> tuple[str, tuple[Modifier, ...]]:
    """A skill's name for the card, and its modifier: from `level` if given, or else the sheet.

    `level` is `UNSKILLED` for an unskilled check. With no level and no sheet there is no modifier.
    """
    if level is not None:
        modifier = for_skill(
            without_speciality(typed), None if level == UNSKILLED else level, sheet
        )
        if sheet and any((str(x.name), x.level) == (typed, level) for x in sheet.skills):
            modifier = replace(modifier, source=Source.SHEET_SKILL)
        return typed, (modifier,)
    if not (typed and sheet):
        return typed, ()
    speciality = _ATHLETICS_SPECIALITIES.get(characteristic_name)
    if speciality and key(typed) == key(_ATHLETICS):
        typed = f"{_ATHLETICS} ({speciality})"
    name, own_level = sheet.skill(typed)
    return str(name), (replace(for_skill(name.skill, own_level, sheet), source=Source.SHEET_SKILL),)


def athletics_for(
    skill: str, trained: tuple[Modifier, ...], characteristic_name: str, sheet: Traveller | None
) -> tuple[str, tuple[Modifier, ...]]:
    """A skill and its modifier once the characteristic has changed, which only Athletics minds."""
    from_sheet = sheet and any(x.source is Source.SHEET_SKILL for x in trained)
    is_picked = characteristic_name in _ATHLETICS_SPECIALITIES
    if from_sheet and is_picked and without_speciality(skill) == _ATHLETICS:
        return read_skill(_ATHLETICS, None, sheet, characteristic_name)
    return skill, trained


def reread(check: Check, skill: str, sheet: Traveller) -> Check:
    """The check with each modifier that came from a sheet read again from `sheet`."""

    def current(modifier: Modifier) -> Modifier:
        if modifier.source is Source.SHEET_CHARACTERISTIC:
            return for_characteristic(modifier.name, sheet)
        if modifier.source is Source.SHEET_SKILL and skill:
            return read_skill(skill, None, sheet)[1][0]
        return modifier

    return replace(check, modifiers=tuple(map(current, check.modifiers)))


def is_listed(skill: str, sheet: Traveller | None) -> bool:
    """Whether a skill's name is in the core list or on the sheet, and so is nobody's own words."""
    own = {key(str(x.name)) for x in sheet.skills} if sheet else set()
    return key(skill) in _CORE_KEYS or key(skill) in own


def is_same_skill(called: str, answered: str) -> bool:
    """Whether an answer names the skill that was called for, or one of its specialities."""

    def families(typed: str) -> set[str]:
        owners = {key(x.skill) for x in CORE if x.speciality and key(typed) in x.speciality_keys}
        return {key(understood(typed).skill), *owners}

    return bool(families(called) & families(answered))
