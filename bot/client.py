"""The discord.py client: its commands and its orderly end."""

import hashlib
import json
import logging
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.card import note
from bot.config import Config
from bot.housekeeping import Housekeeping
from bot.interactions import failures, install
from bot.interactions.command_mentions import ids_of
from bot.interactions.decorators import ButtonRouter
from bot.interactions.discord_time import DiscordTime
from bot.interactions.dispatch import Dispatcher
from bot.interactions.replies import Whisper
from bot.interactions.responder import Responder
from bot.store import upkeep
from bot.store.engine import Database, StoreError
from rules.dice import Dice

log = logging.getLogger(__name__)

# Seconds to wait for the work in hand when stopping. A service manager commonly allows 30.
STOP_PATIENCE = 20
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def system_dice(sides: int) -> int:
    """Roll one die with the operating system's randomness."""
    return secrets.randbelow(sides) + 1


class _Tree(app_commands.CommandTree["Stardelve"]):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Answer a command that is not as we synced it. A handler's errors never come here."""
        log.warning("Discord sent a command that does not match ours: %s", type(error).__name__)
        if interaction.type is discord.InteractionType.application_command:
            advice = note("That command has changed. Restart Discord, and try it again.")
            await Responder(interaction, private=True).send([Whisper(advice)])


class Stardelve(commands.AutoShardedBot):
    """The bot's connection to Discord. It holds no game state."""

    def __init__(
        self,
        config: Config,
        database: Database,
        cogs: Sequence[Callable[[], commands.Cog]],
        dice: Dice = system_dice,
    ) -> None:
        sharding: dict[str, Any] = config.model_dump(include={"shard_count", "shard_ids"})
        self.discord_time = DiscordTime()
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=self.discord_time.http_trace(),
            **sharding,
        )
        self.dispatcher = Dispatcher(config, database, dice)
        self.buttons = ButtonRouter()
        self.always_sync = False
        self.command_ids: dict[str, int] = {}
        self.described_commands: list[dict[str, Any]] = []
        """The commands as the JSON that Discord is sent."""
        self._config = config
        self._cogs = cogs
        self._dice = dice

    def renewed(self) -> "Stardelve":
        """A new client like this one, since one that has closed cannot connect again."""
        return Stardelve(self._config, self.dispatcher.database, self._cogs, self._dice)

    async def add_commands(self) -> None:
        """Load the cogs, and mark the commands that also work outside a server."""
        for make in self._cogs:
            cog = make()
            await self.add_cog(cog)
            self.buttons.add(cog)
        for root in self.tree.get_commands():
            # Discord sets this for a whole group. The dispatcher refuses any that need a server.
            leaves = root.commands if isinstance(root, app_commands.Group) else [root]
            anywhere = any(leaf.extras["anywhere"] for leaf in leaves)
            root.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=anywhere, private_channel=anywhere
            )

    async def setup_hook(self) -> None:
        assert self.application
        await self.add_commands()
        # Among several processes, the one with shard 0 does what must be done only once.
        is_first = 0 in (self._config.shard_ids or [0])
        await self._adopt(self.application, syncs=is_first or self.always_sync)
        if self.always_sync:
            return
        self.command_ids = self.command_ids or ids_of(await self.tree.fetch_commands())
        log_days = self._config.log_days if is_first else None
        housekeeping = Housekeeping(self, self.dispatcher.database, log_days)
        await self.add_cog(housekeeping)
        housekeeping.hourly(partial(self._follow_portal, is_first), at_once=False)

    async def _follow_portal(self, syncs: bool) -> None:
        """Take up whatever the host has changed in the developer portal."""
        try:
            await self._adopt(await self.application_info(), syncs)
        except (StoreError, *failures.UNDELIVERED) as error:
            log.warning("The app's settings were not read this hour: %s", failures.cause(error))

    async def _adopt(self, application: discord.AppInfo, syncs: bool) -> None:
        """Go by the application's privacy policy, and by the ways in which it can be installed."""
        self.dispatcher.privacy_policy_url = application.privacy_policy_url
        for root in self.tree.get_commands():
            anywhere = bool(root.allowed_contexts and root.allowed_contexts.dm_channel)
            root.allowed_installs = install.supported(application, anywhere)
        self.described_commands = [root.to_dict(self.tree) for root in self.tree.get_commands()]
        if syncs:
            await self._sync_commands()

    async def _sync_commands(self) -> None:
        """Tell Discord the commands, if they have changed: it allows only so many a day."""
        assert self.application_id
        described = json.dumps(self.described_commands, sort_keys=True)
        digest = hashlib.sha256(described.encode()).hexdigest()
        database = self.dispatcher.database
        if self.always_sync or digest != await upkeep.synced_digest(database, self.application_id):
            self.command_ids = ids_of(await self.tree.sync())
            await upkeep.note_synced(database, self.application_id, digest)

    @property
    def invite_link(self) -> str:
        return install.server_link(self.application_id or 0)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES:
            await self.buttons.route(interaction)

    async def close(self) -> None:
        """Finish the work in hand, then disconnect."""
        await self.dispatcher.close(STOP_PATIENCE)
        self.dispatcher.charts.close()
        # discord.py's sharded client cannot close if it never got as far as logging in.
        with suppress(AttributeError):
            await super().close()
        await self.http.close()
