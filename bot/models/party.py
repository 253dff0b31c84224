"""A character's place in a channel's party."""

from dataclasses import dataclass
from enum import Enum, auto

from rules.characters.sheets import Character


class Absence(Enum):
    """Why a member is left out of a roll for the party."""

    OUT_OF_REACH = auto()
    NO_TRAVELLER = auto()
    UNCONSCIOUS = auto()
    DEAD = auto()


@dataclass(frozen=True)
class Member:
    """A character in a party. `gm_ids` are the GMs under whom its owner has played it here."""

    character_id: int
    user_id: int
    sheet: Character
    gm_ids: frozenset[int]
