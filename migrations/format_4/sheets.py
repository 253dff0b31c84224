"""Characters' sheets, and the copies of them that a fight's foes hold."""

import re
from typing import Any

from migrations.rewriting import document, value_of


def sheet(stored: str) -> str:
    """A sheet's document. Format 1 did not say which kind of sheet it held."""
    data = value_of(stored)
    if "fields" not in data:
        data = {"kind": "thief" if "level" in data else "traveller", "fields": data}
    if data["kind"] != "traveller":
        for weapon in data["fields"].get("weapons", ()):
            _enchant(weapon)
    return document(4, data)


def _enchant(weapon: Any) -> None:
    """The +1 in a name counted for nothing. An addition to the dice already stands for it."""
    if plus := re.search(r"(?:\+|(?<= )-)[1-9]\b", weapon["name"]):
        weapon["bonus"] = int(plus[0])
        weapon["damage"]["bonus"] = weapon["damage"].get("bonus") or int(plus[0])
