"""Where faces come from: a source of dice, or a player's own hand."""

import re
from collections.abc import Callable

from rules.errors import Refusal
from rules.text import plain_signs

Dice = Callable[[int], int]
"""Given a number of sides, the face that one such die shows."""

Thrown = tuple[tuple[int, int], ...]
"""Dice that fell, each as (sides, face)."""


def read_faces(text: str, sides: int) -> tuple[int, ...]:
    """The faces in `6 4 1`, `6,4,1` or `6+4+1`. On a d100, `00` is 100."""
    words = re.findall(r"[^\s,;+\[\]()]+", plain_signs(text))
    if not words:
        raise Refusal("No dice were entered. Type each face, as in 6 4.")
    return tuple(_face(word, sides) for word in words)


def _face(word: str, sides: int) -> int:
    if sides == 100 and word == "00":
        return 100
    if re.fullmatch(r"[0-9]{1,3}", word) and 1 <= int(word) <= sides:
        return int(word)
    raise Refusal(
        f"A d{sides} cannot show “{word}”. Type each die by itself, as a number from 1 to {sides}."
    )
