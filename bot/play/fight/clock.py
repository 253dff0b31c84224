"""What a B/X fight does to the dungeon clock when it begins and ends."""

from dataclasses import replace

from bot.interactions.context import Context
from bot.interactions.replies import Reply, Say
from bot.play.delve import timekeeping
from bot.store import clocks
from rules.dungeon.passage import break_off, fight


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
