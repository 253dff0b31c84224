"""/help."""

from typing import Annotated

from discord.ext import commands

from bot.actions import Action
from bot.cards.help import Topic, page
from bot.handlers import button, command
from bot.messages import Edit, Reply, Whisper
from bot.options import Option
from bot.table import Table


class Help(commands.Cog):
    @command("Learn to play with Stardelve", changes=False, private=True, anywhere=True)
    async def help(
        self, table: Table, topic: Annotated[Topic, Option("What to read about")] = Topic.START
    ) -> Reply:
        return [Whisper(page(topic))]

    @button(Action.HELP, changes=False, anywhere=True)
    async def turn_page(self, table: Table, number: int) -> Reply:
        return [Edit(page(list(Topic)[number]))]
