"""Going on with an attempt that has begun, resuming it, or giving it up."""

from dataclasses import replace

from bot.cards.card import Card
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Whisper
from bot.play.delve import timekeeping
from bot.play.delve.actions import OnPress
from bot.play.delve.attempts import attempt_card
from bot.play.delve.cards import clock as clock_cards
from bot.play.delve.cards import thief as cards
from bot.play.delve.timekeeping import Report
from rules.dungeon.attempts import Attempt
from rules.dungeon.passage import HELD, Passage, work
from rules.dungeon.thief import Unit
from rules.errors import Refusal


async def carry_on(ctx: Context, attempt: Attempt, spent: int, moved: int, on_press: int) -> Reply:
    """Spend more time on an attempt, or ask to, unless its button is out of date."""
    if (spent, moved) != (attempt.spent, ctx.channel.moved):
        view = timekeeping.clock_view(ctx, OnPress.DISMISS)
        return [Whisper(clock_cards.attempt_card(view.attempt(attempt), view, [timekeeping.STALE]))]
    if attempt.unit is Unit.TURNS:
        clock = timekeeping.release_holds(ctx, ctx.channel.clock)
    else:
        # Rounds, minutes and hours pass no turn, so they lift no hold on anyone else.
        clock = timekeeping.lapse_holds(ctx, ctx.channel.clock)
        if ctx.may_act_as_gm:
            clock = clock.with_attempt(replace(attempt, held_at=None))
    passage = work(clock, attempt.id, timekeeping.dungeon(ctx))
    change = f"more work at {attempt.skill.value}"
    report = await timekeeping.advance(ctx, passage, change, shown_above=attempt)
    return timekeeping.after_press(attempt_card(ctx, passage.attempt(attempt.id), report), on_press)


async def resume(ctx: Context, attempt: Attempt) -> Card:
    """Set an attempt running if it is stopped, and show it. No time passes."""
    before = timekeeping.lapse_holds(ctx, ctx.channel.clock)
    if attempt.stopped:
        clock = before.resume(before.attempt(attempt.id))
        await timekeeping.save(ctx, clock, f"an attempt at {attempt.skill.value} resumed")
    after = ctx.channel.clock
    return changed_card(ctx, after.attempt(attempt.id), *timekeeping.set_down(before, after))


async def give_up(ctx: Context, attempt: Attempt) -> Card:
    """Drop an attempt without telling how it would have gone."""
    clock = ctx.channel.clock
    # Giving up and starting again would otherwise get round the hold.
    if timekeeping.release_holds(ctx, clock).attempt(attempt.id).held_at is not None:
        raise Refusal(HELD)
    clock = clock.with_attempt(replace(attempt, failed_by_gm=True))
    await timekeeping.save(ctx, clock, f"an attempt at {attempt.skill.value} given up")
    timekeeping.log_given_up(ctx, attempt)
    return timekeeping.clock_card(ctx, Report([f"{cards.who(attempt.seen())}: given up."]))


def changed_card(ctx: Context, attempt: Attempt, *notes: str) -> Card:
    """An attempt's card after a change that passed no time."""
    mention = timekeeping.users_to_mention(ctx, Passage(ctx.channel.clock), [attempt.player])
    return attempt_card(ctx, attempt, Report(notes, mention))
