"""Names one roll among all that a channel has rolled, in numbers that fit a button's id."""

from dataclasses import dataclass
from enum import IntEnum


class RolledIn(IntEnum):
    """Where a roll was rolled. The values are in buttons' ids."""

    ALONE = 0
    CHAIN = 1
    CALL = 2
    CONTEST = 3
    GROUP = 4


@dataclass(frozen=True)
class RollAddress:
    """Which roll an Amend button is for."""

    setting: RolledIn
    row: int
    """The scene's id or, for a lone roll, the interaction that logged it."""
    place: int = 0
    """The index of a link, an answer or a group's roll; in a contest, 0 is the challenger."""
    stamp: int = 0
    """The link's interaction or the contest's round, so that no later roll is taken for it."""

    @classmethod
    def of(cls, setting: int, row: int, place: int, stamp: int) -> "RollAddress":
        """The address in a button's `numbers`."""
        return cls(RolledIn(setting), row, place, stamp)

    @property
    def numbers(self) -> tuple[int, int, int, int]:
        return int(self.setting), self.row, self.place, self.stamp
