"""Traveller's checks, wherever in a document they are."""

from typing import Any

from migrations.format_4 import fights

_DAMAGE = ("dice", "sides", "bonus", "destructive")


def upgraded(data: Any, channel_id: int) -> Any:
    """The data with every check in it upgraded."""
    if isinstance(data, list):
        return [upgraded(each, channel_id) for each in data]
    if not isinstance(data, dict):
        return data
    found = {name: upgraded(each, channel_id) for name, each in data.items()}
    if blow := found.get("blow"):
        blow["damage"] = {name: blow.pop(name) for name in _DAMAGE}
    if subject := found.pop("doing", None):
        if subject.get("npc") and not subject.get("character_id"):
            subject["foe_id"] = fights.foe_id(channel_id, subject["player"]["name"])
        found["subject"] = subject
        # Nothing says whether a characteristic was chosen, and Amend has always kept it.
        found["names_characteristic"] = not found.pop("usual_characteristic", "")
    return found
