"""A character's place in a channel's party."""

from dataclasses import dataclass

from rules.characters.sheets import Character


@dataclass(frozen=True)
class Member:
    """A character in a party. `gm_ids` are the GMs under whom its owner has played it here."""

    character_id: int
    user_id: int
    sheet: Character
    gm_ids: frozenset[int]
