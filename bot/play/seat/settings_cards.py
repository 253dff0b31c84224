"""The card that lists a channel's settings."""

from collections.abc import Collection
from enum import Enum

from bot.cards.card import Card, Section
from bot.cards.markdown import escape
from rules.settings import DECLARED, Group, Settings


def written(value: object) -> str:
    """A setting's value as it is typed."""
    if isinstance(value, tuple):
        return ", ".join(skill.value for skill in value) or "none"
    return str(value.value if isinstance(value, Enum) else value).lower()


def card(settings: Settings, changed: Collection[str] = ()) -> Card:
    """Every setting, grouped by game, or just those `changed`."""

    def line(name: str) -> str:
        return (
            f"**{escape(name)}: {written(getattr(settings, name))}**\n{DECLARED[name][1].meaning}"
        )

    if changed:
        return Card("Settings changed", [line(name) for name in changed])
    sections = [
        Section(group.value, [line(name) for name, (_, x) in DECLARED.items() if x.group is group])
        for group in Group
    ]
    return Card("Settings", sections=sections)
