"""The form of a button's id. Old messages keep their ids, so a value never changes."""

import re
from enum import Enum

# Discord's limit on an id, in UTF-16 units.
_LONGEST_ID = 100
TEXT_MARK = "|"


class ButtonId(Enum):
    """The base of an enum that names buttons and forms. Each value is the start of an id."""

    def id(self, *numbers: int) -> str:
        """The `custom_id` for this action on these rows. Nothing secret may go into one."""
        return ":".join([self.value, *map(str, numbers)])

    def id_with_text(self, text: str) -> str | None:
        """An id that carries the presser's own text, if it fits. It is for a private card only."""
        custom_id = f"{self.value}{TEXT_MARK}{text}"
        return custom_id if len(custom_id.encode("utf-16-le")) <= 2 * _LONGEST_ID else None


def split_id(custom_id: str) -> tuple[str, tuple[int, ...]] | None:
    """The name and the numbers in a `custom_id`, or None if it is not of that form."""
    name, *numbers = custom_id.split(":")
    if not all(re.fullmatch("[0-9]{1,19}", n) for n in numbers):
        return None
    return name, tuple(map(int, numbers))


def opens_gm_view(custom_id: str) -> bool:
    """Whether this is the id of a GM view button, whose name ends in `.gm` or is `gm.view`."""
    name = custom_id.partition(":")[0]
    return name.endswith(".gm") or name == "gm.view"


class Cure(ButtonId):
    """A button on a refusal."""

    ROLL = "roll.mended"
    TAKE_SEAT = "gm.take"
