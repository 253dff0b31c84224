"""/gm: the GM's seat, and the secrets that go with it."""

from dataclasses import replace
from typing import Annotated

from discord.ext import commands

from bot.actions import Action
from bot.cards import encounters
from bot.cards import log as log_cards
from bot.cards import settings as cards
from bot.cards.card import Card, Tone
from bot.handlers import ParentOption, button, command
from bot.messages import Dm, Edit, Reply, Say, Whisper
from bot.options import Option
from bot.store import channels, log, people
from bot.table import Table
from cogs.common import secrecy
from rules.errors import Refusal
from rules.player import Player


class Gm(commands.GroupCog, name="gm", description="The GM's seat"):
    @command("Become this channel's GM, and get its secrets by DM")
    async def claim(self, table: Table, parent: ParentOption = False) -> Reply:
        if not table.may_act_as_gm and not table.manages_channel:
            raise Refusal(
                "Someone else is the GM here. They can use /gm transfer or /gm release; "
                "if they are away, anyone with Manage Channels can use /gm claim."
            )
        return await _seat(table, table.user.user_id)

    @command("Hand the seat and its secrets to someone else (GM)")
    async def transfer(
        self,
        table: Table,
        player: Annotated[Player, Option("The new GM")],
        parent: ParentOption = False,
    ) -> Reply:
        table.require_gm("hand over the seat")
        if table.gm_id is not None:
            await people.hand_over(table.db, table.channel.id, table.gm_id, player.user_id)
        await channels.add_player(table.db, table.channel, player.user_id)
        return await _seat(table, player.user_id)

    @command("Leave the seat empty (GM)")
    async def release(self, table: Table, parent: ParentOption = False) -> Reply:
        channel = table.channel
        if table.gm_id is None:
            raise Refusal("The seat is already empty.")
        table.require_gm("give up the seat")
        if channel.own_gm_id is None:
            raise Refusal("This thread shares its channel's GM. Add parent:True to leave both.")
        await channels.seat(table.db, channel, None)
        return [Say(cards.seat(channel.parent_gm_id, inherited=True))]

    @command("Ask who the GM is", changes=False, private=True)
    async def show(self, table: Table) -> Reply:
        return [Whisper(cards.seat(table.gm_id, inherited=table.channel.own_gm_id is None))]

    @command("Read the secret results that you were given here", changes=False, private=True)
    async def secrets(self, table: Table) -> Reply:
        return [Whisper(await _secrets(table, skip=0))]

    @button(Action.OLDER_SECRETS, changes=False)
    async def older_secrets(self, table: Table, skip: int) -> Reply:
        return [Edit(await _secrets(table, skip))]

    @button(Action.GM_VIEW, changes=False)
    async def gm_view(self, table: Table, origin: int) -> Reply:
        entries = await log.secrets_behind(table.db, [origin], table.user.user_id)
        return [Whisper(secrecy.view(table, entries))]


async def _seat(table: Table, gm_id: int) -> Reply:
    await channels.seat(table.db, table.channel, gm_id)
    is_caller = gm_id == table.user.user_id
    card = replace(cards.seat(gm_id), mention=[] if is_caller else [gm_id])
    return [Say(card), Dm(gm_id, cards.welcome(table.channel.id), cards.dms_closed(is_caller))]


async def _secrets(table: Table, skip: int) -> Card:
    channel, user_id, page = table.channel, table.user.user_id, log_cards.PAGE
    entries = await log.secrets(table.db, channel.id, user_id, page + 1, skip)
    older = Action.OLDER_SECRETS.id(skip + page)
    card = log_cards.page("Your secrets", entries, older, "You hold no secret results here.")
    release = encounters.let_them_continue(channel.id, channel.clock) * table.is_gm
    in_play = encounters.running_secrets(channel.clock, user_id)
    return replace(card, tone=Tone.SECRET, sections=[in_play], buttons=[*release, *card.buttons])
