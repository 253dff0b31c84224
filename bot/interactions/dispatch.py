"""Runs every command, button and form in the same steps.

Lock the channel, run the handler, log what it rolled, commit, and only then answer. A handler has
no way to reach Discord, so nothing waits on Discord inside a transaction.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

import discord
from cachetools import FIFOCache

from bot.cards import delivery, seat
from bot.cards import secrets as secret_cards
from bot.cards.card import refusal
from bot.charts.worker import ChartWorker
from bot.config import Config
from bot.interactions.backlog import Backlog
from bot.interactions.context import NEEDS_SERVER, Context
from bot.interactions.in_hand import Dropped, InHand, StillDeferring
from bot.interactions.latest_cards import LatestCards
from bot.interactions.rate_limit import RateLimiter
from bot.interactions.replies import Continue, Dm, Handler, Live, Prepare, Reply, Say, Whisper
from bot.interactions.responder import Responder
from bot.interactions.response import permitted
from bot.models.entries import Kind, with_words
from bot.store import channels, log
from bot.store.channels import Place
from bot.store.engine import AlreadyApplied, Database, StoreError, Unconfirmed
from rules.dice import Dice
from rules.errors import Refusal
from rules.player import Player
from rules.text import one_line

logger = logging.getLogger(__name__)

_RECENT_IDS = 2000
_ReadOptions = Callable[[], Awaitable[tuple[Place, Handler]]]


@dataclass(frozen=True)
class HandlerPolicy:
    """How a handler is run."""

    changes: bool = True
    """Whether it writes, and so needs the channel's lock."""
    private: bool = False
    """Whether to defer ephemerally. Set it if the first answer can ever be private.

    Discord fixes an answer's privacy when it is deferred, and anyone can read a command's options
    from a public placeholder. A public answer can still follow a private placeholder.
    """
    anywhere: bool = False
    """Whether it also works in DMs, and in servers that the bot is not in."""
    reads_line: bool = False
    """Whether to load, with the channel, all that the caller may name in a /roll line."""


class Dispatcher:
    """Takes each interaction through its transaction to its answer."""

    def __init__(self, config: Config, database: Database, dice: Dice) -> None:
        self.database = database
        self.charts = ChartWorker()
        self.privacy_policy_url: str | None = None
        self._dice = dice
        self._log_days = config.log_days
        self._rate_limiter = RateLimiter(config.commands_per_minute)
        self._recent: FIFOCache[int, None] = FIFOCache(_RECENT_IDS)
        self._in_hand: set[InHand] = set()
        # Apart, since reading goes on while changes wait for the lock.
        self._changing, self._reading = Backlog(), Backlog()
        self._closing = False
        self._latest_cards = LatestCards()

    async def dispatch(
        self, interaction: discord.Interaction, policy: HandlerPolicy, prepare: _ReadOptions
    ) -> None:
        """Answer an interaction, whatever happens. `prepare` reads its options."""
        # The database also stops a change from applying twice.
        if interaction.id in self._recent:
            return
        self._recent[interaction.id] = None
        work = InHand(interaction, Responder(interaction, policy.private, self._latest_cards))
        self._in_hand.add(work)
        try:
            reply = await _explained(work, self._first_reply(work, policy, prepare))
            while rest := next((x for x in reply if isinstance(x, Continue)), None):
                await work.send([x for x in reply if x is not rest], last=False)
                reply = await _explained(work, self._continue(work, rest))
            await work.send(reply)
        finally:
            self._in_hand.remove(work)
            work.done.set_result(None)

    async def close(self, patience: float) -> None:
        """Turn new work away, wait `patience` seconds for the work in hand, and drop the rest."""
        self._closing = True
        if self._in_hand:
            await asyncio.wait([work.done for work in self._in_hand], timeout=patience)
        await asyncio.gather(*(work.drop() for work in self._in_hand))

    @asynccontextmanager
    async def open_context(
        self,
        interaction: discord.Interaction,
        place: Place,
        changes: bool,
        reads_line: bool = False,
    ) -> AsyncIterator[Context]:
        """A handler's context, in a transaction that holds the channel's lock if it `changes`."""
        can_attach = permitted(interaction).attach_files
        user = player_of(interaction.user)
        database = self.database
        opening = database.change(interaction.id, place.channel_id) if changes else database.read()
        async with opening as db:
            channel = await channels.load(db, place, user.user_id, reads_line)
            if changes and channel.player_name != user.name:
                await channels.add_player(db, channel, user.user_id, user.name, place.guild_id)
            ctx = Context(
                db=db,
                channel=channel,
                # A button in a DM names its game's channel, but Discord gives it no server.
                guild_id=place.guild_id or channel.guild_id or 0,
                user=user,
                interaction_id=interaction.id,
                dice=self._dice,
                chart=partial(self.charts.card, user_id=user.user_id),
                is_from_dm=place.channel_id != interaction.channel_id,
                outside_server=_is_outside_server(interaction, place),
                manages_channel=interaction.permissions.manage_channels,
                upload_limit=interaction.filesize_limit if can_attach else 0,
                log_days=self._log_days,
                privacy_policy_url=self.privacy_policy_url,
                may_write=changes,
                channel_name=partial(_channel_name, interaction.guild),
            )
            yield ctx
            await log.append(db, ctx.entries)

    async def _first_reply(
        self, work: InHand, policy: HandlerPolicy, prepare: _ReadOptions
    ) -> Reply:
        interaction = work.interaction
        if self._closing:
            return [Whisper(delivery.RESTARTING)]
        self._rate_limiter.admit(interaction.user.id, interaction.created_at.timestamp())
        backlog = self._changing if policy.changes else self._reading
        async with backlog.turn(interaction.user.id, work.responder):
            place, handler = await prepare()
            if _is_outside_server(interaction, place) and not policy.anywhere:
                raise Refusal(NEEDS_SERVER)
            reply = await self._run(work, place, handler, policy)
            if reply and isinstance(reply[0], Prepare):
                handler = await reply[0].work(self.database)
                reply = await self._run(work, place, handler, replace(policy, changes=True))
            return reply

    async def _run(
        self, work: InHand, place: Place, handler: Handler, policy: HandlerPolicy
    ) -> Reply:
        """Run a handler in its transaction, unless Discord has said that the command failed."""
        await work.wait_until_wanted()
        changes = policy.changes
        try:
            async with self.open_context(
                work.interaction, place, changes, policy.reads_line
            ) as ctx:
                if changes:
                    work.require_wanted()
                reply = await handler(ctx)
                reply = [*_with_seat_offer(reply, ctx), *_dms_to_gms(work.interaction, ctx)]
                if changes:
                    work.begin_saving()
        except StillDeferring:
            # The lock is given up, so that nobody else waits on this request to Discord.
            return await self._run(work, place, handler, policy)
        work.responder.saved |= changes
        return reply

    async def _continue(self, work: InHand, rest: Continue) -> Reply:
        with work.responder.deadline():
            return await rest.work(self.database)


async def _explained(work: InHand, making: Awaitable[Reply]) -> Reply:
    """The reply, or else a private word on why there is none."""
    try:
        return await making
    except Refusal as error:
        return [Whisper(refusal(error))]
    except (AlreadyApplied, Dropped):
        return []
    except Unconfirmed as error:
        logger.warning("The database was lost during a commit: %s", error)
        trouble = delivery.DATABASE_LOST
    except StoreError as error:
        logger.warning("The database failed: %s", error)
        trouble = delivery.DATABASE_DOWN
    except Exception:
        logger.exception("A command failed")
        trouble = delivery.FAULT
    return [Whisper(delivery.UNFINISHED if work.responder.saved else trouble)]


def dispatcher_of(interaction: discord.Interaction) -> Dispatcher:
    return cast(Dispatcher, cast(Any, interaction.client).dispatcher)


def player_of(user: discord.abc.User) -> Player:
    return Player(user.id, one_line(user.display_name) or user.name)


def place_of(interaction: discord.Interaction) -> Place:
    channel = interaction.channel
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    return Place(
        channel_id=interaction.channel_id or 0,
        guild_id=interaction.guild_id or 0,
        parent_id=parent_id,
    )


def _channel_name(guild: discord.Guild | None, channel_id: int) -> str:
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    return channel.name if channel else str(channel_id)


def _is_outside_server(interaction: discord.Interaction, place: Place) -> bool:
    """Whether the game is in a DM, or in a server where only the user has installed the app."""
    if place.channel_id != interaction.channel_id:
        return False
    only_users = interaction.is_user_integration() and not interaction.is_guild_integration()
    return interaction.guild_id is None or only_users


def _with_seat_offer(reply: Reply, ctx: Context) -> Reply:
    """The reply, saying on its last public card if an empty seat has made a secret public."""
    if ctx.gm_id is not None or ctx.outside_server:
        return reply
    if not (ctx.is_secret_by_default or any(x.kind is Kind.ENCOUNTER for x in ctx.entries)):
        return reply
    last = next((x for x in reversed(reply) if isinstance(x, Say | Live)), None)
    return [replace(last, card=seat.unkept(last.card)) if last and x is last else x for x in reply]


def _dms_to_gms(interaction: discord.Interaction, ctx: Context) -> Reply:
    return [dm for gm_id in ctx.gm_ids for dm in _dm_to_gm(interaction, ctx, gm_id)]


def _dm_to_gm(interaction: discord.Interaction, ctx: Context, gm_id: int) -> Reply:
    """One DM to a holder of the seat with every secret that the change logged, if there are any."""
    secrets = [x for x in ctx.entries if x.audience.is_news_to(gm_id, ctx.viewer)]
    secrets = [entry for entry in secrets if entry.kind is not Kind.NO_ENCOUNTER]
    shown = with_words(secrets)
    if not (shown or ctx.gm_sections):
        return []
    server = interaction.guild.name if interaction.guild else ""
    channel = getattr(interaction.channel, "name", "")
    card = secret_cards.dm(shown, server, channel, ctx.user, ctx.channel.id)
    card = replace(card, sections=ctx.gm_sections, buttons=ctx.gm_buttons)
    is_caller = gm_id == ctx.user.user_id
    unseen = is_caller and any(not x.is_words and x not in ctx.shown_to_gm for x in secrets)
    is_urgent = any(x.kind in (Kind.ENCOUNTER, Kind.EVENT) for x in secrets)
    card = replace(card, silent=is_caller and not unseen and not is_urgent)
    return [Dm(gm_id, card, if_closed=card if unseen else None)]
