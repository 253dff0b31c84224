"""Rolls and shows a lone check, and says who may follow one up."""

from dataclasses import replace

from bot.cards.card import Card
from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.replies import Reply
from bot.models.entries import Kind
from bot.play.rolls.publishing import not_yours, publish
from bot.play.traveller.address import CheckAddress, RolledIn
from bot.play.traveller.cards import checks as cards
from bot.play.traveller.check_log import LoggedCheck, check_records, logged_check
from bot.play.traveller.stored_checks import PreparedCheck, RolledCheck
from bot.play.traveller.tasks import roll_lone
from bot.store import log
from rules.audience import Audience
from rules.dice import Thrown
from rules.errors import Refusal
from rules.settings import Allowed
from rules.traveller.checks import Result
from rules.visibility import Visibility


async def roll_check(
    ctx: Context, task: PreparedCheck, visibility: Visibility, just_typed: bool = True
) -> Reply:
    """Roll a lone check, log it and show it. A blind one's skill is named if it is `just_typed`."""
    seen = cards.blind(task.subject.seen(with_skill=just_typed), ctx.interaction_id)
    return publish_check(ctx, RolledCheck(task, roll_lone(ctx, task)), visibility, seen=seen)


def publish_check(
    ctx: Context,
    rolled: RolledCheck,
    visibility: Visibility,
    *,
    seen: Card | None = None,
    follows: int | None = None,
    thrown: Thrown | None = None,
) -> Reply:
    """Log a lone check and show it. `follows` is the try that it pushes, retries or amends.

    Such a try has no `seen`: any public sign of it would tell that a blind check had failed.
    """
    subject, settings, origin = rolled.task.subject, ctx.settings, ctx.interaction_id
    audience = rolled.task.audience_in(ctx.audience(visibility))

    def draw(task: PreparedCheck, result: Result) -> Card:
        return cards.latest_try(RolledCheck(task, result, rolled.pushed))

    records = check_records(ctx, Kind.CHECK, rolled, audience, draw, follows=follows, thrown=thrown)
    card = cards.latest_try(rolled) if subject.authors else records[-1].card
    retries = settings.retries is not Allowed.OFF
    for_gm = cards.gm_buttons(rolled, ctx.channel.id, origin, settings.chain_rule, retries)
    card = with_buttons(ctx, card, rolled, origin, audience)
    return publish(ctx, audience, card, records, seen=seen, gm_buttons=for_gm)


def with_buttons(
    ctx: Context,
    card: Card,
    rolled: RolledCheck,
    origin: int,
    audience: Audience,
    expanded: bool = False,
) -> Card:
    """A lone check's card with the buttons that this channel's settings allow."""
    if rolled.task.in_fight:
        amend = cards.amend(CheckAddress(RolledIn.ALONE, origin))
        return replace(
            card, buttons=[*cards.attack_in_fight(rolled, ctx.channel.id, origin), amend]
        )
    allowed, is_secret = ctx.settings.retries, not audience.is_open
    # A secret card has one reader, so it offers only what they may press.
    barred = allowed is Allowed.OFF or (
        allowed is Allowed.GM and is_secret and not ctx.may_act_as_gm
    )
    return cards.with_buttons(
        card,
        rolled,
        origin,
        ctx.settings.chain_rule,
        retries=not barred,
        chains=not ctx.outside_server,
        expanded=expanded or audience.is_blind,
    )


async def standing_check(ctx: Context, origin: int) -> LoggedCheck:
    """The check behind a button, unless it has been pushed, retried, amended or chained since."""
    check = await logged_check(ctx, origin)
    audience = check.entry.audience
    if not (audience.is_open or audience.may_change(ctx.viewer)):
        raise not_yours(ctx, audience, check.rolled.task.subject.player.name, "take it further")
    if await log.follower(ctx.db, origin):
        raise Refusal(OUT_OF_DATE)
    return check


async def own_check(ctx: Context, origin: int, to: str) -> LoggedCheck:
    """A standing check that the caller may change. `to` finishes "Only Orla or the GM can"."""
    check = await standing_check(ctx, origin)
    if not check.entry.audience.may_change(ctx.viewer):
        raise not_yours(ctx, check.entry.audience, check.rolled.task.subject.player.name, to)
    return check
