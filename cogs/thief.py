"""/thief: open and secret attempts under the time tax."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum
from typing import Annotated, Any

from discord.ext import commands

from bot.cards.markdown import clip, dotted
from bot.interactions.context import Context
from bot.interactions.decorators import button, command
from bot.interactions.options import Option, Suggestions
from bot.interactions.replies import Reply, Say, Whisper
from bot.play.candidates import Candidate, pick, suggestions
from bot.play.characters.actors import register_player, roller
from bot.play.delve import attempts, resuming, timekeeping
from bot.play.delve.actions import AttemptAction, OnPress
from bot.play.delve.cards import thief as cards
from bot.play.delve.options import LevelOption, ThiefOptions, read_attempt
from bot.play.delve.stored import ThiefTask
from bot.play.rolls.publishing import saying_conditions
from rules.characters.sheets import Adventurer, Thief
from rules.dungeon import chances
from rules.dungeon.attempts import Attempt, Progress
from rules.errors import Refusal
from rules.player import Player


class Ending(Enum):
    """How the GM can end an attempt."""

    FAILURE = "failure"
    NEVER_TRIED = "never-tried"


def _named(ctx: Context) -> list[Candidate[Attempt]]:
    """The attempts that the caller may act on. No two have the same label."""
    named: list[Candidate[Attempt]] = []
    for attempt in ctx.channel.clock.attempts:
        if ctx.may_act_as_gm or attempt.player.user_id == ctx.user.user_id:
            seen = attempt.seen()
            names = [seen.player.name, seen.skill_title, seen.label]
            label = dotted(*(clip(name, 18) for name in names), cards.standing(seen))
            if any(label == other.label for other in named):
                label = dotted(label, "newer", f"#{attempt.id}")
            named.append(Candidate(attempt, attempt.id, label, names))
    return named


async def _suggest_attempts(ctx: Context, _filled: Mapping[str, Any]) -> Suggestions:
    return suggestions(_named(ctx))


AttemptOption = Annotated[
    str | None, Option("Which attempt, if there are several", suggest=_suggest_attempts)
]


class Thieves(commands.GroupCog, name="thief", description="The Time Tax Thief"):
    """The /thief commands, and the buttons on an attempt's card."""

    @command("Try a thief skill in the open: the d100 sets how long it takes", anywhere=True)
    async def roll(self, ctx: Context, options: ThiefOptions) -> Reply:
        actor = await roller(ctx, options.character)
        task = read_attempt(ctx, options, actor, secret=False)
        return saying_conditions(await attempts.start_or_offer(ctx, task), [actor])

    @command("Try a thief skill turn by turn, with a roll that only the GM sees", private=True)
    async def secret(
        self,
        ctx: Context,
        options: ThiefOptions,
        player: Annotated[Player | None, Option("GM: the player whose thief this is")] = None,
        reveal: Annotated[
            bool | None, Option("Tell the thief how it went; not for sneaking or searching")
        ] = None,
    ) -> Reply:
        ctx.require_gm_seated()
        if player and player.user_id != ctx.user.user_id:
            ctx.require_gm("start an attempt for someone else")
            await register_player(ctx, player)
        actor = await roller(ctx, options.character, player)
        task = read_attempt(ctx, options, actor, secret=True)
        if player and task.player.user_id != player.user_id:
            raise Refusal(
                f"{task.player.name} is not {player.name}'s. Leave player or character out."
            )
        reveal = task.job.skill.outcome_is_plain if reveal is None else reveal
        reply = await attempts.start_or_offer(ctx, replace(task, reveal=reveal))
        return saying_conditions(reply, [actor])

    @command("Take up a stopped attempt again, or bring back a buried one's card")
    async def resume(self, ctx: Context, attempt: AttemptOption = None) -> Reply:
        return [Say(await resuming.resume(ctx, _find(ctx, attempt)))]

    @command("Give up your attempt; the GM can end any, as a failure or as if never tried")
    async def end(
        self,
        ctx: Context,
        attempt: AttemptOption = None,
        outcome: Annotated[
            Ending, Option("GM: how it ends; a failure if left out")
        ] = Ending.FAILURE,
    ) -> Reply:
        if outcome is Ending.NEVER_TRIED:
            ctx.require_gm("end an attempt as if never tried")
        found, clock = _find(ctx, attempt), ctx.channel.clock
        if not ctx.may_act_as_gm:
            return [Say(await resuming.give_up(ctx, found))]
        change = f"an attempt at {found.skill.value} ended by the GM"
        if outcome is Ending.NEVER_TRIED:
            await timekeeping.save(ctx, clock.without_attempt(found), change)
            return timekeeping.announce(ctx, f"{cards.who(found.seen())}: as if never tried.")
        ended = replace(found, failed_by_gm=True)
        await timekeeping.save(ctx, clock.with_attempt(ended), change)
        timekeeping.log_ending(ctx, ended)
        return [Say(resuming.changed_card(ctx, ended, "Ended by the GM."))]

    @command("Show a thief's chances and time bands", changes=False, private=True, anywhere=True)
    async def table(self, ctx: Context, level: LevelOption = None) -> Reply:
        sheet, rules = ctx.channel.character, ctx.settings.thief_rules
        if level is None and isinstance(sheet, Adventurer):
            if isinstance(sheet, Thief):
                rules.table.require_level(sheet.level)
            if jobs := chances.jobs_of(sheet, sheet.level, rules):
                title = f"Level {sheet.level} {sheet.race_and_class} · {rules.table.title}"
                return [Whisper(replace(cards.chances(title, jobs), heading=sheet.name))]
        rules.table.require_level(level := level or 1)
        jobs = chances.jobs_of(None, level, rules)
        return [Whisper(cards.chances(f"Level {level} thief · {rules.table.title}", jobs))]

    @button(AttemptAction.CONTINUE)
    async def carry_on(
        self, ctx: Context, attempt_id: int, spent: int, moved: int, on_press: int = OnPress.EDIT
    ) -> Reply:
        attempt = _own(ctx, attempt_id, "continue this attempt")
        return await resuming.carry_on(ctx, attempt, spent, moved, on_press)

    @button(AttemptAction.STOP)
    async def stop(self, ctx: Context, attempt_id: int, on_press: int = OnPress.EDIT) -> Reply:
        attempt = _own(ctx, attempt_id, "stop this attempt")
        if attempt.progress is Progress.STOPPED:
            raise Refusal("That attempt is already stopped. /thief resume brings its card back.")
        stopped = replace(attempt, stopped=True)
        clock = ctx.channel.clock.with_attempt(stopped)
        await timekeeping.save(ctx, clock, f"an attempt at {attempt.skill.value} stopped")
        return timekeeping.after_press(resuming.changed_card(ctx, stopped), on_press)

    @button(AttemptAction.GIVE_UP)
    async def give_up(self, ctx: Context, attempt_id: int, on_press: int = OnPress.EDIT) -> Reply:
        card = await resuming.give_up(ctx, _own(ctx, attempt_id, "give up this attempt"))
        return timekeeping.after_press(card, on_press)

    @button(AttemptAction.ROLL_AFRESH)
    async def roll_afresh(self, ctx: Context, pending_id: int, attempt_id: int) -> Reply:
        task = await _take_pending(ctx, pending_id)
        return [timekeeping.DISMISSED, *await attempts.start(ctx, task, replacing=attempt_id)]

    @button(AttemptAction.KEEP_BOTH)
    async def keep_both(self, ctx: Context, pending_id: int) -> Reply:
        task = await _take_pending(ctx, pending_id)
        return [timekeeping.DISMISSED, *await attempts.start(ctx, task)]


def _find(ctx: Context, typed: str | None) -> Attempt:
    """The attempt that was named, or else the only one that the caller could mean."""
    candidates = _named(ctx)
    if typed:
        return pick(candidates, typed, "open attempt")
    own = [x for x in candidates if x.item.player.user_id == ctx.user.user_id]
    if len(own or candidates) == 1:
        return (own or candidates)[0].item
    if not candidates:
        raise Refusal("You have no open attempt here. Explore, on the clock, starts one.")
    raise Refusal(f"Say which attempt: {'; '.join(x.label for x in candidates)}.")


def _own(ctx: Context, attempt_id: int, to: str) -> Attempt:
    """The attempt that a button names, if the presser is its thief or the GM."""
    attempt = ctx.channel.clock.attempt(attempt_id)
    ctx.require_player(to, attempt.player)
    return attempt


async def _take_pending(ctx: Context, pending_id: int) -> ThiefTask:
    """The task that waited for an answer, if it is still allowed."""
    pending = await ctx.scene(ThiefTask, pending_id)
    attempts.require_allowed(ctx, pending.scene)
    await ctx.close_scene(pending)
    return pending.scene
