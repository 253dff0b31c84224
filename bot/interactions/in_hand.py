"""One interaction between its arrival and its answer, and whether its change is still wanted.

Someone who is told that a command failed will type it again. So a change is applied only if
Discord has accepted its deferral or none is due yet, and only if the bot has not given up on it.
"""

import asyncio
from typing import Any, cast

import discord

from bot.cards import delivery
from bot.interactions.command_mentions import with_mentions
from bot.interactions.replies import Reply, Whisper
from bot.interactions.responder import Responder


class Dropped(Exception):
    """The caller has been told that the command failed, so it must not be applied."""


class StillDeferring(Exception):
    """Discord has yet to say whether the deferral was in time."""


class InHand:
    """An interaction that is being worked on. `done` is set when nothing more will be sent."""

    def __init__(self, interaction: discord.Interaction, responder: Responder) -> None:
        self.interaction = interaction
        self.responder = responder
        self.done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._answered = False
        self._dropped = False
        self._saving = False

    async def wait_until_wanted(self) -> None:
        """Wait for a deferral that is due, and raise Dropped if it fails."""
        self.responder.defer_if_due()
        await self.responder.response.wait_for_deferral()
        self._require_not_dropped()

    def require_wanted(self) -> None:
        """Like `wait_until_wanted`, but raises StillDeferring where that would wait."""
        self._require_not_dropped()
        self.responder.defer_if_due()
        if self.responder.response.is_deferring:
            raise StillDeferring

    def begin_saving(self) -> None:
        """Raise Dropped, or else note that the commit is next."""
        self._require_not_dropped()
        self._saving = True

    async def send(self, reply: Reply, last: bool = True) -> None:
        """Send a reply. If the work was dropped, only one that shows a saved change is sent."""
        if self.responder.saved or not self._dropped:
            self._answered |= bool(reply)
            ids = cast(Any, self.interaction.client).command_ids
            await self.responder.send(with_mentions(reply, ids), last)

    async def drop(self) -> None:
        """Give the work up because the bot is stopping, and tell a caller who has had no answer."""
        if not (self._dropped or self._answered):
            self._dropped = True
            card = delivery.RESTARTING_WHILE_SAVING if self._saving else delivery.RESTARTING
            await self.responder.send([Whisper(card)], last=not self._saving)

    def _require_not_dropped(self) -> None:
        if self._dropped or self.responder.response.expired:
            raise Dropped
