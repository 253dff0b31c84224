"""Torches, lanterns and magic light."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

from rules.characters.supplies import Staple
from rules.player import Player


class LightKind(Enum):
    """A source of light."""

    TORCH = "torch"
    LANTERN = "lantern"
    MAGIC = "magic"

    @property
    def turns(self) -> int:
        """How long a fresh one burns; 0 for magic, which has no usual length."""
        return {LightKind.TORCH: 6, LightKind.LANTERN: 24}.get(self, 0)

    @property
    def burns(self) -> bool:
        """Whether it is a flame, which is doused in camp and can be replaced."""
        return self is not LightKind.MAGIC


@dataclass(frozen=True)
class Light:
    """A light. `player` has the holder's name, and the id of the user who lit it."""

    id: int
    kind: LightKind
    player: Player
    full: int
    left: int
    lit: bool = True
    endless: bool = False
    character_id: int | None = None
    """The holder, whose pack fuels it, if they have a sheet."""

    @property
    def holder(self) -> int | str:
        """What tells its holder from others: their id or, with no sheet, their name."""
        return self.character_id or self.player.name

    @property
    def on_last_turn(self) -> bool:
        return self.lit and self.left == 1


FUELS = {LightKind.TORCH: Staple.TORCHES, LightKind.LANTERN: Staple.OIL}


def light_in_store(lights: Sequence[Light], spare: Mapping[LightKind, int]) -> int | None:
    """The turns until it is dark, if doused and `spare` lights follow in turn; None for never."""
    if any(x.endless for x in lights):
        return None
    burning = max((x.left for x in lights if x.lit), default=0)
    unlit = sum(x.left for x in lights if not x.lit)
    return burning + unlit + sum(kind.turns * count for kind, count in spare.items())
