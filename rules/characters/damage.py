"""Damage to a Traveller's physical characteristics or to hit points, and healing it."""

from collections.abc import Iterable
from dataclasses import replace
from enum import Enum

from rules.characters.sheets import Character, Score, Traveller
from rules.errors import Refusal

PHYSICAL = ("STR", "DEX", "END")


class Condition(Enum):
    """What damage has done to a character who can no longer act."""

    UNCONSCIOUS = "unconscious"
    DEAD = "dead"
    DOWN = "down"
    """With no Hits left."""


def condition(character: Character) -> Condition | None:
    """Unconscious with two physical characteristics at 0, and dead with three or no hit points."""
    if character.hit_points:
        fallen = Condition.DOWN if isinstance(character, Traveller) else Condition.DEAD
        return None if character.hit_points.current else fallen
    at_zero = sum(score.current == 0 for score in _physical(character))
    return {2: Condition.UNCONSCIOUS, 3: Condition.DEAD}.get(at_zero)


def can_be_hurt(character: Character) -> bool:
    """Whether the sheet has hit points, Hits or all three physical characteristics."""
    return bool(character.hit_points) or len(_physical(character)) == len(PHYSICAL)


def is_hurt(character: Character) -> bool:
    """Whether there is damage to heal."""
    points = [character.hit_points] if character.hit_points else _physical(character)
    return any(each.current < each.full for each in points)


def hurt(character: Character, points: int, named: str = "") -> Character:
    """Take damage off hit points, or else off END, the one `named` or the higher, and the last."""
    if (state := condition(character)) in (Condition.DEAD, Condition.DOWN):
        raise Refusal(
            f"{character.name} is {state.value} already. If that is wrong, use /character heal."
        )
    if own := character.hit_points:
        return replace(character, hit_points=replace(own, current=max(own.current - points, 0)))
    traveller = _traveller(character)
    strength, dexterity, endurance = _scores(traveller, PHYSICAL)
    rest = sorted((strength, dexterity), key=lambda score: (score.name != named, -score.current))
    for score in (endurance, *rest):
        taken = min(points, score.current)
        traveller = traveller.with_score(replace(score, current=score.current - taken))
        points -= taken
    return traveller


def heal(character: Character, points: int, named: str = "") -> Character:
    """Restore hit points, the characteristic `named`, or STR, DEX and END in turn, up to full."""
    if own := character.hit_points:
        if not is_hurt(character):
            raise Refusal(f"{character.name} has no damage to heal.")
        healed = replace(own, current=min(own.current + points, own.full))
        return replace(character, hit_points=healed)
    traveller = _traveller(character)
    names = [named] if named else [name for name in PHYSICAL if traveller.score(name)]
    damaged = [score for score in _scores(traveller, names) if score.current < score.full]
    if not damaged:
        raise Refusal(
            f"{traveller.name} has no {f'{named} damage' if named else 'damage'} to heal."
        )
    for score in damaged:
        restored = min(points, score.full - score.current)
        traveller = traveller.with_score(replace(score, current=score.current + restored))
        points -= restored
    return traveller


def _physical(character: Character) -> list[Score]:
    scores = character.scores if isinstance(character, Traveller) else ()
    return [score for score in scores if score.name in PHYSICAL]


def _traveller(character: Character) -> Traveller:
    if not isinstance(character, Traveller):
        raise Refusal(
            f"{character.name}'s sheet has no hit points. "
            "Its owner can add them, as in HP 7, with Edit on /character show."
        )
    return character


def _scores(traveller: Traveller, names: Iterable[str]) -> list[Score]:
    scores = {name: traveller.score(name) for name in names}
    if missing := [name for name, score in scores.items() if score is None]:
        raise Refusal(
            f"{traveller.name}'s sheet has no {' or '.join(missing)}. "
            "Its owner can add that with /character set."
        )
    return [score for score in scores.values() if score]
