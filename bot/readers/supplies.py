"""Reads counts of supplies, as a sheet lists them and as /supplies changes them."""

import re
from dataclasses import dataclass

from rules.characters.supplies import Pack, with_count, with_more
from rules.errors import Refusal
from rules.text import plain_signs

_AMOUNT = r"(?P<sign>[-+]?) ?(?P<count>[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})"
_NAME = r"(?P<name>[^\W\d_][^\d,;+=:]*?)"
# As in "6 torches", "-2 arrows" and "6x torch"; or "torches +6", "Rations (7)" and "arrows x20".
_FORMS = [
    re.compile(rf"{_AMOUNT}(?: ?[x×*])? {_NAME}", re.IGNORECASE),
    re.compile(rf"{_NAME}(?: ?[:=×*(]x?| x)? ?{_AMOUNT}\)?", re.IGNORECASE),
]
_BETWEEN = re.compile(r"[;\n]|,(?![0-9]{3}\b)|(?<![0-9]),| and ")


@dataclass(frozen=True)
class Change:
    """A count to set, or with `is_added` to add."""

    name: str
    count: int
    is_added: bool

    def applied_to(self, pack: Pack) -> Pack:
        return (with_more if self.is_added else with_count)(pack, self.name, self.count)


def read_change(typed: str) -> Change | None:
    """A name with one number before or after it."""
    text = " ".join(plain_signs(typed).split()).rstrip(".")
    for form in _FORMS:
        if found := form.fullmatch(text):
            count = int(found["sign"] + found["count"].replace(",", ""))
            return Change(found["name"], count, is_added=bool(found["sign"]))
    return None


def read_changes(typed: str) -> list[Change]:
    """A list of changes. It is refused whole if one cannot be read."""
    changes = []
    for part in filter(None, map(str.strip, _BETWEEN.split(plain_signs(typed)))):
        if not (change := read_change(part)):
            raise Refusal(
                f"I can't read “{part}”, so nothing was changed. Give each thing a whole number: "
                "arrows -2, torches +6 adds, and rations 7 sets."
            )
        changes.append(change)
    return changes
