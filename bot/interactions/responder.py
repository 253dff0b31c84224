"""Sends a handler's messages to Discord in time, and finds another way when one fails."""

import asyncio
import itertools
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import discord

from bot.cards import delivery, seat
from bot.cards.card import Card, Form, note
from bot.cards.markdown import dotted
from bot.interactions import failures, install, posting, render
from bot.interactions.discord_time import time_of_client
from bot.interactions.failures import UNDELIVERED
from bot.interactions.latest_cards import KeyedCard, LatestCards
from bot.interactions.replies import (
    Dm,
    Edit,
    Later,
    Live,
    Message,
    Post,
    Refresh,
    RemoveButton,
    Renew,
    Reply,
    Retire,
    Say,
    Whisper,
    Withdraw,
)
from bot.interactions.response import Response, permitted

log = logging.getLogger(__name__)

DEADLINE = 3.0
# The rest of the deadline is for the trip to Discord, and for a crowd deferring at once.
DEFER_AFTER = 1.2
# A delay on the way here that does not hasten the deferral, after which no form could open.
_HARMLESS_DELAY = 1.0
# Seconds between the tries at a DM or a post. Discord remembers a nonce for a few minutes.
_RETRY_AFTER = (0.5, 2, 4, 8)


class Responder:
    """Everything sent in return for one interaction. `private` is how it would be deferred."""

    def __init__(
        self,
        interaction: discord.Interaction,
        private: bool,
        latest_cards: LatestCards | None = None,
    ) -> None:
        self.response = Response(interaction, private)
        self.saved = False
        """Whether the interaction's change is committed, so that it must not be typed again."""
        self._interaction = interaction
        self._latest_cards = latest_cards or LatestCards()
        self._loop = asyncio.get_running_loop()
        self._arrived = self._loop.time()
        # Events wait in the socket under load, and are replayed after a dropped connection.
        age = time_of_client(interaction.client).hear(interaction.created_at)
        self._defer_at = self._arrived + DEFER_AFTER - max(age - _HARMLESS_DELAY, 0)
        self._can_attach = permitted(interaction).attach_files
        self._posts = itertools.count()
        self._notices: list[Card] = []
        self._retired_id: int | None = None
        self._has_successor = False

    @contextmanager
    def deadline(self) -> Iterator[None]:
        """Defer the interaction if the work inside runs long."""
        if self.response.begun:
            yield
            return
        timer = self._loop.call_at(self._defer_at, self.response.start_deferring)
        try:
            yield
        finally:
            timer.cancel()

    def defer_if_due(self) -> None:
        """Start a deferral that is due, since its timer can lag behind a busy event loop."""
        if self._loop.time() >= self._defer_at:
            self.response.start_deferring()

    async def defer(self) -> None:
        """Acknowledge the interaction now, unless it has been here too long for that to work."""
        if not self.response.begun and self._loop.time() - self._arrived > DEADLINE:
            self.response.expired = True
        else:
            self.response.start_deferring()
            await self.response.wait_for_deferral()

    async def send(self, reply: Reply, last: bool = True) -> None:
        """Send each message. One that fails does not stop the next.

        Unless this is the `last` call, the interaction is left able to take more.
        """
        await self.response.wait_for_deferral()
        if any(isinstance(x, Later) for x in reply) and not self._can_attach:
            reply = _without_files(reply)
        if self._edits_after_answering(reply):
            await self.defer()
        self._has_successor = any(
            x.card.key
            for x in reply
            if isinstance(x, Say | Whisper | Live)
            or (isinstance(x, Renew) and x.channel_id == self._interaction.channel_id)
        )
        # The GM's DM waits until the caller has seen everything, so that its delay tells nothing.
        unseen = [x for x in reply if isinstance(x, Dm) and x.if_closed is None]
        for message in reply:
            if message not in unseen:
                await self._try(message)
        if reply and last:
            await self.response.remove_spare_placeholder()
        for message in unseen:
            await self._try(message)

    def _edits_after_answering(self, reply: Reply) -> bool:
        """Whether a new message would come first, after which the pressed card is out of reach."""
        if (pressed := self._interaction.message) is None:
            return False
        is_edit = [
            isinstance(x, Edit | Live | Retire | RemoveButton)
            or (isinstance(x, Renew) and self._latest_cards.id_of(x.card.key) == pressed.id)
            for x in reply
        ]
        return any(is_edit) and not is_edit[0]

    async def _try(self, message: Message) -> None:
        try:
            await self._send(message)
        except UNDELIVERED as error:
            log.warning("A %s failed: %s", type(message).__name__, failures.cause(error))
            with suppress(*UNDELIVERED):
                await self._recover(message, error)

    async def _send(self, message: Message) -> None:
        pressed, response = self._interaction.message, self.response
        match message:
            case Say(card) | Whisper(card):
                await self._show(card, private=isinstance(message, Whisper))
            case Edit(card):
                await response.replace_pressed(card)
                if pressed and pressed.guild and not pressed.flags.ephemeral:
                    await self._note_keyed(card, pressed.id)
            case Live(card) if not card.mention and self._latest_cards.is_live(self._interaction):
                await self._try(Edit(card))
            case Live(card):
                await self._try(Retire())
                await self._try(Say(card))
            case Renew(channel_id, card):
                await self._renew(channel_id, card)
            case Refresh(channel_id, card):
                await self._edit_keyed(channel_id, card)
            case Retire() if pressed:
                self._retired_id = pressed.id
                await response.edit_pressed(render.retired(pressed, self._has_successor))
            case RemoveButton() if pressed:
                custom_id = str(dict(self._interaction.data or {})["custom_id"])
                await response.edit_pressed(render.without_button(pressed, custom_id))
            case Withdraw(key):
                await self._withdraw(self._latest_cards.take_keyed(key))
            case Dm(user_id, card):
                await self._post(card, discord.Object(user_id))
            case Post(channel_id, card) if channel_id == self._interaction.channel_id:
                await self._try(Say(card))
            case Post(channel_id, card):
                await self._post(card, channel_id)
            case Later():
                await self._send_later(message)
            case Form() if response.acknowledged:
                log.warning("A form could not open, since its interaction had to be deferred")
                await self._notify(delivery.FORM_TOO_LATE)
            case Form():
                await response.open_form(message)

    async def _renew(self, channel_id: int, card: Card) -> None:
        interaction, pressed = self._interaction, self._interaction.message
        old_id = self._latest_cards.id_of(card.key)
        is_live = self._latest_cards.is_latest(channel_id, old_id, interaction.created_at)
        is_pressed = pressed is not None and pressed.id == old_id
        if is_live and is_pressed:
            return await self._try(Edit(replace(card, mention=())))
        if is_live and pressed and not card.mention and channel_id == interaction.channel_id:
            if not self.response.acknowledged:
                await self.defer()
            if await self._edit_keyed(channel_id, card):
                return None
        if is_pressed:
            await self._try(Retire())
        return await self._try(Post(channel_id, card))

    async def _edit_keyed(self, channel_id: int, card: Card) -> bool:
        """Edit the latest card with this one's key. Fails if that is forgotten or deleted."""
        if old_id := self._latest_cards.id_of(card.key):
            channel = self._interaction.client.get_partial_messageable(channel_id)
            content = render.edit(card, permitted(self._interaction).embed_links, False)
            with suppress(*UNDELIVERED):
                await channel.get_partial_message(old_id).edit(**content)
                return True
        return False

    async def _note_keyed(self, card: Card, message_id: int, channel_id: int | None = None) -> None:
        """Remember a public card that has a key, and withdraw the one that it takes over from."""
        if card.key:
            old = self._latest_cards.take_keyed(card.key)
            shown = KeyedCard(
                channel_id or self._interaction.channel_id or 0, message_id, card.buttons
            )
            self._latest_cards.record_keyed(card.key, shown)
            if old and old.message_id != message_id:
                await self._withdraw(old)

    async def _withdraw(self, old: KeyedCard | None) -> None:
        if old and old.message_id != self._retired_id:
            channel = self._interaction.client.get_partial_messageable(old.channel_id)
            message = channel.get_partial_message(old.message_id)
            has_embed = permitted(self._interaction).embed_links
            with suppress(*UNDELIVERED):
                await message.edit(**render.withdrawn(old.buttons, has_embed))

    async def _send_later(self, later: Later) -> None:
        with self.deadline():
            card = await later.make()
        await self.response.wait_for_deferral()
        try:
            await self._show(card, later.private)
        except UNDELIVERED as error:
            log.warning("A chart or file failed: %s", failures.cause(error))
            await self._notify(note(delivery.FILE_REFUSED))

    async def _show(self, card: Card, private: bool) -> None:
        response, channel_id = self.response, self._interaction.channel_id
        await response.show(card, private)
        if response.latest_public_id and channel_id:
            self._latest_cards.record(channel_id, response.latest_public_id)
            if not private:
                await self._note_keyed(card, response.latest_public_id)
        if response.forced_private:
            await self._notify(delivery.FORCED_PRIVATE)

    async def _notify(self, notice: Card) -> None:
        """Tell the caller something in private, unless they have been told it already."""
        if notice not in self._notices:
            self._notices.append(notice)
            await self.response.show(notice, private=True)

    async def _post(self, card: Card, to: int | discord.Object) -> None:
        """Send a message to a channel's id or to a user, trying again while Discord is failing."""
        client = self._interaction.client
        permissions = permitted(self._interaction) if to == self._interaction.channel_id else None
        # With the same nonce on every try, Discord shows the message only once.
        nonce = f"{self._interaction.id}.{next(self._posts)}"
        for pause in (*_RETRY_AFTER, None):
            try:
                if isinstance(to, int):
                    posted = await posting.post(client, to, card, permissions, nonce)
                    self._latest_cards.record(to, posted.id)
                    await self._note_keyed(card, posted.id, to)
                else:
                    await (await client.create_dm(to)).send(**render.message(card), nonce=nonce)
            except UNDELIVERED as error:
                if pause is None or not failures.is_worth_retrying(error):
                    raise
                await asyncio.sleep(pause)
            else:
                return

    async def _recover(self, message: Message, error: Exception) -> None:
        """Show a message that failed in some other way, or else tell the caller why not."""
        interaction = self._interaction
        match message:
            case Dm(card=card, if_closed=Card() as instead):
                if instead is not card:
                    instead = replace(instead, lines=[*instead.lines, self._dm_cure(error)])
                await self.response.show(instead, private=True)
            case Dm() | Retire() | RemoveButton() | Refresh() | Withdraw() | Post(optional=True):
                pass
            case _ if failures.code(error) in failures.AUTOMOD:
                await self._notify(delivery.blocked(self.saved))
            case Say(card) | Whisper(card) | Edit(card) if card.file and failures.is_too_large(
                error
            ):
                smaller = delivery.without_file(card, delivery.FILE_REFUSED)
                await self._try(replace(message, card=smaller))
            case Edit(card):
                private = interaction.message is None or interaction.message.flags.ephemeral
                await self._try(Whisper(card) if private else Say(card))
            case Say(card) if interaction.channel_id:
                try:
                    await self._post(card, interaction.channel_id)
                except UNDELIVERED as second:
                    await self._recover(Post(interaction.channel_id, card), second)
            case Whisper(card) if failures.code(error) == failures.UNKNOWN_INTERACTION:
                if self.saved:
                    await self._post(delivery.too_late(card), discord.Object(interaction.user.id))
            case _:
                await self._notify(delivery.not_shown(self.saved))

    def _dm_cure(self, error: Exception) -> str:
        """A sentence on how to get the DMs that met this error."""
        if failures.is_temporary(error):
            return seat.DMS_FAILING
        interaction = self._interaction
        if interaction.guild_id and interaction.client.get_guild(interaction.guild_id) is None:
            return seat.bot_not_in_server(install.server_link(interaction.application_id))
        return seat.DMS_BLOCKED


def _without_files(reply: Reply) -> Reply:
    """The reply less its `Later` charts and files, with the reason at the foot of its last card."""
    *rest, last = [x for x in reply if not isinstance(x, Later)] or [Whisper(Card())]
    if not isinstance(last, Say | Whisper | Edit):
        return [*rest, last, Whisper(note(delivery.NO_ATTACH_FILES))]
    footer = dotted(last.card.footer, delivery.NO_ATTACH_FILES)
    return [*rest, replace(last, card=replace(last.card, footer=footer))]
