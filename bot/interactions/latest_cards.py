"""Remembers the bot's latest public message in each channel, so that a press may edit it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

import discord
from cachetools import LRUCache

from bot.cards.card import Button
from bot.models.actions import opens_gm_view

# After this long a table is playing by post, where an edit would go unnoticed.
LIVE_FOR = timedelta(minutes=15)
_MAX_CHANNELS = 10_000


class KeyedCard(NamedTuple):
    """Where a card with a key was posted, and its buttons."""

    channel_id: int
    message_id: int
    buttons: Sequence[Button]


class LatestCards:
    """A cache only: for a channel that it does not know, a press posts a fresh card."""

    def __init__(self) -> None:
        self._message_ids: LRUCache[int, int] = LRUCache(_MAX_CHANNELS)
        self._keyed: LRUCache[str, KeyedCard] = LRUCache(_MAX_CHANNELS)

    def record_keyed(self, key: str, card: KeyedCard) -> None:
        # Withdrawing it needs only these.
        views = [x for x in card.buttons if opens_gm_view(x.custom_id)]
        self._keyed[key] = card._replace(buttons=views)

    def id_of(self, key: str) -> int:
        """The message's id of the latest card with a key, or 0."""
        return self._keyed[key].message_id if key in self._keyed else 0

    def take_keyed(self, key: str) -> KeyedCard | None:
        """The latest card with a key, which is then forgotten."""
        return self._keyed.pop(key, None)

    def record(self, channel_id: int, message_id: int) -> None:
        """Note a public message that the bot has just sent."""
        self._message_ids[channel_id] = max(message_id, self._message_ids.get(channel_id, 0))

    def is_live(self, interaction: discord.Interaction) -> bool:
        """Whether the pressed message is its channel's latest public card, and a recent one."""
        pressed = interaction.message
        channel_id = interaction.channel_id or 0
        return pressed is not None and self.is_latest(
            channel_id, pressed.id, interaction.created_at
        )

    def is_latest(self, channel_id: int, message_id: int, now: datetime) -> bool:
        """Whether a message is its channel's latest public card, and a recent one."""
        is_recent = now - discord.utils.snowflake_time(message_id) < LIVE_FOR
        return is_recent and self._message_ids.get(channel_id) == message_id
