"""Who may see a roll."""

from collections.abc import Iterable
from enum import Enum


class Visibility(Enum):
    """Everyone, the roller and the GM, or the GM alone."""

    PUBLIC = "public"
    PRIVATE = "private"
    BLIND = "blind"


def most_secret(*visibilities: Visibility) -> Visibility:
    """Blind over private, and private over public."""
    return max(visibilities, key=list(Visibility).index)


def most_secret_asked(asked: Iterable[Visibility | None]) -> Visibility | None:
    """The most secret of those that are given, or None if none is."""
    given = [x for x in asked if x]
    return most_secret(*given) if given else None
