"""Wounds as points, so that a foe's can be kept apart from its sheet, and any can be given back."""

from collections.abc import Collection
from dataclasses import replace

from rules.characters import damage
from rules.characters.combat import ASCENDING_BASE, MAX_POINTS, HitPoints
from rules.characters.sheets import Character, Traveller
from rules.fight.blows import BlowKind
from rules.fight.fights import Combatant, Game, Points, State

_FIELDS = {"STR": "strength", "DEX": "dexterity", "END": "endurance"}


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
    return with_left(sheet, left(sheet) - combatant.lost) if combatant.lost.total else sheet


def taken(sheet: Character | None, points: int, named: str = "") -> Points:
    """What this much damage takes. Where there is nothing to take it from, it is a tally."""
    if sheet is None or not damage.can_be_hurt(sheet):
        return Points(hits=points)
    if damage.condition(sheet) in (damage.Condition.DEAD, damage.Condition.DOWN):
        return Points()
    return left(sheet) - left(damage.hurt(sheet, points, named))


def healed(sheet: Character | None, points: int, named: str = "") -> Points:
    """What this much healing gives back."""
    if sheet is None or not damage.can_be_hurt(sheet):
        return Points(hits=points)
    return left(damage.heal(sheet, points, named)) - left(sheet)


def state_of(sheet: Character | None, lost: Points) -> State:
    """How someone stands, given their sheet as it is now and what the fight has recorded."""
    if sheet and damage.can_be_hurt(sheet):
        if damage.condition(sheet):
            return State.DOWN
        return State.HURT if damage.is_hurt(sheet) else State.UNHURT
    return State.HURT if lost.total else State.UNHURT
