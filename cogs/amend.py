"""Amend: correcting a check while keeping its dice."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from discord.ext import commands

from bot.cards import forms
from bot.cards import groups as group_cards
from bot.cards import opposed as opposed_cards
from bot.cards.card import Card, Tone
from bot.interactions.context import Context
from bot.interactions.decorators import button
from bot.interactions.replies import Reply, Whisper
from bot.models.actions import Action
from bot.models.check_address import CheckAddress, RolledIn
from bot.models.groups import GroupRoll
from bot.models.scenes import Doing, RefusedForm, Task
from bot.play import publishing, retrying
from bot.play.traveller import amending, contests, groups
from bot.play.traveller.choosing import current_sheet
from bot.play.traveller.forms import refilled, tidied
from bot.play.traveller.tasks import flat_modifier
from bot.store import scenes
from rules.characters import modifiers
from rules.characters.sheets import Traveller
from rules.errors import Refusal
from rules.traveller.amending import amend, changes, needs_dice, with_edge
from rules.traveller.checks import CHARACTERISTIC, OTHER, SKILL, Edge
from rules.traveller.typed import read_adjustment, read_skill_box


class Amend(commands.Cog):
    """The Amend button and its form. Their ids hold the numbers of a `CheckAddress`."""

    @button(Action.AMEND, changes=False, anywhere=True)
    async def amend(self, ctx: Context, setting: int, row: int, place: int, stamp: int) -> Reply:
        return await _open_form(ctx, CheckAddress.of(setting, row, place, stamp))

    @button(Action.AMEND_IN_CHANNEL, changes=False, anywhere=True, names_channel=True)
    async def amend_in_channel(
        self, ctx: Context, setting: int, row: int, place: int, stamp: int, refused_id: int = 0
    ) -> Reply:
        """Open the form from the GM's DMs, or for Try again."""
        return await _open_form(ctx, CheckAddress.of(setting, row, place, stamp), refused_id)

    @button(Action.AMEND_CONTEST, changes=False, anywhere=True)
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

    @button(Action.AMEND_GROUP, changes=False, anywhere=True, names_channel=True)
    async def amend_group(self, ctx: Context, group_id: int) -> Reply:
        """Ask whose roll in a group to amend, or open the form if there is only one."""
        group = (await amending.amendable_group(ctx, group_id)).scene
        if len(group.rolls) == 1:
            return await _open_form(ctx, CheckAddress(RolledIn.GROUP, group_id))
        return [Whisper(x) for x in group_cards.whose_roll(group, ctx.channel.id, group_id)]

    @button(Action.GROUP_GM_VIEW, changes=False)
    async def group_gm_view(self, ctx: Context, group_id: int) -> Reply:
        """Show a group's secret rolls as they stand, with Amend."""
        for stored in await scenes.find(ctx.db, ctx.channel.id, GroupRoll, group_id):
            if stored.scene.audience.is_kept_by(ctx.viewer):
                return [Whisper(replace(groups.card(ctx, stored), tone=Tone.SECRET))]
        raise publishing.gm_view_refusal(ctx)

    @button(Action.AMEND_FORM, anywhere=True, names_channel=True)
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
        found = await amending.find(ctx, address)
        old, result = found.tried.task, found.tried.result
        before = forms.terms(old)
        # Only these are kept for Try again, since the rest may be someone else's words.
        edits = {name: text for name, text in tidied(answers).items() if text != before.get(name)}
        try:
            new = _amended_task(ctx, old, await current_sheet(ctx, old.doing), edits)
            renamed = new.doing.skill != old.doing.skill
            if not changes(old.check, new.check, renamed):
                raise Refusal("That leaves the check as it was. Change something, or let it stand.")
            if needs_dice(result, new.check) and not ctx.is_gm:
                ctx.require_allowed("retries", "amend a check so that it rolls another die")
        except Refusal as error:
            again = partial(Action.AMEND_IN_CHANNEL.id, ctx.channel.id, *address.numbers)
            return await retrying.offer_retry(
                ctx, error, RefusedForm(ctx.user.user_id, edits), again
            )
        reply = await found.save(ctx, new, amend(result, old.check, new.check, ctx.dice, renamed))
        await amending.keep_latest_effects(ctx, found.tried)
        return reply


async def _open_form(ctx: Context, address: CheckAddress, refused_id: int = 0) -> Reply:
    found = await amending.find(ctx, address)
    task, custom_id = found.tried.task, Action.AMEND_FORM.id(ctx.channel.id, *address.numbers)
    form = forms.amendment(custom_id, task, await current_sheet(ctx, task.doing), found.owns_target)
    return [await refilled(ctx, form, refused_id)]


def _amended_task(
    ctx: Context, task: Task, sheet: Traveller | None, edits: Mapping[str, str]
) -> Task:
    """The task with the boxes that were edited applied. The other terms stay as they were."""
    check, skill = task.check, task.doing.skill
    named, trained, others = map(check.modifiers_from, (CHARACTERISTIC, SKILL, OTHER))
    if "characteristic" in edits:
        typed = edits["characteristic"]
        is_none = typed.casefold() in ("", forms.NO_CHARACTERISTIC)
        named = () if is_none else (modifiers.for_characteristic(typed, sheet),)
    letters = named[0].name if named else ""
    if "skill" in edits:
        typed, level = read_skill_box(edits["skill"])
        if typed and level is None and trained and sheet is None:
            raise Refusal(f"I have no sheet to read {typed} from. Give its level, as in {typed} 1.")
        # A level alone is for the skill that the check has.
        typed = typed if typed or level is None else skill
        skill, trained = modifiers.read_skill(typed, level, sheet, letters)
    elif "characteristic" in edits:
        skill, trained = modifiers.athletics_for(skill, trained, letters, sheet)
    if edits.get("boons"):
        check = with_edge(check, Edge(edits["boons"]))
    if edits.get("difficulty"):
        check = check.against(int(edits["difficulty"]))
    if "modifier" in edits:
        added = read_adjustment(edits["modifier"])
        others = flat_modifier(added.modifier)
        check = replace(check, boons=check.boons + added.boons, banes=check.banes + added.banes)
    return Task(
        _with_skill(ctx, task, skill, sheet),
        replace(check, modifiers=named + trained + others),
        no_characteristic=not named and (sheet is not None or task.no_characteristic),
    )


def _with_skill(ctx: Context, task: Task, skill: str, sheet: Traveller | None) -> Doing:
    """Who is trying what, with a skill that may be in the caller's own words."""
    if skill == task.doing.skill:
        return task.doing
    is_players = task.is_of(ctx.user.user_id) or not skill or modifiers.is_listed(skill, sheet)
    return replace(
        task.doing, skill=skill, skill_author_id=None if is_players else ctx.user.user_id
    )
