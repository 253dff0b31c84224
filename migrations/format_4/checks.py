"""Traveller's checks, wherever in a document they are."""

from typing import Any

_DAMAGE = ("dice", "sides", "bonus", "destructive")


def upgraded(data: Any) -> Any:
    """The data with `doing` renamed to `subject`, and each blow's dice under `damage`."""
    if isinstance(data, list):
        return [upgraded(each) for each in data]
    if not isinstance(data, dict):
        return data
    found = {"subject" if name == "doing" else name: upgraded(x) for name, x in data.items()}
    if blow := found.get("blow"):
        blow["damage"] = {name: blow.pop(name) for name in _DAMAGE}
    return found
