"""Rolling an expression."""

from dataclasses import dataclass

from rules.dice import Dice, Thrown
from rules.errors import Refusal
from rules.notation.expression import (
    D66,
    MAX_DICE,
    OPERATIONS,
    Brackets,
    Expression,
    Negative,
    Operation,
    Pool,
    Term,
)


@dataclass(frozen=True, slots=True)
class Fall:
    """How a pool fell: each die's faces (several if it exploded), and which dice were dropped."""

    dice: tuple[tuple[int, ...], ...]
    dropped: frozenset[int]


@dataclass(frozen=True, slots=True)
class Throw:
    """One repeat. `pieces` spells the expression out, with a `Fall` in place of each pool."""

    total: int
    pieces: tuple[str | Fall, ...]


@dataclass(frozen=True, slots=True)
class Rolled:
    expression: Expression
    throws: tuple[Throw, ...]
    thrown: Thrown


def roll(expression: Expression, dice: Dice) -> Rolled:
    hand = _Hand(dice)
    throws = tuple(hand.throw(expression.term) for _ in range(expression.repeats))
    return Rolled(expression, throws, tuple(hand.thrown))


class _Hand:
    """Walks a term, keeping count of the dice."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._pieces: list[str | Fall] = []
        self.thrown: list[tuple[int, int]] = []

    def throw(self, term: Term) -> Throw:
        self._pieces = []
        total = self._value(term)
        return Throw(total, tuple(self._pieces))

    def _value(self, term: Term) -> int:
        match term:
            case Pool():
                return self._pool(term)
            case int():
                self._pieces.append(str(term))
                return term
            case Operation():
                left = self._value(term.left)
                self._pieces.append(f" {term.sign} ")
                return OPERATIONS[term.sign](left, self._value(term.right))
            case Negative():
                self._pieces.append("-")
                return -self._value(term.inner)
            case Brackets():
                self._pieces.append("(")
                value = self._value(term.inner)
                self._pieces.append(")")
                return value

    def _pool(self, pool: Pool) -> int:
        dice = tuple(self._die(pool) for _ in range(pool.count))
        values = [sum(die) for die in dice]
        ranked = sorted(range(pool.count), key=values.__getitem__, reverse=not pool.lowest)
        self._pieces.append(Fall(dice, frozenset(ranked[pool.keep :])))
        return sum(values[index] for index in ranked[: pool.keep])

    def _die(self, pool: Pool) -> tuple[int, ...]:
        if pool.sides == D66:
            return (self._face(6) * 10 + self._face(6),)
        faces = [self._face(pool.sides)]
        while pool.exploding and faces[-1] == pool.sides:
            faces.append(self._face(pool.sides))
        return tuple(faces)

    def _face(self, sides: int) -> int:
        if len(self.thrown) >= MAX_DICE:
            raise Refusal(f"The explosions ran past {MAX_DICE:,} dice. Roll fewer.")
        face = self._dice(sides)
        self.thrown.append((sides, face))
        return face
