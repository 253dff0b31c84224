"""The damage that a Traveller's attack carries, before and after armour."""

from dataclasses import dataclass
from enum import Enum

from rules.characters.combat import Damage

DESTRUCTIVE = 10
ALWAYS_WOUNDS_FROM = 6


class BlowKind(Enum):
    """A kind of attack that armour can be made against. The values are stored."""

    LASER = "laser"
    PLASMA = "plasma"
    FIRE = "fire"
    ENERGY = "energy"


@dataclass(frozen=True)
class Blow:
    """What a hit does: the weapon's dice and bonus, and STR's modifier if it is a Melee one."""

    damage: Damage
    ap: int = 0
    strength: int | None = None
    kinds: tuple[BlowKind, ...] = ()
    stun: bool = False
    burst: int = 0
    """The Auto score, if this is a burst."""
    weapon: str = ""
    shots: int = 1

    def before_armour(self, faces: tuple[int, ...], effect: int) -> int:
        if self.damage.is_harmless:
            return 0
        scale = DESTRUCTIVE if self.damage.destructive else 1
        added = self.damage.bonus + (self.strength or 0) + self.burst
        return max((sum(faces) + effect) * scale + added, 0)

    def after_armour(self, faces: tuple[int, ...], effect: int, protection: int) -> int:
        stopped = max(protection - self.ap, 0)
        least = int(effect >= ALWAYS_WOUNDS_FROM and not self.damage.is_harmless)
        return max(self.before_armour(faces, effect) - stopped, least)
