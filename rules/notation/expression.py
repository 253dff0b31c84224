"""A dice expression as it was understood. Printing one and reading it back gives the same."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field

from rules.visibility import Visibility

MAX_LENGTH = 200
MAX_DICE = 1000
MAX_SIDES = 10_000
MAX_REPEATS = 20
MAX_DEPTH = 10

D66 = 66
# The dice that are several d6 read as digits, and how many digits each has.
DIGIT_DICE = {D66: 2, 666: 3, 6666: 4}
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "/": operator.floordiv,
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


@dataclass(frozen=True, slots=True)
class Reroll:
    """The faces, from `first` to `last`, that are rolled again: once, or until they differ."""

    first: int
    last: int
    once: bool

    def __contains__(self, face: int) -> bool:
        return self.first <= face <= self.last

    def __str__(self) -> str:
        word = "ro" if self.once else "rr"
        if self.first == self.last:
            return f"{word}{self.first}"
        return f"{word}<={self.last}" if self.first == 1 else f"{word}>={self.first}"


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice of one size, of which the `keep` highest or lowest count.

    Each die is rerolled, then explodes, and is then held between `minimum` and `maximum`.
    """

    count: int
    sides: int
    keep: int
    lowest: bool = False
    exploding: bool = False
    reroll: Reroll | None = None
    minimum: int | None = None
    maximum: int | None = None
    edge: str = field(default="", compare=False)
    """The word that added a die, such as "boon". It is for the card, and changes no result."""

    def clamped(self, value: int) -> int:
        """What a die that came to `value` counts as."""
        return min(max(value, self.minimum or value), self.maximum or MAX_SIDES * MAX_DICE)

    def __str__(self) -> str:
        parts = (
            "" if self.count == 1 and self.sides in DIGIT_DICE else self.count,
            f"d{self.sides}",
            self.reroll or "",
            "!" if self.exploding else "",
            f"min{self.minimum}" if self.minimum else "",
            f"max{self.maximum}" if self.maximum else "",
            f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep < self.count else "",
        )
        return "".join(map(str, parts))


@dataclass(frozen=True, slots=True)
class Negative:
    """A term with a minus sign before it."""

    inner: "Term"

    def __str__(self) -> str:
        return f"-{self.inner}"


@dataclass(frozen=True, slots=True)
class Brackets:
    """A term in brackets."""

    inner: "Term"

    def __str__(self) -> str:
        return f"({self.inner})"


@dataclass(frozen=True, slots=True)
class Operation:
    """Two terms and the sign between them, which is a key of `OPERATIONS`."""

    left: "Term"
    sign: str
    right: "Term"

    def __str__(self) -> str:
        return f"{self.left}{self.sign}{self.right}"


Term = int | Pool | Negative | Brackets | Operation


@dataclass(frozen=True, slots=True)
class Target:
    """What a total must be to succeed. `sign` is a key of `COMPARISONS`."""

    sign: str
    number: int

    def met_by(self, total: int) -> bool:
        return COMPARISONS[self.sign](total, self.number)


@dataclass(frozen=True, slots=True)
class Expression:
    """A whole roll. `others` are the rolls after commas, which share its label and visibility."""

    term: Term
    repeats: int = 1
    target: Target | None = None
    label: str = ""
    visibility: Visibility | None = None
    others: tuple["Expression", ...] = ()
    meanings: tuple[str, ...] = field(default=(), compare=False)
    """Each way to take the notation as it was typed, if other bots have another."""

    @property
    def rolls(self) -> list["Expression"]:
        """An expression for each total that this one gives, in order."""
        return [each for each in (self, *self.others) for _ in range(each.repeats)]

    @property
    def is_bare(self) -> bool:
        """Whether it gives one total and asks for nothing else, as a duration must."""
        return self == Expression(self.term)

    @property
    def notation(self) -> str:
        """The expression without its label and visibility."""
        repeats = f"{self.repeats}#" if self.repeats > 1 else ""
        target = f" {self.target.sign} {self.target.number}" if self.target else ""
        return ", ".join([f"{repeats}{self.term}{target}", *(x.notation for x in self.others)])

    def __str__(self) -> str:
        visibility = f" {self.visibility.value}" if self.visibility else ""
        label = f" # {self.label}" if self.label else ""
        return f"{self.notation}{visibility}{label}"


def pools(term: Term) -> list[Pool]:
    """The term's dice, from left to right."""
    if isinstance(term, Pool):
        return [term]
    if isinstance(term, Operation):
        return pools(term.left) + pools(term.right)
    return [] if isinstance(term, int) else pools(term.inner)


def bounds(term: Term) -> tuple[int, int]:
    """The least and the most that the term can come to."""
    match term:
        case int():
            return term, term
        case Pool():
            return _pool_bounds(term)
        case Brackets():
            return bounds(term.inner)
        case Negative():
            least, most = bounds(term.inner)
            return -most, -least
        case Operation():
            rights = bounds(term.right)
            ends = [OPERATIONS[term.sign](x, y) for x in bounds(term.left) for y in rights]
            return min(ends), max(ends)


def _pool_bounds(pool: Pool) -> tuple[int, int]:
    least, most = int("1" * DIGIT_DICE.get(pool.sides, 1)), pool.sides
    if pool.reroll and not pool.reroll.once:
        least = pool.reroll.last + 1 if least in pool.reroll else least
        most = pool.reroll.first - 1 if most in pool.reroll else most
    if pool.exploding and not pool.maximum:
        return pool.keep * pool.clamped(least), pool.sides * MAX_DICE
    return pool.keep * pool.clamped(least), pool.keep * pool.clamped(most)
