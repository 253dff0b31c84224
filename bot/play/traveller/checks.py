"""Rolls a lone check, and finds it again as any contest that took it up now has it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.replies import Reply
from bot.play.rolls.lone import LoggedRoll, publish_new, standing_roll
from bot.play.rolls.publishing import not_yours
from bot.play.rolls.roll import Roll
from bot.play.traveller.rolled_check import RolledCheck
from bot.play.traveller.stored_checks import PreparedCheck
from bot.play.traveller.stored_scenes import Contest
from bot.store import scenes
from bot.store.scenes import Stored
from rules.errors import Refusal
from rules.visibility import Visibility


@dataclass(frozen=True)
class LoggedCheck(LoggedRoll[RolledCheck]):
    """A lone check, with the contests that have taken it up, the last used first."""

    contests: Sequence[Stored[Contest]]


def roll_check(ctx: Context, task: PreparedCheck, visibility: Visibility) -> Reply:
    """Roll a lone check that has just been typed, log it and show it."""
    return publish_new(ctx, RolledCheck.of(ctx, task), visibility, names_skill=True)


async def with_contests(ctx: Context, logged: LoggedRoll[Roll]) -> LoggedRoll[Any]:
    """A roll as it stands. A check is amended in any contest that has taken it up."""
    if not isinstance(roll := logged.roll, RolledCheck):
        return logged
    origin = logged.entry.interaction_id
    later = await scenes.find(ctx.db, logged.entry.channel_id, Contest, mentioning=origin)
    contests = [x for x in later if x.scene.opposes == origin]
    for contest in (x.scene for x in contests if x.scene.rounds == 1):
        if contest.latest:
            roll = replace(roll, task=contest.challenger, result=contest.latest.challenger)
    return LoggedCheck(logged.entry, roll, contests)


async def standing_check(ctx: Context, origin: int) -> LoggedCheck:
    """`standing_roll`, for a button that only a check has."""
    check = await with_contests(ctx, await standing_roll(ctx, origin))
    if not isinstance(check, LoggedCheck):
        raise Refusal(OUT_OF_DATE)
    return check


async def own_check(ctx: Context, origin: int, to: str) -> LoggedCheck:
    """A standing check that the caller may change. `to` finishes "Only Orla or the GM can"."""
    check = await standing_check(ctx, origin)
    if not check.audience.may_change(ctx.viewer):
        raise not_yours(ctx, check.audience, check.roll.task.subject.player.name, to)
    return check
