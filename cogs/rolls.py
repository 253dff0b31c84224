"""The buttons that every roll has, in either game: Again, Amend and GM view."""

from collections.abc import Mapping
from dataclasses import replace

from discord.ext import commands

from bot.cards.card import Card, Tone
from bot.interactions.context import Context
from bot.interactions.decorators import button
from bot.interactions.replies import Reply, Whisper
from bot.play.fight.joining import after_amendment
from bot.play.fight.resolving import resolve
from bot.play.refused_forms import refilled
from bot.play.rolls import group_cards, lone, publishing
from bot.play.rolls.actions import RollAction
from bot.play.rolls.address import RollAddress, RolledIn
from bot.play.rolls.amending import amendable_group, may_amend
from bot.play.rolls.group_publishing import group_card
from bot.play.rolls.groups import GroupRoll
from bot.play.rolls.repeating import repeat
from bot.play.traveller import amending, contests
from bot.play.traveller.actions import ContestAction
from bot.play.traveller.cards import opposed as opposed_cards
from bot.play.traveller.checks import with_contests
from bot.store import scenes


class AnyRoll(commands.Cog):
    """The ids of Amend and its form hold the numbers of a `RollAddress`."""

    @button(RollAction.AGAIN, anywhere=True)
    async def again(self, ctx: Context, logged_at: int) -> Reply:
        logged = await with_contests(ctx, await lone.logged_roll(ctx, logged_at))
        return await resolve(ctx, await repeat(ctx, logged))

    @button(RollAction.LONE_GM_VIEW, changes=False)
    async def gm_view(self, ctx: Context, logged_at: int) -> Reply:
        return [Whisper(await lone.gm_view(ctx, logged_at))]

    @button(RollAction.GROUP_GM_VIEW, changes=False)
    async def group_gm_view(self, ctx: Context, group_id: int) -> Reply:
        """Show a group's secret rolls as they stand, with Amend."""
        for stored in await scenes.find(ctx.db, ctx.channel.id, GroupRoll, group_id):
            if stored.scene.audience.is_kept_by(ctx.viewer):
                return [Whisper(replace(group_card(ctx, stored), tone=Tone.SECRET))]
        raise publishing.gm_view_refusal(ctx)

    @button(RollAction.AMEND_IN_CHANNEL, changes=False, anywhere=True, names_channel=True)
    @button(RollAction.AMEND, changes=False, anywhere=True)
    async def amend(
        self, ctx: Context, setting: int, row: int, place: int, stamp: int, refused_id: int = 0
    ) -> Reply:
        """Open the form, with what was refused in it if this is Try again."""
        return await _open_form(ctx, RollAddress.of(setting, row, place, stamp), refused_id)

    @button(ContestAction.AMEND_CONTEST, changes=False, anywhere=True)
    async def amend_contest(self, ctx: Context, contest_id: int, rounds: int) -> Reply:
        """Open the form for the caller's side of a round, or ask which if they may amend both."""
        contest = (await contests.at_round(ctx, contest_id, rounds)).scene
        places = [
            place
            for place, task in enumerate(contest.tasks)
            if may_amend(ctx, task, contest.audience)
        ]
        if len(places) > 1:
            buttons = opposed_cards.amend_sides(contest, ctx.channel.id, contest_id)
            return [Whisper(Card("Which side?", tone=Tone.WAITING, buttons=buttons))]
        place = next(iter(places), contests.CHALLENGER)
        return await _open_form(ctx, RollAddress(RolledIn.CONTEST, contest_id, place, rounds))

    @button(RollAction.AMEND_GROUP, changes=False, anywhere=True, names_channel=True)
    async def amend_group(self, ctx: Context, group_id: int) -> Reply:
        """Ask whose roll in a group to amend, or open the form if there is only one."""
        group = (await amendable_group(ctx, group_id)).scene
        if len(group.rolls) == 1:
            return await _open_form(ctx, RollAddress(RolledIn.GROUP, group_id))
        return [Whisper(x) for x in group_cards.whose_roll(group, ctx.channel.id, group_id)]

    @button(RollAction.AMEND_FORM, anywhere=True, names_channel=True)
    async def amend_form(
        self,
        ctx: Context,
        setting: int,
        row: int,
        place: int,
        stamp: int,
        answers: Mapping[str, str],
    ) -> Reply:
        address = RollAddress.of(setting, row, place, stamp)
        reply = await (await amending.find(ctx, address)).submit(ctx, address, answers)
        reply = await resolve(ctx, reply, is_amendment=True)
        return reply + (await after_amendment(ctx, address) if ctx.entries else [])


async def _open_form(ctx: Context, address: RollAddress, refused_id: int = 0) -> Reply:
    form = await (await amending.find(ctx, address)).form(ctx, address)
    return [await refilled(ctx, form, refused_id)]
