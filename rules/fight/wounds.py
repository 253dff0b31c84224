"""Hits and heals, and the points that a body has lost after each. They are replayed in order."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum

from rules.characters import damage
from rules.characters.combat import ASCENDING_BASE, MAX_POINTS, HitPoints
from rules.characters.sheets import Character, Traveller
from rules.characters.skills import SkillName, core_name
from rules.errors import Refusal
from rules.fight.blows import BlowKind
from rules.fight.fights import Combatant, Game, Points, State
from rules.traveller.checks import characteristic_modifier

_DODGING = SkillName("Athletics", "dexterity")
_FIELDS = {"STR": "strength", "DEX": "dexterity", "END": "endurance"}


class HarmKind(Enum):
    """What is done to a body."""

    HIT = "hit"
    STUN = "stun"
    HEAL = "heal"


@dataclass(frozen=True)
class Harm:
    """A hit's damage after armour, or a heal's points, and any characteristic that it names."""

    points: int
    kind: HarmKind = HarmKind.HIT
    named: str = ""


def game_of(sheet: Character) -> Game:
    return Game.TRAVELLER if isinstance(sheet, Traveller) else Game.OLD_SCHOOL


def defence_of(sheet: Character) -> int | None:
    """A Traveller's protection, or anyone else's ascending AC, if the sheet gives it."""
    if isinstance(sheet, Traveller):
        return sheet.armour
    return None if sheet.armour_class is None else ASCENDING_BASE - sheet.armour_class


def further_protection(sheet: Character | None, kinds: Collection[BlowKind]) -> int:
    """The best of the armour that a Traveller has against just these kinds of attack."""
    own = sheet.protections if isinstance(sheet, Traveller) else ()
    names = {x.value for x in kinds}
    return max((x.points for x in own if x.against.removesuffix("s") in names), default=0)


def left(sheet: Character) -> Points:
    """The points that a sheet has now."""
    scores = sheet.scores if isinstance(sheet, Traveller) else ()
    physical = {_FIELDS[x.name]: x.current for x in scores if x.name in _FIELDS}
    return Points(**physical, hits=sheet.hit_points.current if sheet.hit_points else 0)


def with_left(sheet: Character, points: Points) -> Character:
    """The sheet with these points, as far as each of its scores has room for them."""
    if hits := sheet.hit_points:
        sheet = replace(sheet, hit_points=replace(hits, current=min(points.hits, hits.full)))
    if not isinstance(sheet, Traveller):
        return sheet
    scores = (
        replace(x, current=min(getattr(points, _FIELDS[x.name]), x.full))
        if x.name in _FIELDS
        else x
        for x in sheet.scores
    )
    return replace(sheet, scores=tuple(scores))


def unhurt(sheet: Character) -> Character:
    """The sheet with every score at its full."""
    return with_left(sheet, Points(MAX_POINTS, MAX_POINTS, MAX_POINTS, MAX_POINTS))


def as_it_stands(sheet: Character, combatant: Combatant) -> Character:
    """One copy of a foe, with its own hit points and wounds."""
    if rolled := combatant.hit_points:
        sheet = replace(sheet, hit_points=HitPoints(rolled, rolled))
    return with_lost(sheet, combatant.lost) if combatant.lost.total else sheet


def lost_by(sheet: Character) -> Points:
    """The points that a sheet is short of."""
    return left(unhurt(sheet)) - left(sheet)


def with_lost(sheet: Character, lost: Points) -> Character:
    """The sheet short of just these points."""
    return with_left(sheet, (left(unhurt(sheet)) - lost).floored())


def after(sheet: Character | None, lost: Points, harm: Harm) -> Points:
    """What a body that has `lost` some points has lost after a hit or a heal.

    Where there is nothing to take them from, it is a tally.
    """
    is_heal = harm.kind is HarmKind.HEAL
    if sheet is None or not damage.can_be_hurt(sheet):
        return (lost + Points(hits=-harm.points if is_heal else harm.points)).floored()
    sheet = with_lost(sheet, lost)
    if harm.kind is HarmKind.STUN:
        taken = min(harm.points, _stunnable(sheet))
        return lost + (Points(hits=taken) if sheet.hit_points else Points(endurance=taken))
    # The dead take no more, and the unhurt have nothing to heal.
    with suppress(Refusal):
        sheet = (damage.heal if is_heal else damage.hurt)(sheet, harm.points, harm.named)
    return lost_by(sheet)


def rounds_stunned(sheet: Character | None, lost: Points, harm: Harm) -> int:
    """A round for each point of a stun that is more than END has left."""
    if harm.kind is not HarmKind.STUN or sheet is None or not damage.can_be_hurt(sheet):
        return 0
    return max(harm.points - _stunnable(with_lost(sheet, lost)), 0)


def _stunnable(sheet: Character) -> int:
    """The END, or the Hits, that a stun can take. It leaves the point whose loss would kill."""
    points = left(sheet)
    own = points.hits if sheet.hit_points else points.endurance
    return max(own - (own == points.total), 0)


def dodge_of(sheet: Character | None) -> int:
    """What a dodge takes off an attack: DEX's modifier if above 0, and Athletics (dexterity)."""
    if not isinstance(sheet, Traveller):
        return 0
    score = sheet.score("DEX")
    athletics = [x.level for x in sheet.skills if core_name(x.name) == _DODGING]
    return max(characteristic_modifier(score.current) if score else 0, 0) + max(
        athletics, default=0
    )


def state_of(sheet: Character | None, lost: Points) -> State:
    """How someone stands, given their sheet as it is now and what the fight has recorded."""
    if sheet and damage.can_be_hurt(sheet):
        if damage.condition(sheet):
            return State.DOWN
        return State.HURT if damage.is_hurt(sheet) else State.UNHURT
    return State.HURT if lost.total else State.UNHURT
