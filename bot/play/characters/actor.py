"""Whoever a roll is made for."""

from dataclasses import dataclass

from rules.characters import damage
from rules.characters.damage import Condition
from rules.characters.sheets import Character, Traveller
from rules.player import Player


@dataclass(frozen=True)
class Actor:
    """Whoever a roll is made for. `player` has the owner's id and the character's name."""

    player: Player
    sheet: Character | None = None
    character_id: int | None = None
    by_gm: bool = False
    """Whether the GM is acting for a player."""
    foe_id: int | None = None
    """Which combatant it is, if it is a foe in a fight."""

    @property
    def id(self) -> int | None:
        """What tells it from every other character and foe; None if it has no sheet."""
        return self.character_id or self.foe_id

    @property
    def condition(self) -> Condition | None:
        """What damage has done to them. Of a foe, the table knows only that it is down."""
        fallen = damage.condition(self.sheet) if self.sheet else None
        return Condition.DOWN if fallen and self.foe_id else fallen

    @property
    def traveller(self) -> Traveller | None:
        return self.sheet if isinstance(self.sheet, Traveller) else None
