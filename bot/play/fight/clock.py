"""What a B/X fight does to the dungeon clock when it begins and ends."""

from dataclasses import replace

from bot.interactions.context import Context
from bot.interactions.replies import Reply, Say
from bot.models.entries import Kind
from bot.play.delve import timekeeping
from bot.store import clocks, codec, log
from rules.dungeon.encounters import Met
from rules.dungeon.passage import break_off, fight
from rules.fight.fights import Surprised


async def unanswered(ctx: Context) -> Met | None:
    """The latest encounter, if the caller may read it and has yet to answer it."""
    clock = ctx.channel.clock
    moments = [x for x in clock.unanswered if x == clock.latest_encounter]
    for entry in await log.made_by(ctx.db, *moments) if moments else []:
        if entry.kind is Kind.ENCOUNTER and entry.again and entry.audience.may_read(ctx.viewer):
            return codec.load(Met, entry.again)
    return None


async def surprised(ctx: Context) -> Surprised:
    """The side that alone was surprised in the encounter that a fight begins with."""
    met = await unanswered(ctx)
    if met is None or met.encounter.party_surprised == met.encounter.monsters_surprised:
        return Surprised.NOBODY
    return Surprised.PARTY if met.encounter.party_surprised else Surprised.FOES


async def interrupt(ctx: Context) -> list[str]:
    """Answer any waiting encounter and stop every attempt. Returns a line if any was running."""
    before = ctx.channel.clock
    passage = break_off(before.release())
    if passage.clock.seen() != before.seen():
        await timekeeping.save_passage(ctx, passage, "the start of a fight")
    elif passage.clock != before:
        # Players may not know that there was an encounter to answer.
        await clocks.save_unseen(ctx.db, ctx.channel, passage.clock)
    return ["All work stops."] if any(not x.stopped for x in before.attempts) else []


async def resume(ctx: Context) -> Reply:
    """Show the clock, after passing the fight's turn unless the clock's own Fight has."""
    clock = ctx.channel.clock
    if clock.fought_on == clock.turn:
        await clocks.save_unseen(ctx.db, ctx.channel, replace(clock, fought_on=None))
        return timekeeping.announce(ctx)
    passage, notes = fight(clock, timekeeping.dungeon(ctx)), ["⚔️ The fight took a turn."]
    passage = replace(passage, clock=replace(passage.clock, fought_on=None))
    change = f"the fight on turn {passage.clock.turn}"
    report = await timekeeping.advance(ctx, passage, change, notes)
    return [Say(timekeeping.clock_card(ctx, report, *notes))]


async def reopen(ctx: Context, ended_at: int, revision: int, turn: int) -> list[str]:
    """Take back the turn that ending a fight passed, if the clock is still at that `revision`.

    Otherwise its next end passes none, unless that `turn` has been undone already.
    """
    change, clock = await clocks.latest_change(ctx.db, ctx.channel), ctx.channel.clock
    if not (change and change.interaction_id == ended_at and ctx.channel.revision == revision):
        if clock.turn >= turn:
            await clocks.save_unseen(ctx.db, ctx.channel, replace(clock, fought_on=clock.turn))
        return []
    line = f"Undone: {await clocks.undo(ctx.db, ctx.channel)}."
    await log.mark_undone(ctx.db, ended_at, list(Kind))
    timekeeping.log_change(ctx, line)
    return [line]
