"""The card that lists a channel's settings."""

from collections.abc import Collection
from enum import Enum

from bot.cards.card import Card, Section
from bot.cards.markdown import escape
from rules.settings import GROUPS, MEANINGS, Settings


def _value(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(skill.value for skill in value) or "none"
    return str(value.value if isinstance(value, Enum) else value).lower()


def card(settings: Settings, changed: Collection[str] = ()) -> Card:
    """Every setting, grouped by game, or just those `changed`."""

    def lines(names: Collection[str]) -> list[str]:
        return [f"**{escape(x)}: {_value(getattr(settings, x))}**\n{MEANINGS[x]}" for x in names]

    if changed:
        return Card("Settings changed", lines(changed))
    return Card("Settings", sections=[Section(game, lines(x)) for game, x in GROUPS.items()])
