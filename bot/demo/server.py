"""An offline server with a GM and two players, driven by what a person would type and press."""

import logging
import re
import tempfile
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import discord
import simcord
from simcord.results import ResponseMessage

from bot.client import Stardelve, system_dice
from bot.config import Config
from bot.demo import command_parser
from bot.demo.command_parser import Mistyped
from bot.demo.screen import Screen, Shown
from bot.store import migrate
from bot.store.engine import Database
from cogs import COGS
from rules.dice import Dice

GM, PLAYERS = "GM", ("Alice", "Bob")
_CLOSED_DMS = {"status": 403, "code": 50007, "message": "Cannot send messages to this user"}
_FIRST_SEQUENCE_NUMBER = 19

Person = simcord.MemberActor


class NextDice:
    """Fair dice, unless some faces have been lined up."""

    def __init__(self, otherwise: Dice = system_dice) -> None:
        self.faces: deque[int] = deque()
        self._otherwise = otherwise

    def __call__(self, sides: int) -> int:
        return min(self.faces.popleft(), sides) if self.faces else self._otherwise(sides)


@dataclass(frozen=True)
class Typed:
    """Who sent a command, its name, and the whole line."""

    person: str
    command: str
    line: str


class OfflineServer:
    """A Discord server with one channel. Each action returns the messages that it changed."""

    def __init__(self, env: simcord.Env) -> None:
        self.env = env
        env.backend.bot_user.name = "Stardelve"
        _restart_ids(env)
        self.guild = env.create_guild("The Old Keep")
        self.channel = self.guild.create_text_channel("table")
        manager = self.guild.create_role(
            "Referee", permissions=discord.Permissions(manage_channels=True)
        )
        self.people = {
            name: self.guild.add_member(
                env.create_user(name), roles=[manager] if name == GM else []
            )
            for name in (GM, *PLAYERS)
        }
        self.screen = Screen(env)
        self.forms: dict[int, simcord.InteractionResult] = {}
        # By the id of the message that answered it.
        self.typed: dict[int, Typed] = {}
        self._keeps_time = False

    def keep_time(self) -> None:
        """From now on, move the offline Discord's frozen clock to the real time for each action."""
        self._keeps_time, self.screen.zone = True, None

    async def command(
        self, person: Person, line: str, channel: simcord.ChannelHandle | None = None, **more: Any
    ) -> list[Shown]:
        """Send a command typed as in Discord. `more` holds options that are already values."""
        name, options = command_parser.command(line, self.commands, self.people)
        return await self.send(person, name, options | more, line, channel)

    async def send(
        self,
        person: Person,
        name: str,
        options: Mapping[str, Any],
        line: str,
        channel: simcord.ChannelHandle | None = None,
    ) -> list[Shown]:
        """Send a command whose options are already values. `line` is how it was typed."""
        channel = channel or self.channel
        if channel.guild is None:
            changes = await self._watch(person, person.user.slash(name, **options))
        else:
            changes = await self._watch(person, person.slash(channel, name, **options))
        if answer := next((x for x in changes if x.is_new and not x.is_dm), None):
            self.typed[answer.id] = Typed(person.name, name, line.strip())
        return changes

    async def press(self, person: Person, label: str, on: Shown | None = None) -> list[Shown]:
        """Press a button on a message, or else on the newest one with it that they can see."""
        for shown in [on] if on else self.screen.seen_by(person.id)[::-1]:
            if custom_id := shown.button(label):
                return await self.click(person, custom_id, shown)
        raise Mistyped(f"{person.name} can see no button called {label}.")

    async def click(self, person: Person, custom_id: str, on: Shown) -> list[Shown]:
        """Press the button with this id."""
        message = ResponseMessage(self.env, self.env.backend.get_message(on.channel_id, on.id))
        presser = person.user if on.is_dm else person
        return await self._watch(person, presser.click(message, custom_id=custom_id))

    async def click_late(self, person: Person, custom_id: str, on: Shown) -> list[Shown]:
        """Press a button that has since been taken off its message, as a double tap does."""
        backend = self.env.backend
        stored = backend.get_message(on.channel_id, on.id)
        buttons = [{"type": 2, "style": 2, "label": "Old", "custom_id": custom_id}]
        kept, stored.components = stored.components, [{"type": 1, "components": buttons}]

        # simcord presses only a button that is there, so it is there until the press is sent.
        def restore(event: str, _payload: object) -> None:
            if event == "INTERACTION_CREATE":
                stored.components = kept

        backend.subscribers.append(restore)
        try:
            return await self.click(person, custom_id, on)
        finally:
            backend.subscribers.remove(restore)

    async def fill(self, person: Person, answers: Mapping[str, str]) -> list[Shown]:
        """Send the form that they have open."""
        opened = self.forms.get(person.id)
        if opened is None or opened.modal is None:
            raise Mistyped(f"{person.name} has no form open.")
        values = command_parser.form(answers, opened.modal)
        sender = person if opened._interaction.guild_id else person.user
        changes = await self._watch(person, sender.submit_modal(opened, values))
        # Closed last, so that a form that Discord would not send stays open to be corrected.
        del self.forms[person.id]
        return changes

    def set_dms(self, person: Person, closed: bool) -> None:
        """Close someone's DMs, so that Discord refuses the bot's, or open them again."""
        path = _dm_path(person)
        faults = self.env.backend.faults
        faults[:] = [fault for fault in faults if fault["path"] != path]
        if closed:
            faults.append({"method": "POST", "path": path, "times": None, **_CLOSED_DMS})

    def has_closed_dms(self, person: Person) -> bool:
        return any(fault["path"] == _dm_path(person) for fault in self.env.backend.faults)

    @property
    def commands(self) -> list[dict[str, Any]]:
        """The bot's commands, as it describes them to Discord."""
        bot = self.env.bot
        assert isinstance(bot, Stardelve)
        return bot.described_commands

    async def _watch(self, person: Person, action: Awaitable[Any]) -> list[Shown]:
        if self._keeps_time:
            behind = datetime.now(UTC) - self.env.backend.clock.now()
            self.env.backend.advance_clock(max(behind.total_seconds(), 0))
        result: simcord.InteractionResult = await action
        if not result.acknowledged:
            raise RuntimeError("The application did not respond")
        if result.modal:
            self.forms[person.id] = result
        return self.screen.changes()


def _restart_ids(env: simcord.Env) -> None:
    """Number the server and its people as the released databases in the tests know them.

    A new command would otherwise shift them all, since each takes an id when it is synced. So would
    a slow start, during which the clock jumps to any timer that is waiting.
    """
    backend = env.backend
    backend.clock.elapsed = 0.0
    backend._sequences = dict.fromkeys(backend._sequences, _FIRST_SEQUENCE_NUMBER)
    backend._reserved_ids.clear()


def _dm_path(person: Person) -> str:
    return f"/channels/{person.user.dm_channel.id}/messages"


def offline_bot(database: Database, dice: Dice, **keys: Any) -> Stardelve:
    """A bot configured by `keys` alone, so that a host's real token is never touched."""
    # A script plays far faster than a person may.
    keys = {"shard_count": 1, "commands_per_minute": 0} | keys
    return Stardelve(Config.model_construct(**keys), database, COGS, dice)


@asynccontextmanager
async def offline_server(bot: Stardelve) -> AsyncIterator[OfflineServer]:
    """Run the bot on an offline server. One task must both enter and leave this."""
    # Long enough for a first chart, which waits for matplotlib to find its fonts.
    async with simcord.run(bot, settle_timeout=120) as env:
        try:
            made = OfflineServer(env)
            await env.settle()
            yield made
        finally:
            bot.dispatcher.charts.close()


@asynccontextmanager
async def temporary_server(
    dice: Dice = system_dice, seats_gm: bool = True, keeps_time: bool = False
) -> AsyncIterator[OfflineServer]:
    """An offline server on a database that is deleted afterwards."""
    # Closing someone's DMs is part of the demo, not a fault to warn of.
    send_log = logging.getLogger("bot.interactions.responder")
    usual_level = send_log.level
    send_log.setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory(prefix="stardelve-") as folder:
        database = Database(str(Path(folder) / "demo.db"))
        try:
            await migrate.migrate(database)
            async with offline_server(offline_bot(database, dice)) as made:
                if keeps_time:
                    made.keep_time()
                if seats_gm:
                    await made.command(made.people[GM], "/gm claim")
                yield made
        finally:
            send_log.setLevel(usual_level)
            await database.close()


def find_person(people: Mapping[str, Person], typed: str) -> Person:
    """The person called this, or `player 1` or `player 2`."""
    if numbered := re.fullmatch(r"player ?([12]?)", typed.lower()):
        typed = PLAYERS[int(numbered[1] or 1) - 1]
    return command_parser.choose(people, typed.lstrip("@"), "Someone here")
