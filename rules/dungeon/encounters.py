"""Wandering monsters."""

from dataclasses import dataclass
from fractions import Fraction

from rules.dice import Dice

_SURPRISED_UP_TO = 2
_REACTIONS = {2: "attacks", 5: "hostile", 8: "uncertain", 11: "indifferent", 12: "friendly"}


def reaction_to(total: int) -> str:
    """How monsters react on 2d6, which a modifier may take past either end of the table."""
    return next(word for top, word in _REACTIONS.items() if min(total, 12) <= top)


@dataclass(frozen=True)
class Encounter:
    """How monsters are met: how far away, who is surprised, and how they react."""

    feet: int
    party_surprised: bool
    monsters_surprised: bool
    reaction_roll: int

    @property
    def reaction(self) -> str:
        return reaction_to(self.reaction_roll)


@dataclass(frozen=True)
class Met:
    """An encounter as its log entry keeps it, with the wandering table's row as it was rolled."""

    encounter: Encounter
    row: str


def roll_encounter(dice: Dice, party_has_light: bool) -> Encounter:
    """Roll distance, surprise and reaction. Monsters see a light coming, and are not surprised."""
    return Encounter(
        feet=(dice(6) + dice(6)) * 10,
        party_surprised=dice(6) <= _SURPRISED_UP_TO,
        monsters_surprised=dice(6) <= _SURPRISED_UP_TO and not party_has_light,
        reaction_roll=dice(6) + dice(6),
    )


@dataclass(frozen=True)
class WanderingCheck:
    """The d6 rolled for monsters after a turn, and the encounter if it brought one."""

    turn: int
    face: int
    encounter: Encounter | None


@dataclass(frozen=True)
class Wandering:
    """A d6 after every so many turns; at or under `chance` is an encounter."""

    every: int = 2
    chance: int = 1

    def check(self, turn: int, dice: Dice, party_has_light: bool = False) -> WanderingCheck | None:
        """The check that follows this turn, if one does."""
        if not self.chance or turn % self.every:
            return None
        face = dice(6)
        encounter = roll_encounter(dice, party_has_light) if face <= self.chance else None
        return WanderingCheck(turn, face, encounter)

    def chance_within(self, turns: int, now: int) -> Fraction:
        """The chance of at least one encounter in the `turns` that follow turn `now`."""
        checks = (now + turns) // self.every - now // self.every
        return 1 - Fraction(6 - self.chance, 6) ** checks
