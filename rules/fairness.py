"""Whether dice fell as fair dice would: Pearson's chi-squared test."""

import math
from collections.abc import Mapping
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
        """How many dice were counted."""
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


def tally(times: Mapping[tuple[int, int], int]) -> list[Tally]:
    """A tally for each common die, the most rolled first, from each (sides, face)'s count."""
    tallies = []
    for sides in dict.fromkeys(sides for sides, _ in times if sides in COMMON_DICE):
        fell = [times.get((sides, face), 0) for face in range(1, sides + 1)]
        width = 10 if sides == 100 else 1
        counts = tuple(sum(fell[start : start + width]) for start in range(0, sides, width))
        pips = sum(face * count for face, count in enumerate(fell, start=1))
        tallies.append(Tally(sides, counts, pips / sum(fell)))
    return sorted(tallies, key=lambda each: -each.dice)


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The chance of a statistic this large. `freedom` must be odd, as for every common die."""
    half = statistic / 2
    terms = (half ** (k + 0.5) / math.gamma(k + 1.5) for k in range(freedom // 2))
    return math.erfc(math.sqrt(half)) + math.exp(-half) * sum(terms)
