"""People at the offline table, so that a test reads: who typed what, what fell, who saw what."""

from dataclasses import dataclass, replace

import discord
from simcord import ChannelHandle
from sqlalchemy import select

from bot.demo import command_parser
from bot.demo.server import offline_bot
from bot.store.tables import metadata


class Seen(list):
    """The messages that one action made or changed."""

    def _one(self, what, found):
        assert len(found) == 1, f"expected one {what} among {[x.text for x in self]}"
        return found[0]

    @property
    def publics(self):
        return [x for x in self if x.only_for is None]

    @property
    def dms(self):
        return [x for x in self if x.is_dm and x.is_new]

    @property
    def card(self):
        """The new public message, or else the edited one."""
        return self._one("public card", [x for x in self.publics if x.is_new] or self.publics)

    @property
    def whisper(self):
        return self._one(
            "private answer", [x for x in self if x.only_for and not x.is_dm and x.is_new]
        )

    @property
    def dm(self):
        return self._one("DM", self.dms)

    @property
    def private(self):
        """The text of the only message, which must be private: a refusal, say."""
        only = self._one("message", self)
        assert only.only_for, f"not private: {only.text}"
        return only.text


@dataclass(frozen=True)
class Seat:
    game: "Game"
    person: object
    channel: object = None

    @property
    def id(self):
        return self.person.id

    def at(self, channel):
        return replace(self, channel=channel)

    def in_dms(self):
        return self.at(self.person.user.dm_channel)

    async def __call__(self, line, dice=(), **values):
        return await self._rolling(
            dice, self.game.server.command(self.person, line, self.channel, **values)
        )

    async def press(self, label, on=None, dice=()):
        return await self._rolling(dice, self.game.server.press(self.person, label, on))

    async def press_again(self, label, on):
        """Press a button that has since been taken off the card, as a slow phone lets one."""
        return await self.press_id(on.button(label), on)

    async def press_id(self, custom_id, on, dice=()):
        return await self._rolling(dice, self.game.server.click_late(self.person, custom_id, on))

    async def fill(self, dice=(), **answers):
        return await self._rolling(dice, self.game.server.fill(self.person, answers))

    @property
    def form(self):
        return command_parser.boxes(self.game.server.forms[self.id].modal)

    async def suggestions(self, command, option, typed="", **filled):
        channel = self.channel or self.game.server.channel
        found = await self.person.autocomplete(channel, command, option, typed, **filled)
        return {choice["name"]: choice["value"] for choice in found}

    def close_dms(self):
        self.game.server.set_dms(self.person, closed=True)

    async def _rolling(self, faces, action):
        self.game.dice.faces = list(faces)
        seen = Seen(await action)
        assert not self.game.dice.faces, f"dice were left over after {[x.text for x in seen]}"
        return seen


class Game:
    """Any die that a test does not name shows 4, so no monster wanders unasked."""

    def __init__(self, server, database, dice):
        self.server, self.env, self.database, self.dice = server, server.env, database, dice
        self.gm, self.alice, self.bob = (Seat(self, person) for person in server.people.values())

    async def restart(self, **config):
        self.env.bot.dispatcher.charts.close()
        await self.database.close()
        await self.env.restart_bot(offline_bot(self.database, self.dice, **config))

    def wait(self, seconds):
        """Let time pass on Discord. The hourly background work runs only on `env.advance_time`."""
        self.env.backend.advance_clock(seconds)

    def channel(self, name="other", **denied):
        overwrite = discord.PermissionOverwrite(**denied)
        guild = self.server.guild
        return guild.create_text_channel(name, overwrites={guild.me: overwrite} if denied else None)

    def thread(self, parent=None):
        parent = parent or self.server.channel
        made = self.env.backend.create_thread(parent.id, "thread", self.alice.id)
        return ChannelHandle(self.env, self.server.guild, made)

    async def rows(self, *names):
        """All that is stored, or just some tables."""
        async with self.database.read() as db:
            return {
                table.name: [
                    tuple(row)
                    for row in await db.execute(select(table).order_by(*table.primary_key))
                ]
                for table in metadata.sorted_tables
                if table.name in names or not names
            }
