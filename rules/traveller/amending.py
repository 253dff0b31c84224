"""Amending a check: new terms, the same dice."""

from dataclasses import dataclass, replace

from rules.dice import Dice, Thrown
from rules.traveller.checks import (
    CHARACTERISTIC,
    OTHER,
    SKILL,
    Change,
    Check,
    Edge,
    Modifier,
    Result,
    Term,
)

EDGE_VALUES = {Edge.BANE: -1, Edge.PLAIN: 0, Edge.BOON: 1}
_SOURCES = {Term.SKILL: SKILL, Term.CHARACTERISTIC: CHARACTERISTIC, Term.MODIFIER: OTHER}


@dataclass(frozen=True)
class Amended:
    """An amended result, and the dice that had to be rolled for it."""

    result: Result
    thrown: Thrown


def total(modifiers: tuple[Modifier, ...]) -> int:
    """The sum of some modifiers."""
    return sum(modifier.value for modifier in modifiers)


def with_edge(check: Check, edge: Edge) -> Check:
    """The check with a boon, a bane or neither. Its counts stay if they already come to that."""
    if edge is check.edge:
        return check
    return replace(check, boons=int(edge is Edge.BOON), banes=int(edge is Edge.BANE))


def changes(old: Check, new: Check, renamed_skill: bool = False) -> tuple[Change, ...]:
    """The terms that differ. Another skill or characteristic counts even if it adds the same."""
    found = []
    for term, sources in _SOURCES.items():
        before, after = old.modifiers_from(sources), new.modifiers_from(sources)
        if before != after or (renamed_skill and term is Term.SKILL):
            found.append(Change(term, total(before), total(after)))
    if old.edge is not new.edge:
        found.append(Change(Term.EDGE, EDGE_VALUES[old.edge], EDGE_VALUES[new.edge]))
    if old.target != new.target:
        found.append(Change(Term.TARGET, old.target, new.target))
    return tuple(found)


def needs_dice(result: Result, new: Check) -> bool:
    """Whether amending `result` to this check would roll a die."""
    if result.automatic:
        return not new.is_routine
    return len(_faces(result)) < new.edge.dice


def amend(
    result: Result, old: Check, new: Check, dice: Dice, renamed_skill: bool = False
) -> Amended:
    """`result`, which was rolled for `old`, worked out for `new`.

    Whatever a chain or a retry added to `old` is added to `new`. A new boon or bane rolls a third
    die. Taking one away sets the last die aside, and it returns with a boon or bane.
    """
    missing = new.edge.dice - len(_faces(result)) if needs_dice(result, new) else 0
    rolled = tuple(dice(6) for _ in range(missing))
    faces = _faces(result) + rolled
    amended = replace(
        result,
        check=new.plus(*result.check.modifiers[len(old.modifiers) :]),
        faces=faces[: new.edge.dice],
        set_aside=faces[-1] if len(faces) > new.edge.dice else None,
        changes=result.changes + changes(old, new, renamed_skill),
    )
    return Amended(amended, tuple((6, face) for face in rolled))


def _faces(result: Result) -> tuple[int, ...]:
    return result.faces if result.set_aside is None else (*result.faces, result.set_aside)
