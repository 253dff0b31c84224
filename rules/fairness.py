"""Whether dice fell as fair dice would: Pearson's chi-squared test."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

COMMON_DICE = (4, 6, 8, 10, 12, 20, 100)
# Below five expected in each count, the test's approximation does not hold.
_LEAST_EXPECTED = 5


@dataclass(frozen=True)
class Tally:
    """How often each face of one size of die came up. A d100 is counted by tens."""

    sides: int
    counts: tuple[int, ...]
    mean: float

    @property
    def dice(self) -> int:
        return sum(self.counts)

    @property
    def needed(self) -> int:
        """How many dice it takes to judge."""
        return _LEAST_EXPECTED * len(self.counts)

    @property
    def p_value(self) -> float | None:
        """How often fair dice fall at least this unevenly; None if there are too few to say."""
        if self.dice < self.needed:
            return None
        expected = self.dice / len(self.counts)
        statistic = sum((count - expected) ** 2 / expected for count in self.counts)
        return chi_squared_tail(statistic, len(self.counts) - 1)


def tally(thrown: Iterable[tuple[int, int]]) -> list[Tally]:
    """A tally for each common size of die, the most rolled first."""
    faces: defaultdict[int, list[int]] = defaultdict(list)
    for sides, face in thrown:
        if sides in COMMON_DICE:
            faces[sides].append(face)
    tallies = []
    for sides, fell in faces.items():
        width = 10 if sides == 100 else 1
        counts = Counter((face - 1) // width for face in fell)
        ordered = tuple(counts[group] for group in range(sides // width))
        tallies.append(Tally(sides, ordered, sum(fell) / len(fell)))
    return sorted(tallies, key=lambda each: -each.dice)


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The upper tail for an odd number of degrees of freedom, which every common die has."""
    half = statistic / 2
    terms = (half ** (k + 0.5) / math.gamma(k + 1.5) for k in range(freedom // 2))
    return math.erfc(math.sqrt(half)) + math.exp(-half) * sum(terms)
