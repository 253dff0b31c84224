"""What /table keeps for its buttons."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TableRoll:
    """What Roll again needs. It is stored in the log."""

    name: str
    modifier: int = 0
    label: str = ""


@dataclass(frozen=True)
class PastedTable:
    """The boxes of /table add's form. A refused one is kept, so that Try again can show it."""

    user_id: int
    name: str
    text: str = ""
    column: str = ""
    problem: str = ""
    """Why it was refused."""

    def without_user(self, user_id: int) -> "PastedTable | None":
        return None if user_id == self.user_id else self

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        mine = {"refused_table": self.name, "text": self.text, "column": self.column}
        return [mine | {"problem": self.problem}] if user_id == self.user_id else []

    def handed_over(self, old_gm_id: int, new_gm_id: int) -> "PastedTable":
        """A table stays with whoever pasted it."""
        return self
