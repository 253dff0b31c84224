"""Spells, potions and anything else that lasts some turns."""

from dataclasses import dataclass

from rules.player import Player


@dataclass(frozen=True)
class SeenTimer:
    """What a player may know of a timer. `left` is None if that is secret."""

    id: int
    label: str
    left: int | None


@dataclass(frozen=True)
class Timer:
    """A spell or potion. How long it lasts is secret if it has a `gm_id`."""

    id: int
    label: str
    player: Player
    left: int
    gm_id: int | None = None

    def seen(self) -> SeenTimer:
        return SeenTimer(self.id, self.label, self.left if self.gm_id is None else None)
