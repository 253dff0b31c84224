"""Amend: correcting a check while keeping its dice."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from discord.ext import commands

from bot.cards.card import Card, Tone
from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.decorators import button
from bot.interactions.replies import Reply, Whisper
from bot.play import refused_forms
from bot.play.fight.joining import after_amendment
from bot.play.fight.repeating import amendable, sheet_now
from bot.play.refused_forms import RefusedForm
from bot.play.rolls import publishing
from bot.play.traveller import amending, contests, groups
from bot.play.traveller.actions import CheckAction, ContestAction
from bot.play.traveller.address import CheckAddress, RolledIn
from bot.play.traveller.cards import forms
from bot.play.traveller.cards import groups as group_cards
from bot.play.traveller.cards import opposed as opposed_cards
from bot.play.traveller.edits import amended_task
from bot.play.traveller.forms import refilled, tidied
from bot.play.traveller.stored_checks import PreparedCheck
from bot.play.traveller.stored_groups import GroupRoll
from bot.store import scenes
from rules.errors import Refusal
from rules.traveller.amending import amend, changes, needs_dice
from rules.traveller.checks import Result


class Amend(commands.Cog):
    """The Amend button and its form. Their ids hold the numbers of a `CheckAddress`."""

    @button(CheckAction.AMEND_IN_CHANNEL, changes=False, anywhere=True, names_channel=True)
    @button(CheckAction.AMEND, changes=False, anywhere=True)
    async def amend(
        self, ctx: Context, setting: int, row: int, place: int, stamp: int, refused_id: int = 0
    ) -> Reply:
        """Open the form, with what was refused in it if this is Try again."""
        return await _open_form(ctx, CheckAddress.of(setting, row, place, stamp), refused_id)

    @button(ContestAction.AMEND_CONTEST, changes=False, anywhere=True)
    async def amend_contest(self, ctx: Context, contest_id: int, rounds: int) -> Reply:
        """Open the form for the caller's side of a round, or ask which if they may amend both."""
        contest = (await contests.at_round(ctx, contest_id, rounds)).scene
        places = [
            place
            for place, task in enumerate(contest.tasks)
            if amending.may_amend(ctx, task, contest.audience)
        ]
        if len(places) > 1:
            buttons = opposed_cards.amend_sides(contest, ctx.channel.id, contest_id)
            return [Whisper(Card("Which side?", tone=Tone.WAITING, buttons=buttons))]
        place = next(iter(places), contests.CHALLENGER)
        return await _open_form(ctx, CheckAddress(RolledIn.CONTEST, contest_id, place, rounds))

    @button(CheckAction.AMEND_GROUP, changes=False, anywhere=True, names_channel=True)
    async def amend_group(self, ctx: Context, group_id: int) -> Reply:
        """Ask whose roll in a group to amend, or open the form if there is only one."""
        group = (await amending.amendable_group(ctx, group_id)).scene
        if len(group.rolls) == 1:
            return await _open_form(ctx, CheckAddress(RolledIn.GROUP, group_id))
        return [Whisper(x) for x in group_cards.whose_roll(group, ctx.channel.id, group_id)]

    @button(CheckAction.GROUP_GM_VIEW, changes=False)
    async def group_gm_view(self, ctx: Context, group_id: int) -> Reply:
        """Show a group's secret rolls as they stand, with Amend."""
        for stored in await scenes.find(ctx.db, ctx.channel.id, GroupRoll, group_id):
            if stored.scene.audience.is_kept_by(ctx.viewer):
                return [Whisper(replace(groups.card(ctx, stored), tone=Tone.SECRET))]
        raise publishing.gm_view_refusal(ctx)

    @button(CheckAction.AMEND_FORM, anywhere=True, names_channel=True)
    async def amend_form(
        self,
        ctx: Context,
        setting: int,
        row: int,
        place: int,
        stamp: int,
        answers: Mapping[str, str],
    ) -> Reply:
        address = CheckAddress.of(setting, row, place, stamp)
        found = await amendable(ctx, address)
        old, result = found.rolled.task, found.rolled.result
        before = forms.terms(old)
        # Only these are kept for Try again, since the rest may be someone else's words.
        edits = {name: text for name, text in tidied(answers).items() if text != before.get(name)}
        try:
            new = amended_task(ctx, old, await sheet_now(ctx, old.subject), edits)
            renamed = new.subject.skill != old.subject.skill
            if not changes(old.check, new.check, renamed):
                raise Refusal("That leaves the check as it was. Change something, or let it stand.")
            _require_dice_allowed(ctx, result, new)
        except Refusal as error:
            again = partial(CheckAction.AMEND_IN_CHANNEL.id, ctx.channel.id, *address.numbers)
            return await refused_forms.offer_retry(
                ctx, error, RefusedForm(ctx.user.user_id, edits), again
            )
        reply = await found.save(ctx, new, amend(result, old.check, new.check, ctx.dice, renamed))
        return reply + await after_amendment(ctx, address)

    @button(CheckAction.ADD_CHARACTERISTIC, anywhere=True)
    async def add_characteristic(
        self, ctx: Context, setting: int, row: int, place: int, stamp: int
    ) -> Reply:
        """Amend a check to have the usual characteristic, which its command left out."""
        found = await amendable(ctx, CheckAddress.of(setting, row, place, stamp))
        old, result = found.rolled.task, found.rolled.result
        if not old.usual_characteristic:
            raise Refusal(OUT_OF_DATE)
        edits = {"characteristic": old.usual_characteristic}
        new = amended_task(ctx, old, await sheet_now(ctx, old.subject), edits)
        _require_dice_allowed(ctx, result, new)
        return await found.save(ctx, new, amend(result, old.check, new.check, ctx.dice))


def _require_dice_allowed(ctx: Context, result: Result, new: PreparedCheck) -> None:
    if needs_dice(result, new.check) and not ctx.is_gm:
        ctx.require_allowed("retries", "amend a check so that it rolls another die")


async def _open_form(ctx: Context, address: CheckAddress, refused_id: int = 0) -> Reply:
    found = await amendable(ctx, address)
    task, custom_id = found.rolled.task, CheckAction.AMEND_FORM.id(ctx.channel.id, *address.numbers)
    form = forms.amendment(custom_id, task, await sheet_now(ctx, task.subject), found.owns_target)
    return [await refilled(ctx, form, refused_id)]
