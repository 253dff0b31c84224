"""Characters as they are stored, and typed sheets that are waiting to be corrected."""

from dataclasses import dataclass
from typing import Any

from rules.characters.sheets import Adventurer, Character, Monster, Thief, Traveller

SHEET_KINDS: dict[str, type[Character]] = {
    "traveller": Traveller,
    "thief": Thief,
    "adventurer": Adventurer,
    "monster": Monster,
}


@dataclass(frozen=True)
class StoredSheet:
    """A character's fields, and the key in `SHEET_KINDS` of the class that they belong to."""

    kind: str
    fields: Any

    @classmethod
    def of(cls, character: Character) -> "StoredSheet":
        kind = next(name for name, each in SHEET_KINDS.items() if type(character) is each)
        return cls(kind, character)


@dataclass(frozen=True)
class RefusedSheet:
    """A typed sheet that was refused, kept so that Try again can put it back in a form."""

    user_id: int
    text: str
    npc: bool = False
    character_id: int | None = None
    """The character that was being edited, if it was not a new one."""
    problem: str = ""
    """Why it was refused."""

    def without_user(self, user_id: int) -> "RefusedSheet | None":
        return None if user_id == self.user_id else self

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        return (
            [{"refused_sheet": self.text, "problem": self.problem}]
            if user_id == self.user_id
            else []
        )

    def handed_over(self, old_gm_id: int, new_gm_id: int) -> "RefusedSheet":
        """A sheet stays with whoever typed it."""
        return self
