"""Starts a thief's attempt, whether a command, the line or a button asked for it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Card
from bot.cards.markdown import dotted
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Say, Whisper
from bot.models.entries import Kind
from bot.play.delve import timekeeping
from bot.play.delve.actions import OnPress
from bot.play.delve.cards import clock as clock_cards
from bot.play.delve.cards import clock_buttons
from bot.play.delve.cards import thief as cards
from bot.play.delve.stored import ThiefTask
from bot.play.delve.timekeeping import Report
from bot.play.rolls import publishing
from bot.play.rolls.publishing import LogItem, publish, typed_words
from bot.play.rolls.subjects import Words
from bot.store import clocks
from bot.store.clocks import ChangeKind
from rules.dungeon import starting
from rules.dungeon.attempts import Attempt, Progress
from rules.dungeon.passage import HELD, begin
from rules.errors import Refusal
from rules.visibility import Visibility


def require_allowed(ctx: Context, task: ThiefTask) -> None:
    """Refuse an attempt that the seat or the settings forbid. Either can change while one waits."""
    if task.starter_id is not None:
        ctx.require_gm("start an attempt for someone else")
    if task.entered:
        publishing.require_entered_dice(ctx, task.secret)
    if task.secret:
        ctx.require_gm_seated()
    if ctx.settings.open_attempts or ctx.may_act_as_gm:
        return
    if not task.secret:
        raise Refusal(
            "The open_attempts setting is off here, so only the GM sees a thief's roll. "
            "Use /thief secret, or Explore on the clock."
        )
    if task.reveal and not task.job.skill.outcome_is_plain:
        ctx.require_gm(f"reveal how {task.skill_title} went while open_attempts is off")


async def start_or_offer(ctx: Context, task: ThiefTask) -> Reply:
    """Start an attempt, or first ask whether an unfinished one was meant."""
    require_allowed(ctx, task)
    if earlier := starting.to_resume(ctx.channel.clock, task):
        pending, other_job = await ctx.open_scene(task), not task.is_same_job(earlier)
        view = timekeeping.clock_view(ctx, OnPress.DISMISS)
        resume = clock_buttons.carry_on("Resume", earlier.seen(), view, primary=True)
        return [Whisper(cards.offer_to_resume(earlier.seen(), pending.id, other_job, resume))]
    return await start(ctx, task)


async def start(ctx: Context, task: ThiefTask, replacing: int | None = None) -> Reply:
    """Roll and begin an attempt, in place of any at the same job and of the one `replacing`."""
    clock = timekeeping.lapse_holds(ctx, ctx.channel.clock)
    earlier = starting.unfinished(clock, task)
    replaced = [x for x in earlier if x.id == replacing or task.is_same_job(x)]
    gm_id = ctx.secret_owner(Visibility.BLIND) if task.secret else None
    attempt = task.roll(ctx.dice, ctx.interaction_id, gm_id)
    notes = cards.beginning(clock.since_latest_attempt if task.alongside else None)
    warnings = cards.warnings(bool(earlier), starting.has_failed(clock, attempt, ctx.gm_id))
    if ctx.gm_id is None:
        notes += warnings
    rolled = cards.rolled(attempt, notes)
    _log_roll(ctx, attempt, rolled, warnings)
    for_gm = replace(rolled, lines=[*rolled.lines, *warnings])
    hidden = publishing.answer_gm_privately(ctx, for_gm) if task.secret else []
    must_wait = clock.waiting_since is not None and not ctx.may_act_as_gm
    if task.ends_at_once(must_wait) or ctx.outside_server:
        ended = await _end_at_once(ctx, attempt, replaced)
        return [*hidden, Say(attempt_card(ctx, ended, Report()) if task.secret else rolled)]
    noted, attempt = starting.note_attempt(clock, task, attempt, replaced)
    # Only time that the GM chooses to pass lifts a hold, and one begun alongside shares it.
    passes_time = task.moves_clock and not task.alongside
    clock = timekeeping.release_holds(ctx, noted) if passes_time else noted
    passage = begin(clock, attempt.id, task.alongside, timekeeping.dungeon(ctx))
    change = f"{timekeeping.ATTEMPT_BEGUN} at {attempt.skill.value}"
    report = await timekeeping.advance(
        ctx, passage, change, shown_above=attempt, undo_to=noted, kind=ChangeKind.ATTEMPT
    )
    return [*hidden, Say(attempt_card(ctx, passage.attempt(attempt.id), report, *notes))]


def roll_off_the_clock(ctx: Context, task: ThiefTask, visibility: Visibility) -> Reply:
    """Roll a private attempt, or an NPC's blind one. Moving the clock would give it away."""
    require_allowed(ctx, task)
    attempt, clock = task.roll(ctx.dice, ctx.interaction_id, gm_id=None), ctx.channel.clock
    moves_clock = task.moves_clock and not ctx.outside_server
    notes = [cards.off_the_clock(visibility)] if moves_clock else []
    rolled = cards.rolled(attempt, notes)
    # The GM's DM has only the first line of the working, so the note joins that line.
    dice, *bands = cards.working(attempt.outcome, attempt.unit)
    lines = [dotted(dice, *notes), *bands]
    logged = replace(rolled, heading=cards.logged_heading(attempt.seen()), lines=lines)
    by_gm = task.starter_id is not None
    records = [
        *gms_label(ctx, task.label if by_gm else ""),
        LogItem(Kind.THIEF, logged, task.player, by_gm=by_gm),
    ]
    audience = ctx.audience(visibility, task.player, by_gm)
    reply = publish(ctx, audience, rolled, records, seen=cards.blind(ctx.interaction_id))
    afresh = bool(starting.unfinished(clock, task))
    _warn_gm(ctx, attempt, cards.warnings(afresh, starting.has_failed(clock, attempt, ctx.gm_id)))
    return reply


def gms_label(ctx: Context, label: str) -> list[LogItem]:
    """The entry for a label that the GM typed for a player's roll, if there is one."""
    return [typed_words(ctx.user.user_id, Words("", label))] if label else []


def log_gms_label(ctx: Context, label: str, visibility: Visibility) -> None:
    for record in gms_label(ctx, label):
        ctx.log(**vars(record), visibility=visibility)


def attempt_card(ctx: Context, attempt: Attempt, report: Report, *notes: str) -> Card:
    """An attempt's public card, with some notes and a report."""
    has_result = report.has_result or attempt.progress is Progress.ENDED
    view = timekeeping.reporting(ctx, replace(report, has_result=has_result))
    lines = [*notes, *report.lines]
    return clock_cards.attempt_card(view.attempt(attempt), view, lines, report.mention)


async def _end_at_once(ctx: Context, attempt: Attempt, replaced: Sequence[Attempt]) -> Attempt:
    """Finish an attempt that the clock need not keep, noting only a failure and what it ousts."""
    if any(old.held_at is not None for old in replaced) and not ctx.may_act_as_gm:
        raise Refusal(HELD)
    ended = attempt.after(attempt.ends_on)
    timekeeping.log_ending(ctx, ended)
    if ctx.outside_server:
        return ended
    clock = ctx.channel.clock.with_attempt(ended)
    for old in replaced:
        clock = clock.without_attempt(old)
    if replaced:
        await timekeeping.save(ctx, clock, f"an attempt at {attempt.skill.value} rolled afresh")
    elif clock != ctx.channel.clock:
        await clocks.save_unseen(ctx.db, ctx.channel, clock)
    return ended


def _log_roll(ctx: Context, attempt: Attempt, rolled: Card, warnings: list[str]) -> None:
    player, by_gm = attempt.player, attempt.starter_id is not None
    logged = replace(rolled, heading=cards.logged_heading(attempt.seen()))
    if by_gm:
        visibility = Visibility.PUBLIC if attempt.gm_id is None else Visibility.BLIND
        log_gms_label(ctx, attempt.label, visibility)
    if attempt.gm_id is None:
        ctx.log(Kind.THIEF, logged, player, thrown=attempt.outcome.thrown, by_gm=by_gm)
    else:
        ctx.log(Kind.THIEF, Card("Begun in secret", heading=logged.heading), player, by_gm=by_gm)
        ctx.log(Kind.THIEF, logged, player, Visibility.BLIND, by_gm=by_gm)
    _warn_gm(ctx, attempt, warnings)


def _warn_gm(ctx: Context, attempt: Attempt, warnings: list[str]) -> None:
    if warnings and ctx.gm_id is not None:
        # After a secret roll's own entry, the heading would only repeat it.
        heading = cards.logged_heading(attempt.seen()) if attempt.gm_id is None else ""
        ctx.log(Kind.CLOCK, Card(lines=warnings, heading=heading), attempt.player, Visibility.BLIND)
