"""/check, and the buttons on its card."""

from dataclasses import replace

from discord.ext import commands

from bot.interactions.context import Context
from bot.interactions.decorators import button, command
from bot.interactions.replies import Edit, Reply, Retire, Say, Whisper
from bot.play.rolls.lone import publish_roll
from bot.play.rolls.options import VisibilityOption
from bot.play.rolls.publishing import publish, tell_player
from bot.play.traveller import chains
from bot.play.traveller.actions import CheckAction
from bot.play.traveller.cards import chains as chain_cards
from bot.play.traveller.checks import LoggedCheck, own_check, roll_check, standing_check
from bot.play.traveller.options import CheckOptions
from bot.play.traveller.rolled_check import RolledCheck
from bot.play.traveller.stored_checks import PreparedCheck
from bot.play.traveller.stored_scenes import Step
from bot.play.traveller.tasks import asked_visibility, read_task
from rules.traveller.chains import Link, retry
from rules.traveller.checks import roll
from rules.visibility import Visibility


class Checks(commands.Cog):
    """A lone check, and pushing it, retrying it or starting a chain with it."""

    @command("Roll a Traveller task check", anywhere=True)
    async def check(
        self, ctx: Context, options: CheckOptions, visibility: VisibilityOption = Visibility.PUBLIC
    ) -> Reply:
        visibility = asked_visibility(options, visibility)
        return roll_check(ctx, await read_task(ctx, options, visibility), visibility)

    @button(CheckAction.CHECK_MORE, changes=False, anywhere=True)
    async def more(self, ctx: Context, origin: int) -> Reply:
        """Show all of the card's buttons."""
        check = await standing_check(ctx, origin)
        buttons = check.roll.every_button(ctx, origin, check.audience)
        card, audience = replace(check.roll.card(), buttons=buttons), check.audience
        return [Edit(x.card) for x in publish(ctx, audience, card) if isinstance(x, Say | Whisper)]

    @button(CheckAction.PUSH_FOR_PLAYER, names_channel=True)
    @button(CheckAction.PUSH, anywhere=True)
    async def push(self, ctx: Context, origin: int) -> Reply:
        """Roll a failed check once more, with the first roll's modifiers."""
        check = await own_check(ctx, origin, "push this check")
        ctx.require_allowed("retries", "push a check")
        task = _second_try(ctx, check)
        rolled = RolledCheck(task, roll(task.check, ctx.dice), pushed=True)
        return _publish_second_try(ctx, check, rolled)

    @button(CheckAction.RETRY_FOR_PLAYER, names_channel=True)
    @button(CheckAction.RETRY, anywhere=True)
    async def retry(self, ctx: Context, origin: int) -> Reply:
        """Roll a failed check once more, with the chain modifier of its failure."""
        check = await own_check(ctx, origin, "retry this check")
        ctx.require_allowed("retries", "retry a check")
        task = _second_try(ctx, check)
        chained = retry(task.check, check.roll.result.effect, ctx.settings.chain_rule)
        rolled = replace(check.roll, task=task, result=roll(chained, ctx.dice))
        return _publish_second_try(ctx, check, rolled)

    @button(CheckAction.CHAIN_FROM_CHECK)
    async def chain(self, ctx: Context, origin: int) -> Reply:
        """Open a chain whose first link is this check."""
        check = await own_check(ctx, origin, "start a chain from this check")
        first = Step(check.roll.task, Link(check.roll.result), origin=ctx.interaction_id)
        stored = await chains.open_chain(ctx, visibility=check.entry.visibility, first=first)
        records = chains.link_records(ctx, stored, 0, follows=origin, thrown=())
        link = chain_cards.link(stored.scene, 0, first.task, first.link.result)
        # If the GM pressed it, the player's own card has just gone out of date.
        told = tell_player(ctx, check.entry.audience, link)
        return [Retire(), *chains.show_opened(ctx, stored, records), *told]


def _second_try(ctx: Context, check: LoggedCheck) -> PreparedCheck:
    """The task for a push or a retry, which says whether the GM rolls it.

    A secret check keeps its mark. Marking it as the GM's would hide a private check from its
    player, and show the table that a blind one was tried again, as would a new origin by `+effect`.
    """
    task, audience = check.roll.task, check.entry.audience
    if audience.is_shown_to_roller:
        task = replace(task, origin=ctx.interaction_id)
    if not audience.is_open:
        return task
    return replace(task, subject=replace(task.subject, by_gm=not task.is_of(ctx.user.user_id)))


def _publish_second_try(ctx: Context, check: LoggedCheck, rolled: RolledCheck) -> Reply:
    entry = check.entry
    return [Retire(), *publish_roll(ctx, rolled, entry.visibility, follows=entry.interaction_id)]
