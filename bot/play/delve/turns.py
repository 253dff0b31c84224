"""Passing turns, resting, making camp and setting the clock."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Card
from bot.cards.markdown import clip, dotted
from bot.interactions.context import Context
from bot.play.candidates import Candidate, pick
from bot.play.delve import supplies, timekeeping
from bot.play.delve.attempts import attempt_card
from bot.play.delve.cards import clock as cards
from bot.play.delve.timekeeping import Report
from bot.store import channels
from bot.store.channels import Place
from rules.dungeon.clock import Clock
from rules.dungeon.passage import Passage, pass_turns
from rules.errors import Refusal
from rules.player import NOBODY


async def pass_time(
    ctx: Context, turns: int = 1, said: Sequence[str] = (), resting: bool = False
) -> Card:
    """Pass turns, or ask to, and show the clock under the lines of Markdown that were `said`."""
    clock = timekeeping.release_holds(ctx, ctx.channel.clock)
    passage = pass_turns(clock, turns, timekeeping.dungeon(ctx), resting)
    notes = [*said, "The party rests."] if resting and passage.passed else said
    report = await timekeeping.advance(ctx, passage, _named(clock, passage, resting), notes)
    if said and not passage.passed:
        timekeeping.log_change(ctx, *said)
    return timekeeping.clock_card(ctx, _keeping(report, said), *notes)


async def pass_as_referee(ctx: Context, said: Sequence[str] = (), resting: bool = False) -> Card:
    """Pass the GM's turn. A lone thief's card is shown for it, and words mention every thief."""
    clock = ctx.channel.clock.release()
    at_work = [attempt for attempt in clock.attempts if attempt.counts_turns]
    lone = at_work[0] if len(at_work) == 1 else None
    passage = pass_turns(clock, 1, timekeeping.dungeon(ctx), resting)
    notes = [*said, "The party rests."] if resting else said
    change = _named(clock, passage, resting)
    report = await timekeeping.advance(ctx, passage, change, notes, shown_above=lone)
    thieves = [x.player.user_id for x in at_work if said and x.player.user_id != NOBODY]
    others = (user_id for user_id in thieves if user_id != ctx.user.user_id)
    report = replace(_keeping(report, said), mention=[*dict.fromkeys((*report.mention, *others))])
    if lone:
        return attempt_card(ctx, passage.attempt(lone.id), report, *notes)
    return timekeeping.clock_card(ctx, report, *notes)


def _named(before: Clock, passage: Passage, resting: bool) -> str:
    """The change, as undo names it."""
    if not passage.passed:
        return "a request"
    first, last = before.turn + 1, passage.clock.turn
    change = f"turn {last}" if first == last else f"turns {first} to {last}"
    return f"the rest on {change}" if resting else change


def _keeping(report: Report, said: Sequence[str]) -> Report:
    """The report of a card that is not to be edited over if it holds someone's words."""
    return replace(report, has_result=report.has_result or bool(said))


async def sleep(ctx: Context, camp: Passage, begun: str, length: str) -> Card:
    """Save and show a camp. The sentence that is `begun` has its `length` only if it ran to it."""
    flames = any(light.lit and light.kind.burns for light in ctx.channel.clock.lights)
    doused = ", with its flames doused" if flames else ""
    if left := camp.clock.camp_left:
        notes = [f"{begun}{doused}, but is woken with {cards.duration(left)} left."]
    else:
        notes = [f"{begun} for {length}{doused}."]
    stopped = timekeeping.set_down(ctx.channel.clock, camp.clock, "for the camp")
    # The party has eaten if this takes up an interrupted camp.
    spent, meals = ([], []) if ctx.channel.clock.camp_left else await supplies.eat(ctx)
    report = await timekeeping.advance(ctx, replace(camp, spent=tuple(spent)), "the camp", notes)
    return timekeeping.clock_card(ctx, _keeping(report, meals), *notes, *stopped, *meals)


async def other_games(ctx: Context) -> list[Candidate[int]]:
    """The ids of this server's other channels and threads where the caller holds the seat."""
    run = await channels.run_by(ctx.db, ctx.user.user_id, ctx.guild_id)
    names = {x: clip(ctx.channel_name(x), 70) for x in run if x != ctx.channel.id}
    uses = Counter(names.values())
    return [
        Candidate(
            x, x, dotted(f"#{name}", str(x) if uses[name] > 1 else None), [name, str(x), f"<#{x}>"]
        )
        for x, name in names.items()
    ]


async def clock_like(ctx: Context, typed: str) -> Clock:
    """This channel's clock, set like that of another which the caller runs."""
    games = await other_games(ctx)
    if not games:
        raise Refusal("like needs another channel or thread that you run in this server.")
    place = Place(pick(games, typed, "other channel or thread that you run"), ctx.guild_id)
    other = (await channels.load(ctx.db, place, ctx.user.user_id)).clock
    clock = ctx.channel.clock.set_like(other)
    # An erasure finds a name only in the channels where its owner is known.
    named = [*clock.lights, *clock.burnt_out]
    for user_id in {x.player.user_id for x in named} | {x.player.user_id for x in clock.timers}:
        if user_id != NOBODY:
            await channels.add_player(ctx.db, ctx.channel, user_id)
    return clock
