"""What a B/X fight does to the dungeon clock when it begins and ends."""

from bot.interactions.context import Context
from bot.interactions.replies import Reply, Say
from bot.play.delve import timekeeping
from rules.dungeon.passage import fight


async def interrupt(ctx: Context) -> list[str]:
    """Answer any waiting encounter and stop every attempt. Returns a line if any was running."""
    before = ctx.channel.clock
    clock = before.release().stop_work()
    if clock != before:
        await timekeeping.save(ctx, clock, "the start of a fight")
    return ["All work stops."] if any(not x.stopped for x in before.attempts) else []


async def resume(ctx: Context) -> Reply:
    """Pass the turn that the fight took, and show the clock."""
    passage, notes = (
        fight(ctx.channel.clock, timekeeping.dungeon(ctx)),
        ["⚔️ The fight took a turn."],
    )
    change = f"the fight on turn {passage.clock.turn}"
    report = await timekeeping.advance(ctx, passage, change, notes)
    return [Say(timekeeping.clock_card(ctx, report, *notes))]
