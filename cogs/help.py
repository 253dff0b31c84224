"""/help: a short guide, by topic."""

from typing import Annotated

from discord.ext import commands

from bot.interactions.context import Context
from bot.interactions.decorators import button, command
from bot.interactions.options import Option
from bot.interactions.replies import Edit, Reply, Whisper
from bot.play.help import HelpAction, Topic, page


class Help(commands.Cog):
    """The /help command and the buttons that turn its pages."""

    @command("Learn to play with Stardelve", changes=False, private=True, anywhere=True)
    async def help(
        self, ctx: Context, topic: Annotated[Topic, Option("What to read about")] = Topic.START
    ) -> Reply:
        return [Whisper(page(topic, _seat_is_free(ctx)))]

    @button(HelpAction.HELP, changes=False, anywhere=True)
    async def turn_page(self, ctx: Context, number: int) -> Reply:
        return [Edit(page(list(Topic)[number], _seat_is_free(ctx)))]


def _seat_is_free(ctx: Context) -> bool:
    return ctx.gm_id is None and not ctx.outside_server
