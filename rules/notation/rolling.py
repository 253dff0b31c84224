"""Rolling an expression."""

from dataclasses import dataclass
from itertools import repeat

from rules.dice import Dice, Thrown
from rules.errors import Refusal
from rules.notation.expression import (
    D66,
    MAX_DICE,
    OPERATIONS,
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
    throws = tuple(map(hand.throw, [expression.term] * expression.repeats))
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
        if isinstance(term, Pool):
            return self._pool(term)
        if isinstance(term, int):
            self._pieces.append(str(term))
            return term
        if isinstance(term, Operation):
            left = self._value(term.left)
            self._pieces.append(f" {term.sign} ")
            return OPERATIONS[term.sign](left, self._value(term.right))
        if isinstance(term, Negative):
            self._pieces.append("-")
            return -self._value(term.inner)
        self._pieces.append("(")
        value = self._value(term.inner)
        self._pieces.append(")")
        return value

    def _pool(self, pool: Pool) -> int:
        if pool.exploding or pool.sides == D66:
            dice = [self._compound_die(pool) for _ in range(pool.count)]
            values = list(map(sum, dice))
        else:
            values = self._faces(pool.count, pool.sides)
            dice = list(zip(values))
        dropped = []
        if pool.keep < pool.count:
            ranked = sorted(range(pool.count), key=values.__getitem__, reverse=not pool.lowest)
            dropped = ranked[pool.keep :]
        self._pieces.append(Fall(tuple(dice), frozenset(dropped)))
        return sum(values) - sum(map(values.__getitem__, dropped))

    def _compound_die(self, pool: Pool) -> tuple[int, ...]:
        if pool.sides == D66:
            tens, units = self._faces(2, 6)
            return (tens * 10 + units,)
        faces = self._faces(1, pool.sides)
        while faces[-1] == pool.sides:
            faces += self._faces(1, pool.sides)
        return tuple(faces)

    def _faces(self, count: int, sides: int) -> list[int]:
        if len(self.thrown) + count > MAX_DICE:
            raise Refusal(f"The explosions ran past {MAX_DICE:,} dice. Roll fewer.")
        faces = list(map(self._dice, repeat(sides, count)))
        self.thrown += zip(repeat(sides), faces)
        return faces
