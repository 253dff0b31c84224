"""The buttons with which a GM runs the clock, from GM view or a DM."""

from collections.abc import Mapping

from discord.ext import commands

from bot.interactions.context import Context
from bot.interactions.decorators import button
from bot.interactions.replies import Post, Reply, Retire
from bot.play.delve import timekeeping, turns
from bot.play.delve.actions import RefereeAction
from bot.play.delve.cards.clock import duration
from bot.play.seat import refereeing
from rules.dungeon.camp import back_to_sleep
from rules.errors import Refusal


class Referee(commands.Cog):
    """Each button carries `moved`, so that it passes its own turn, once."""

    @button(RefereeAction.NEXT_TURN, names_channel=True)
    async def next_turn(self, ctx: Context, moved: int, on_press: int) -> Reply:
        return await refereeing.next_turn(ctx, moved, on_press)

    @button(RefereeAction.REST, names_channel=True)
    async def rest(self, ctx: Context, moved: int, on_press: int) -> Reply:
        return await refereeing.next_turn(ctx, moved, on_press, resting=True)

    @button(RefereeAction.NARRATE, changes=False, names_channel=True)
    async def narrate(self, ctx: Context, moved: int, on_press: int) -> Reply:
        return await refereeing.open_form(ctx, moved, on_press)

    @button(RefereeAction.NARRATE_AGAIN, changes=False, names_channel=True)
    async def narrate_again(self, ctx: Context, refused_id: int) -> Reply:
        return await refereeing.reopen_form(ctx, refused_id)

    @button(RefereeAction.NARRATION, names_channel=True)
    async def narration(
        self, ctx: Context, moved: int, on_press: int, answers: Mapping[str, str]
    ) -> Reply:
        return await refereeing.narrate(ctx, moved, on_press, answers)

    @button(RefereeAction.BACK_TO_SLEEP, names_channel=True)
    async def back_to_sleep(self, ctx: Context, moved: int, held_at: int = 0) -> Reply:
        ctx.require_gm("make camp")
        clock = ctx.channel.clock
        if moved != ctx.channel.moved or not clock.camp_left:
            raise Refusal("Time has moved on, so nothing was changed. See GM view.")
        timekeeping.require_answered(ctx, held_at)
        passage = back_to_sleep(clock.release(), timekeeping.dungeon(ctx))
        card = await turns.sleep(
            ctx, passage, "The party goes back to sleep", duration(passage.asked)
        )
        return [Retire(), Post(ctx.channel.id, card)]
