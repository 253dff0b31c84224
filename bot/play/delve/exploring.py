"""A character's skills and exploring rolls, as the line and the Explore buttons make them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from bot.cards.card import Card, gm_view
from bot.cards.markdown import dotted
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Say, Whisper
from bot.models.entries import Kind
from bot.play.characters.actor import Actor
from bot.play.characters.actors import join_party
from bot.play.characters.party import Rollers
from bot.play.delve import attempts, timekeeping
from bot.play.delve.cards import clock as clock_cards
from bot.play.delve.cards import exploring as cards
from bot.play.delve.cards import thief as thief_cards
from bot.play.delve.options import JobOptions, plan_task
from bot.play.delve.stored import ThiefTask
from bot.play.rolls.actions import RollAction
from bot.play.rolls.cards import GM_FOOTER
from bot.play.rolls.publishing import LogItem, publish, saying_conditions
from bot.store import clocks
from rules.dungeon import chances, exploring
from rules.dungeon.exploring import Activity, FeatRoll
from rules.errors import Refusal
from rules.visibility import Visibility

_Rolled = list[tuple[Actor, tuple[FeatRoll, ...]]]


async def attempt_skill(
    ctx: Context,
    actor: Actor,
    skill: str,
    *,
    modifier: int = 0,
    level: int | None = None,
    label: str = "",
    visibility: Visibility | None = None,
) -> Reply:
    """Attempt a thief's skill, or one on the sheet. It is secret by default if a GM is seated."""
    task = _task(ctx, actor, skill, modifier, level, label)
    await join_party(ctx, actor)
    asked = ctx.audience(visibility or Visibility.PUBLIC)
    if not asked.is_known or (asked.is_blind and _is_npc(ctx, actor)):
        return saying_conditions(attempts.roll_off_the_clock(ctx, task, asked.visibility), [actor])
    if asked.is_blind and ctx.is_gm:
        # An attempt's label is on the clock for all to read.
        attempts.log_gms_label(ctx, label, Visibility.BLIND)
        task = replace(task, label="")
    ctx.is_secret_by_default = visibility is None
    if asked.is_blind or (visibility is None and ctx.gm_id is not None):
        task = replace(task, secret=True, reveal=task.job.skill.outcome_is_plain)
    return saying_conditions(await attempts.start_or_offer(ctx, task), [actor])


def _is_npc(ctx: Context, actor: Actor) -> bool:
    return ctx.is_gm and not actor.by_gm and actor.sheet is not None


def describe_attempt(
    ctx: Context, actor: Actor, skill: str, modifier: int = 0, level: int | None = None
) -> str:
    """An attempt's chance in a few words. It is refused if the attempt would be."""
    task = _task(ctx, actor, skill, modifier, level)
    return thief_cards.odds(task.skill_title, task.job)


def _task(
    ctx: Context, actor: Actor, skill: str, modifier: int, level: int | None, label: str = ""
) -> ThiefTask:
    level = chances.level_for(actor.sheet, skill) if level is None else level
    if level is None:
        raise Refusal(
            f"{actor.player.name} is not a thief, and has no chance of their own at {skill}. "
            "Add a thief with /character add sheet:Wren, thief 3, or give a level in /thief roll."
        )
    options = JobOptions(chances.named_skill(skill)[0], modifier=modifier, label=label)
    return plan_task(ctx, actor, skill, level, options)


def describe_exploring(ctx: Context, actor: Actor, activity: Activity, modifier: int = 0) -> str:
    """An exploring roll's chance in a few words."""
    rules = ctx.settings.thief_rules
    needed = [exploring.chance_of(actor.sheet, feat, rules, modifier) for feat in activity.feats]
    return cards.chances(activity, needed)


async def explore(
    ctx: Context,
    rollers: Rollers,
    activity: Activity,
    *,
    modifier: int = 0,
    label: str = "",
    visibility: Visibility | None = None,
) -> Reply:
    """Have characters listen, search or force a door: one public card at most, and one DM."""
    reply = await _explore(ctx, rollers, activity, modifier, label, visibility)
    return saying_conditions(reply, rollers.actors)


async def _explore(
    ctx: Context,
    rollers: Rollers,
    activity: Activity,
    modifier: int,
    label: str,
    visibility: Visibility | None,
) -> Reply:
    actors = rollers.actors
    visibility = _visibility(ctx, activity, visibility)
    is_private = not ctx.audience(visibility).is_known
    # A player may keep a listen or a search from the table, but still does not see its dice.
    withheld = is_private and activity.is_secret and not ctx.may_act_as_gm
    for actor in actors:
        await join_party(ctx, actor)
    takes_a_turn = activity is Activity.SEARCH and not ctx.outside_server
    if takes_a_turn and timekeeping.dungeon(ctx).must_ask:
        await _note_searches(ctx, actors, is_private)
    rules = ctx.settings.thief_rules
    rolled = [(x, exploring.roll(x.sheet, activity, rules, modifier, ctx.dice)) for x in actors]
    rolled.sort(key=lambda each: -cards.successes(each[1]))
    notes = [thief_cards.off_the_clock(visibility)] if takes_a_turn and is_private else []
    explorers = [(actor.player, rolls) for actor, rolls in rolled]
    by_gm = any(actor.by_gm for actor in actors)
    footer = GM_FOOTER if by_gm else ""
    results = cards.results(activity, label, explorers)
    lines = [*results.lines, *rollers.left_out, *notes]
    audience = ctx.audience(Visibility.BLIND if withheld else visibility, actors[0].player, by_gm)
    records = _records(ctx, rolled, activity, label, notes)
    reply = publish(ctx, audience, replace(results, lines=lines, footer=footer), records)
    if audience.is_open and takes_a_turn:
        doing = cards.doing(activity, label, [actor.player for actor in actors])
        card = await _spend_a_turn(
            ctx, actors, [doing, *cards.result_lines(explorers), *rollers.left_out]
        )
        return [Say(replace(card, footer=footer))]
    if not audience.is_blind:
        return reply
    named = [ctx.user if _is_npc(ctx, actor) else actor.player for actor in actors]
    doing = cards.doing(activity, "" if ctx.is_gm else label, named)
    seen = dotted(doing, "the GM knows the result")
    if withheld:
        return [Whisper(Card(lines=[seen, *notes]))]
    if takes_a_turn:
        card = await _spend_a_turn(ctx, actors, [seen])
    else:
        buttons = [gm_view(RollAction.GM_VIEW, ctx.interaction_id)]
        card = replace(clock_cards.one_line(seen), buttons=buttons)
    return [*reply, Say(replace(card, footer=footer))]


async def _note_searches(ctx: Context, actors: Sequence[Actor], is_private: bool) -> None:
    """Count searches against the GM's next turn, unless they join in the last one."""
    searchers, clock = [actor.player for actor in actors], ctx.channel.clock
    if is_private or not exploring.shares_last_search(clock, searchers):
        noted = reduce(exploring.note_search, searchers, clock)
        await clocks.save_unseen(ctx.db, ctx.channel, noted)


def _visibility(ctx: Context, activity: Activity, asked: Visibility | None) -> Visibility:
    if asked is None:
        ctx.is_secret_by_default = activity.is_secret
        is_secret = activity.is_secret and ctx.gm_id is not None
        return Visibility.BLIND if is_secret else Visibility.PUBLIC
    if ctx.audience(asked).is_open and activity.is_secret and not ctx.may_act_as_gm:
        raise Refusal(f"Only the GM sees a {activity.value} roll. Leave public out.")
    return asked


def _records(
    ctx: Context, rolled: _Rolled, activity: Activity, label: str, notes: list[str]
) -> list[LogItem]:
    """Each character's rolls under their owner, with the label only if the owner typed it."""
    records = attempts.gms_label(ctx, label if any(actor.by_gm for actor, _ in rolled) else "")
    for actor, rolls in rolled:
        card = cards.result(actor.player, activity, "" if actor.by_gm else label, rolls)
        card = replace(card, lines=[*card.lines, *notes])
        thrown = tuple((roll.chance.sides, roll.face) for roll in rolls)
        records.append(LogItem(Kind.EXPLORE, card, actor.player, thrown, by_gm=actor.by_gm))
    return records


async def _spend_a_turn(ctx: Context, actors: Sequence[Actor], lines: list[str]) -> Card:
    """Pass or share a search's turn, and show the clock under `lines`."""
    searchers, clock = [actor.player for actor in actors], ctx.channel.clock
    if exploring.shares_last_search(clock, searchers):
        lines = [*lines, "It shares the turn of the last search."]
    else:
        clock = timekeeping.release_holds(ctx, clock)
    passage = exploring.search(clock, searchers, timekeeping.dungeon(ctx))
    change = f"a search on turn {passage.clock.turn}"
    report = await timekeeping.advance(ctx, passage, change, ["It was spent searching."])
    # A blind search's card is kept too: its GM view is how a GM with closed DMs reads the result.
    return timekeeping.clock_card(ctx, replace(report, has_result=True), *lines)
