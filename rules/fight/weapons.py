"""Which weapon an attack is made with, and the check that it asks of a Traveller."""

import re
from dataclasses import replace
from enum import Enum

from rules.characters.combat import Damage, Weapon
from rules.characters.sheets import Character, Thief, Traveller
from rules.characters.skills import SkillName, core_name, key
from rules.characters.supplies import Staple
from rules.errors import Refusal
from rules.fight.blows import Blow, BlowKind
from rules.traveller.checks import characteristic_modifier
from rules.traveller.requests import USUAL, CheckRequest, TravellerRules

_MELEE = "Melee"
_UNARMED = Weapon("Unarmed", Damage(1), skill=SkillName(_MELEE, "unarmed"))
_SHOTS_ON_FULL_AUTO = 3
_ANY_WEAPON = Weapon("Attack", Damage(1))


class Manner(Enum):
    """A special way to attack. Its value is its word in a line."""

    PLAIN = ""
    BURST = "burst"
    FULL_AUTO = "full auto"
    BACKSTAB = "backstab"
    THROWN = "thrown"


def _require_manner(sheet: Character, weapon: Weapon, manner: Manner) -> None:
    """Refuse a way to attack that this character, or this weapon, does not have."""
    if manner in (Manner.BURST, Manner.FULL_AUTO) and not weapon.auto:
        raise Refusal(
            f"{weapon.name} has no Auto score, so it cannot fire {manner.value}. "
            "Add one with Edit on /character show, as in Rifle 3D Auto 3."
        )
    if manner is Manner.BACKSTAB and not isinstance(sheet, Thief):
        raise Refusal(f"Only a thief can backstab, and {sheet.name} is not one.")
    if manner is Manner.BACKSTAB and weapon.missile:
        raise Refusal(f"A backstab is made in melee, and {weapon.name} is a missile.")
    if manner is Manner.THROWN and isinstance(sheet, Traveller):
        raise Refusal(f"For a Traveller, name the skill, as in {weapon.name.lower()} athletics.")


def ammunition_of(weapon: str) -> Staple | None:
    """What a weapon with this name shoots, if it is a bow or a crossbow."""
    found = re.search(r"(cross ?|long ?|short ?|\b)bow\b", weapon.lower())
    return found and (Staple.BOLTS if found[1].startswith("cross") else Staple.ARROWS)


def weapon_of(sheet: Character, name: str = "", manner: Manner = Manner.PLAIN) -> Weapon:
    """The weapon with a name, or else the sheet's first that fits. A sheet with none can attack."""
    fallback = _UNARMED if isinstance(sheet, Traveller) else _ANY_WEAPON
    for weapon in (*sheet.weapons, fallback):
        is_unfit = manner is Manner.BACKSTAB and weapon.missile
        if key(weapon.name) == key(name) if name else not is_unfit:
            _require_manner(sheet, weapon, manner)
            return weapon
    raise Refusal(no_such_weapon(sheet, name))


def no_such_weapon(sheet: Character, name: str) -> str:
    """Says that a sheet lacks a weapon, and how to add it."""
    own = ", ".join(x.name for x in sheet.weapons)
    example = "Autopistol 3D-3" if isinstance(sheet, Traveller) else "sword 1d8"
    return (
        f"{sheet.name} has no weapon called “{name}”{f', only {own}' if own else ''}. "
        f"Add it with Edit on /character show, as in {example}."
    )


def attack_request(
    request: CheckRequest,
    weapon: Weapon,
    sheet: Traveller,
    rules: TravellerRules,
    manner: Manner = Manner.PLAIN,
) -> tuple[CheckRequest, Blow]:
    """The check and the damage of an attack. A skill in `request` takes the weapon's place."""
    skill = sheet.skill_name(request.skill) if request.skill else weapon.skill
    if skill is None:
        name = weapon.name.lower()
        raise Refusal(
            f"Which skill does {weapon.name} use? Type it, as in {name} gun combat, or put it in "
            f"brackets after the dice with Edit on /character show."
        )
    request = replace(request, skill=str(skill), modifier=request.modifier + weapon.bonus)
    is_melee = core_name(skill).skill == _MELEE
    scores = [x for x in map(sheet.score, ("STR", "DEX")) if x]
    if is_melee and scores and (request.characteristic or rules.unsaid_characteristic) == USUAL:
        better = max(scores, key=lambda x: characteristic_modifier(x.current))
        request = replace(request, characteristic=better.name)
    described = f"{weapon.name} {weapon.skill}".lower().replace("flame", "fire")
    kinds = tuple(x for x in BlowKind if re.search(rf"\b{x.value}(?!arm)", described))
    blow = Blow(
        weapon.damage, weapon.ap, 0 if is_melee else None, kinds, weapon.stun, weapon=weapon.name
    )
    if manner is Manner.BURST:
        blow = replace(blow, burst=weapon.auto, shots=weapon.auto)
    elif manner is Manner.FULL_AUTO:
        blow = replace(blow, shots=_SHOTS_ON_FULL_AUTO)
    return request, with_strength(blow, sheet)


def with_strength(blow: Blow, sheet: Traveller) -> Blow:
    """A Melee weapon's damage with the sheet's STR as it is now. Any other is unchanged."""
    score = sheet.score("STR")
    if blow.strength is None or score is None:
        return blow
    return replace(blow, strength=characteristic_modifier(score.current))
