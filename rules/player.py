"""Who did something."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Player:
    """A user, under the name that they play by."""

    user_id: int
    name: str
